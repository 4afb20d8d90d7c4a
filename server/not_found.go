package server

import (
	"errors"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"adaptlab/api"
	"adaptlab/site"
)

var errNoEndpoint = errors.New("the server has nothing at this address. If the lab has been updated, reload the page")

// notFoundHandler answers an unknown address: with a page for a person, and with JSON for a program.
type notFoundHandler struct {
	page        *template.Template
	hasHomework bool
	log         *slog.Logger
}

func (h notFoundHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	isBrowsing := r.Method == http.MethodGet || r.Method == http.MethodHead
	if !isBrowsing || strings.HasPrefix(r.URL.Path, "/api/") {
		writeError(w, api.Refuse(http.StatusNotFound, errNoEndpoint), h.log)
		return
	}
	w.Header().Set("Content-Type", site.HTMLType)
	w.WriteHeader(http.StatusNotFound)
	data := struct {
		Root        string
		HasHomework bool
	}{Root: relativeRoot(r.URL.EscapedPath()), HasHomework: h.hasHomework}
	_ = h.page.Execute(w, data) // It fails only if the client has gone.
}

// wrongMethodHandler says which method an address takes. Each takes either GET or POST.
func wrongMethodHandler(router chi.Routes, log *slog.Logger) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		allowed := "GET, HEAD"
		if router.Match(chi.NewRouteContext(), http.MethodPost, r.URL.Path) {
			allowed = "POST"
		}
		w.Header().Set("Allow", allowed)
		writeError(w, api.Refuse(http.StatusMethodNotAllowed, fmt.Errorf("this address takes only %s requests", allowed)), log)
	}
}

// relativeRoot returns the address that leads from a path back to the lab's root, whatever prefix a proxy has removed.
func relativeRoot(path string) string {
	depth := strings.Count(path, "/") - 1
	if depth <= 0 {
		return "./"
	}
	return strings.Repeat("../", depth)
}
