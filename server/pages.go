package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"adaptlab/course"
	"adaptlab/site"
)

const (
	gzipLevel = 6
	// imagePolicy lets an SVG file keep its own styles, but run no script even if it is opened by itself.
	imagePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
)

var compressedTypes = []string{"text/html", "text/css", "text/javascript", "application/json", "image/svg+xml", "font/otf"}

// builtinSite depends only on files that are embedded in the program, so it is built once.
var builtinSite = sync.OnceValues(func() (*site.Site, error) { return site.New(course.Builtin(), site.Served) })

// routeFiles serves a site. It also redirects a page's path with a slash at its end, where relative addresses would break.
func routeFiles(router chi.Router, files map[string]site.File) {
	router = router.With(middleware.Compress(gzipLevel, compressedTypes...))
	for filePath, file := range files {
		policy := site.ContentPolicy
		if file.IsFromCourse {
			policy = imagePolicy
		} else if filePath == "/teach" {
			policy += "; frame-ancestors 'none'"
		}
		router.With(middleware.SetHeader("Content-Security-Policy", policy)).Get(filePath, fileHandler(file))
		if file.ContentType == site.HTMLType && filePath != "/" {
			router.Get(filePath+"/", redirect("../"+path.Base(filePath)))
		}
	}
}

// redirect keeps its address relative. http.Redirect would make it absolute, and lose a proxy's prefix.
func redirect(address string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		target := url.URL{Path: address, RawQuery: r.URL.RawQuery}
		w.Header().Set("Location", target.String())
		w.WriteHeader(http.StatusMovedPermanently)
	}
}

// fileHandler has browsers check for changes on each load, so a page never runs with another release's script.
func fileHandler(file site.File) http.HandlerFunc {
	var hashOnce sync.Once
	var tag string
	return func(w http.ResponseWriter, r *http.Request) {
		content, err := file.Content()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		hashOnce.Do(func() { tag = fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content)) })
		w.Header().Set("Content-Type", file.ContentType)
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}
