package server

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-chi/chi/v5"

	"adaptlab/static"
	"adaptlab/templates"
	"adaptlab/web"
)

const htmlType = "text/html; charset=utf-8"

// The bundles under /static, with each script's entry in web/.
var (
	scripts     = map[string]string{"lab.js": "main.ts", "course.js": "lesson/course.ts", "lesson.js": "lesson/main.ts"}
	styleSheets = []string{"lab.css", "lesson.css"}
)

func (s *Server) mountPages(router chi.Router) error {
	assets, err := buildAssets()
	for path, asset := range assets {
		router.Method(http.MethodGet, path, asset)
	}
	return errors.Join(err, s.mountLessons(router))
}

// buildAssets returns the lab's page and all that the pages load, by path. They refer to them by
// relative addresses, so they work under any prefix.
func buildAssets() (map[string]http.Handler, error) {
	icon, iconErr := fs.ReadFile(static.Files, "icon.svg")
	var page bytes.Buffer
	err := errors.Join(iconErr, template.Must(template.ParseFS(templates.Files, "lab.html")).Execute(&page, NewCatalogue()))
	assets := map[string]http.Handler{"/": asset(htmlType, page.Bytes()), "/static/icon.svg": asset("image/svg+xml", icon)}
	for name, entry := range scripts {
		script, scriptErr := bundle(web.Files, entry, api.LoaderTS)
		assets["/static/"+name], err = asset("text/javascript; charset=utf-8", script), errors.Join(err, scriptErr)
	}
	for _, name := range styleSheets {
		sheet, sheetErr := bundle(static.Files, name, api.LoaderCSS)
		assets["/static/"+name], err = asset("text/css; charset=utf-8", sheet), errors.Join(err, sheetErr)
	}
	return assets, err
}

// asset is checked for changes on each load, so a page never runs with another release's script.
func asset(contentType string, content []byte) http.Handler {
	tag := fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}

// bundle joins an embedded file with all that it imports.
func bundle(files fs.FS, entry string, loader api.Loader) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: api.FormatESModule, Charset: api.CharsetUTF8,
		Engines:          []api.Engine{{Name: api.EngineChrome, Version: "111"}, {Name: api.EngineFirefox, Version: "115"}, {Name: api.EngineSafari, Version: "16.4"}},
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: []api.Plugin{{Name: "embedded", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded", External: args.Kind == api.ResolveCSSURLToken}, nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				source, err := fs.ReadFile(files, args.Path)
				return api.OnLoadResult{Contents: new(string(source)), Loader: loader}, err
			})
		}}},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("server: bundling %s: %s", entry, api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return result.OutputFiles[0].Contents, nil
}
