package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// This file has the moves of a presenter and of students. Each person has a browser profile of their own.

// With R = diag(1, 0.5), descent diverges above μ = 2, and its first step from zero at μ = 0.5 lands on μp = (0.5, 0.25).
const (
	valley = `"experiment": {"scenario": {"kind": "quadratic", "R": [[1, 0], [0, 0.5]], "p": [1, 0.5], "jmin": 0.1}, "filters": [{"algorithm": "sd", "mu": 0.5}], "samples": 60}`

	lectureDeck = `{"version": 1, "title": "A test", "steps": [
		{"caption": "<b>Three filters</b>", "experiment": {"scenario": {"kind": "identify"}, "filters": [{"algorithm": "lms", "mu": 0.05}], "runs": 20}},
		{"caption": "The limit", ` + valley + `, "view": {"panels": ["surface"]},
		 "question": {"kind": "number", "prompt": "=At which μ does it diverge?", "dial": {"label": "Step", "min": 0.1, "max": 10}},
		 "key": {"answer": [2], "tolerance": 0.2, "right": "Twice the inverse of the largest eigenvalue."}},
		{"caption": "The first step", ` + valley + `, "view": {"panels": ["surface"]}, "question": {"kind": "point", "prompt": "Where does it land?"}},
		{"caption": "A choice", ` + valley + `, "question": {"kind": "choice", "prompt": "Does it arrive?", "choices": ["Yes", "No"]}, "key": {"answer": [0]}}]}`
)

func newPerson(t testing.TB, s server) page {
	t.Helper()
	return newTab(t, s, chromedp.WithNewBrowserContext())
}

func (p page) openDeck(text string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles("#deck-file", []string{fileOf(p.t, "mine.deck.json", text)}))
}

// present opens a room, and returns the path of its link and its code.
func (p page) present() (path, code string) {
	p.t.Helper()
	p.click("#present")
	p.waitFor(`document.querySelector('#invitation[open] #qr path[d]')`)
	path, code = value[string](p, `(({ pathname, search }) => pathname + search)(document.querySelector('#join-link'))`), p.text("#join-code")
	p.click("#begin")
	return path, code
}

// clicker presses a clicker's button.
func (p page) clicker(key string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(key))
	p.settle()
}

func (p page) expectStep(mu string) {
	p.t.Helper()
	p.waitFor(`document.querySelector(%q)?.value === %q`, typedStep, mu)
}

func (p page) answer(number string) {
	p.t.Helper()
	p.waitFor(`document.querySelector('#poll .typed')`)
	p.enter("#poll .typed", number)
	p.expect("#poll", "Your answer is in")
}

// posted returns the status of a request straight to the server.
func (p page) posted(path, body string) int {
	p.t.Helper()
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(p.t.Context(), http.MethodPost, "http://"+p.server.addr+path, strings.NewReader(body))))
	if err != nil {
		p.t.Fatal(err)
	}
	_ = response.Body.Close()
	return response.StatusCode
}

// site serves one page of another site, such as a course's.
func site(t testing.TB, format string, args ...any) string {
	t.Helper()
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, "<!doctype html>"+format, args...) }))
	t.Cleanup(s.Close)
	return s.URL
}

func (p page) next() { p.t.Helper(); p.clicker(kb.PageDown) }
