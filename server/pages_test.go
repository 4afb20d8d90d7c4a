package server

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"adaptlab/api"
	"adaptlab/site"
)

func TestTheLabsPageIsSmallAndSelfContained(t *testing.T) {
	l := startLab(t, 1)
	total := 0
	for _, path := range []string{"/", "/static/lab.js", "/static/lab.css", "/static/icon.svg"} {
		status, header, compressed := l.request(t, http.MethodGet, path, "", "Accept-Encoding", "gzip")
		total += len(compressed)
		if status != http.StatusOK || !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s: %d, %v", path, status, header)
		}
		status, _, _ = l.request(t, http.MethodGet, path, "", "If-None-Match", header.Get("ETag"))
		if status != http.StatusNotModified {
			t.Errorf("%s was sent again: %d", path, status)
		}
	}
	if total > 150000 {
		t.Errorf("the first load is %d bytes", total)
	}
}

func TestHealth(t *testing.T) {
	if status, _, text := startLab(t, 1).request(t, http.MethodGet, "/healthz", ""); status != http.StatusOK || text != "ok\n" {
		t.Error(status, text)
	}
}

// underPrefix resolves an address that the page at path refers to, as a browser does behind a proxy that adds
// a prefix. It returns the path that the server is then asked for.
func underPrefix(t *testing.T, path, reference string) string {
	t.Helper()
	const prefix = "/some/prefix"
	resolved := must(must(url.Parse(prefix + path)).Parse(reference)).Path
	if !strings.HasPrefix(resolved, prefix+"/") {
		t.Errorf("on %s, %q leads outside the lab", path, reference)
	}
	return strings.TrimPrefix(resolved, prefix)
}

func TestAnUnknownAddressGetsAPageWhoseLinksWorkUnderAnyPrefix(t *testing.T) {
	l := startLab(t, 1)
	references := regexp.MustCompile(`(?:href|src)="([^"#][^"]*)"`)
	for _, path := range []string{"/nothing", "/nothing/", "/lessons/nothing", "/a/b/c/d", "/a%2Fb", "/static/lab.test.js"} {
		status, header, page := l.request(t, http.MethodGet, path, "")
		if status != http.StatusNotFound || header.Get("Content-Type") != site.HTMLType || !strings.Contains(page, "There is no page at this address") {
			t.Fatalf("%s: %d %s", path, status, page)
		}
		for _, match := range references.FindAllStringSubmatch(page, -1) {
			if status, _, _ := l.request(t, http.MethodGet, underPrefix(t, path, match[1]), ""); status != http.StatusOK {
				t.Errorf("on %s, %q answers %d", path, match[1], status)
			}
		}
	}
	status, header, text := l.request(t, http.MethodGet, "/api/nothing", "")
	if status != http.StatusNotFound || header.Get("Content-Type") != api.JSONType {
		t.Errorf("under api/: %d %s", status, text)
	}
}

func TestASlashAfterAPagesAddressIsRemovedUnderAnyPrefix(t *testing.T) {
	l := startLab(t, 1)
	for _, path := range []string{"/teach", "/join", "/embed", "/lessons", "/lessons/gain"} {
		// The transport alone does not follow redirects.
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+l.addr+path+"/?room=ABC123", nil))
		response, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		location := response.Header.Get("Location")
		if underPrefix(t, path+"/", location) != path || !strings.HasSuffix(location, "?room=ABC123") {
			t.Errorf("%s/ leads to %q", path, location)
		}
	}
}
