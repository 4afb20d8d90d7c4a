package e2e

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"
)

// behindProxy returns a proxy to the server, whose handler has been through wrap.
func (s server) behindProxy(t testing.TB, wrap func(http.Handler) http.Handler) server {
	t.Helper()
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.addr})
	// Go's proxy can cut off an answer that begins while it still reads the request's body. So read that first, as nginx does.
	buffered := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		forward.ServeHTTP(w, r)
	})
	proxy := httptest.NewServer(wrap(buffered))
	t.Cleanup(proxy.Close)
	return server{addr: proxy.Listener.Addr().String()}
}

// under returns a proxy that has the server's pages under a prefix.
func (s server) under(t testing.TB, prefix string) server {
	t.Helper()
	return s.behindProxy(t, func(lab http.Handler) http.Handler { return http.StripPrefix(prefix, lab) })
}

// allowing returns a proxy that passes on the requests that it is told to, and refuses the others.
func (s server) allowing(t testing.TB, passes func(*http.Request) bool) server {
	t.Helper()
	return s.behindProxy(t, func(lab http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if passes(r) {
				lab.ServeHTTP(w, r)
			} else {
				w.WriteHeader(http.StatusForbidden)
			}
		})
	})
}
