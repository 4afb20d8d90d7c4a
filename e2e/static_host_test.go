package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// sitePath is where a static host has the published lab.
const sitePath = "/~someone/dsp"

// publishedSite is the folder of the built-in course's site, which is published once for all the tests.
var publishedSite = sync.OnceValue(func() string {
	return publishTo(filepath.Join(filepath.Dir(binary), "site"), "--decks")
})

func publishTo(folder string, flags ...string) string {
	command := exec.CommandContext(context.Background(), binary, append([]string{"publish", folder}, flags...)...)
	if output, err := command.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("publishing: %v\n%s", err, output))
	}
	return folder
}

// startStaticHost serves a folder under sitePath, with a plain file server that has been through wrap.
// The test fails if a page asks the host for anything but a file.
func startStaticHost(t testing.TB, folder func() string, wrap func(http.Handler) http.Handler) server {
	t.Helper()
	if browsers.program == "" {
		t.Skip("there is no Chrome or Chromium")
	}
	runInParallel(t)
	files := wrap(http.StripPrefix(sitePath, http.FileServer(http.Dir(folder()))))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("a page sent the host %s %s", r.Method, r.URL)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	return server{addr: host.Listener.Addr().String() + sitePath, stop: host.Config.Close}
}

func asItIs(files http.Handler) http.Handler { return files }

func startPublished(t testing.TB) server {
	t.Helper()
	return startStaticHost(t, publishedSite, asItIs)
}

// startLab starts a server or, if ADAPTLAB_PUBLISHED is set, a host of the published site.
// So a test that needs no room can be run on either form.
func startLab(t testing.TB) server {
	t.Helper()
	if os.Getenv("ADAPTLAB_PUBLISHED") != "" {
		return startPublished(t)
	}
	return startServer(t, "127.0.0.1:0")
}
