// Package site makes the lab's pages, and all the other files that are the same for everyone.
//
// The server sends each file at its path, and package publish writes each to a folder, so a file that is added
// here is in both. Pages use only relative addresses, so that they work under any prefix.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"slices"

	"adaptlab/course"
	"adaptlab/templates"
)

const (
	// HTMLType is the content type of a page.
	HTMLType = "text/html; charset=utf-8"
	// ContentPolicy keeps a page from loading anything from another site, or sending anything to one.
	ContentPolicy = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'"
)

// File is a page, or something that pages load.
type File struct {
	ContentType string
	// Content may make the file when it is first called.
	Content func() ([]byte, error)
	// IsFromCourse marks an instructor's own file, in which a browser must run no script.
	IsFromCourse bool
}

func fixedFile(contentType string, content []byte) File {
	return File{ContentType: contentType, Content: func() ([]byte, error) { return content, nil }}
}

// Form says what answers a site's pages.
type Form int

const (
	// Served pages ask a server.
	Served Form = iota
	// Published pages ask a worker in the browser, and have no rooms.
	Published
)

// Site is the files for one state of a course.
type Site struct {
	Course *course.Course
	// Files holds each file under its path on a server, which starts with a slash.
	Files map[string]File
	// Versions holds the version of each page that follows the course's edits.
	Versions map[string]bool

	form Form
}

// New renders the pages of a course.
func New(taught *course.Course, form Form) (*Site, error) {
	files, err := staticFiles()
	if err != nil {
		return nil, err
	}
	s := &Site{Course: taught, Files: maps.Clone(files), Versions: map[string]bool{}, form: form}
	return s, errors.Join(s.addLabPages(), s.addLessonPages())
}

// Clone returns a copy to which pages can be added.
func (s *Site) Clone() *Site {
	clone := *s
	clone.Files = maps.Clone(s.Files)
	clone.Versions = maps.Clone(s.Versions)
	return &clone
}

// Templates parses files of templates/, and returns the first. The course's template, which defines the head
// and the header of the pages that are read, comes with them.
func (s *Site) Templates(names ...string) (*template.Template, error) {
	functions := template.FuncMap{"published": func() bool { return s.form == Published }}
	files := append(slices.Clone(names), "course.html")
	return template.New(names[0]).Funcs(lessonFunctions).Funcs(functions).ParseFS(templates.Files, files...)
}

// AddPage renders a template.
func (s *Site) AddPage(path string, page *template.Template, data any) error {
	var html bytes.Buffer
	if err := page.Execute(&html, data); err != nil {
		return err
	}
	s.Files[path] = fixedFile(HTMLType, html.Bytes())
	return nil
}

// addVersion returns the version by which a page follows edits, or "" if its course cannot be edited. It comes from
// the page's content and what the page loads, so that replicas agree on it, and an edit disturbs no other page.
func (s *Site) addVersion(page *template.Template, data any, loaded []byte) (string, error) {
	if s.form != Served || s.Course == course.Builtin() {
		return "", nil
	}
	hash := sha256.New()
	hash.Write(loaded)
	if err := page.Execute(hash, data); err != nil {
		return "", err
	}
	version := fmt.Sprintf("%.8x", hash.Sum(nil))
	s.Versions[version] = true
	return version, nil
}

// addGuides gives the guides a file of their own, so that no page waits for them. It is JSON in gzip, since a static
// host may compress nothing, and a published page loads it beside the engine.
func (s *Site) addGuides() ([]byte, error) {
	var content bytes.Buffer
	compressor := gzip.NewWriter(&content)
	err := errors.Join(json.NewEncoder(compressor).Encode(s.Course.Guides), compressor.Close())
	s.Files["/guides.bin"] = fixedFile("application/octet-stream", content.Bytes())
	return content.Bytes(), err
}

// labPage is what templates/lab.html is given. The lab, its embedded form and the two pages of a class all use that template.
type labPage struct {
	Name, Title, Script, Style string
	Catalogue                  Catalogue
	// Version is set if the page follows edits to its course.
	Version string
}

func (s *Site) addLabPages() error {
	lab, err := s.Templates("lab.html", "join.html", "teach.html")
	if err != nil {
		return err
	}
	pages := map[string]labPage{
		"/":      {Name: "lab", Title: "adaptlab: a laboratory for adaptive filters", Script: "lab.js", Style: "lab.css"},
		"/embed": {Name: "embed", Title: "adaptlab", Script: "lab.js", Style: "lab.css"},
		"/teach": {Name: "teach", Title: "adaptlab: teach a class", Script: "teach.js", Style: "teach.css"},
	}
	if s.form == Served {
		pages["/join"] = labPage{Name: "join", Title: "adaptlab: follow a class", Script: "join.js", Style: "room.css"}
	}
	guides, err := s.addGuides()
	if err != nil {
		return err
	}
	catalogue := CatalogueOf(s.Course)
	for path, page := range pages {
		page.Catalogue = catalogue
		// A reload would disturb a lecture, so only the lab's own page follows edits.
		if path == "/" {
			page.Version, err = s.addVersion(lab, page, guides)
			if err != nil {
				return err
			}
		}
		if err := s.AddPage(path, lab, page); err != nil {
			return err
		}
	}
	return nil
}
