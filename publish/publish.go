// Package publish makes the lab into plain files, which work from any static host. docs/publishing.md describes them.
package publish

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"adaptlab/course"
	"adaptlab/publish/engines"
	"adaptlab/site"
)

// Site is a publication, ready to be written.
type Site struct {
	// Files holds the content of each file under its path in the site.
	Files map[string][]byte
	// UnusedRecordings are those of the course that were left out, since nothing that is published names them.
	UnusedRecordings []string
	// Refusals describe the presets and figures that a browser will not run.
	Refusals []string
}

// Options say what to publish besides the public pages.
type Options struct {
	// Decks adds the ready decks, with their right answers.
	Decks bool
}

// publication is what each page is told of its site. web/net/publication.ts declares the same fields.
type publication struct {
	// Files holds what scripts ask for by name.
	Files map[string]dataFile `json:"files"`
	// Opening is the experiment and the view whose frame is in the file called "opening".
	Opening json.RawMessage `json:"opening,omitzero"`
}

type dataFile struct {
	Address string `json:"address"`
	Bytes   int    `json:"bytes"`
}

// builder collects a site's files.
type builder struct {
	Site

	course      *course.Course
	publication publication
	// staticFolder stands for the server's static/. Its name changes with its content, as that of a data file does,
	// so that no cache can give a page the script of another publication.
	staticFolder string
}

// New makes the site of a course.
func New(taught *course.Course, programs engines.Files, options Options) (Site, error) {
	b := &builder{
		Site:        Site{Files: map[string][]byte{}},
		course:      taught,
		publication: publication{Files: map[string]dataFile{}},
	}
	b.addData(engines.Sliders, programs[engines.Sliders])
	b.addData(engines.Whole, programs[engines.Whole])
	b.Files["NOTICES.txt"] = programs[engines.Notices]
	if err := b.addCourse(options); err != nil {
		return Site{}, err
	}
	b.addFrames()
	pages, err := site.New(b.course, site.Published)
	if err != nil {
		return Site{}, err
	}
	pages.AddThumbnails(b.runTask)
	err = b.addPages(pages.Files, programs[engines.Runtime])
	return b.Site, err
}

const dataFolder = "data/"

// addData adds a file that scripts ask for by name. Every host sends a .bin file, and sends it as it is.
func (b *builder) addData(name string, content []byte) {
	address := fmt.Sprintf("%s%.8x.bin", dataFolder, sha256.Sum256(content))
	b.Files[address] = content
	b.publication.Files[name] = dataFile{Address: address, Bytes: len(content)}
}

// digestOf returns a short text that changes with the names or the contents of some files.
func digestOf(files map[string][]byte) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write(fmt.Appendf(nil, "%q %x\n", name, sha256.Sum256(files[name])))
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}
