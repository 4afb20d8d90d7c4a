package site

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"codeberg.org/go-fonts/latin-modern/lmmath"

	"adaptlab/dataset"
	"adaptlab/export"
	"adaptlab/site/bundle"
	"adaptlab/static"
	"adaptlab/web"
)

// TextType is the content type of plain text.
const TextType = "text/plain; charset=utf-8"

// staticFiles are those that no course changes: each script in web/pages/, each style sheet in static/, and a few more.
var staticFiles = sync.OnceValues(func() (map[string]File, error) {
	icon, err := fs.ReadFile(static.Files, "icon.svg")
	files := map[string]File{
		"/static/icon.svg":        fixedFile("image/svg+xml", icon),
		"/static/maths.otf":       fixedFile("font/otf", lmmath.TTF),
		"/experiment.schema.json": fixedFile("application/schema+json", export.Schema()),
		"/credits":                fixedFile(TextType, dataset.Credits),
	}
	return files, errors.Join(
		err,
		addBundles(files, web.Files, "pages/*.ts", ".js", "text/javascript; charset=utf-8"),
		addBundles(files, static.Files, "*.css", ".css", "text/css; charset=utf-8"),
	)
})

// addBundles builds each bundle when it is first asked for. Building them all would delay the start by a third of a second.
func addBundles(files map[string]File, sources fs.FS, pattern, extension, contentType string) error {
	entries, err := bundle.Entries(sources, pattern)
	for _, entry := range entries {
		name := strings.TrimSuffix(path.Base(entry), path.Ext(entry)) + extension
		build := func() ([]byte, error) { return bundle.Build(sources, entry) }
		files["/static/"+name] = File{ContentType: contentType, Content: sync.OnceValues(build)}
	}
	return err
}
