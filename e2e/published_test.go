package e2e

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"adaptlab/course"
	"adaptlab/examples"
	"adaptlab/internal/slow"
)

// holdingPrograms adds up the sizes of the files that are asked for, and holds the engine's programs until a release.
func holdingPrograms(t *testing.T, askedBytes *atomic.Int64, released <-chan struct{}) func(http.Handler) http.Handler {
	const smallestProgram = 1e6
	return func(files http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			name := strings.TrimPrefix(r.URL.Path, sitePath)
			if strings.HasSuffix(name, "/") {
				name += "index.html"
			}
			file, err := os.Stat(filepath.Join(publishedSite(), name))
			if err != nil {
				t.Errorf("the page asked for %s: %v", r.URL, err)
				return
			}
			askedBytes.Add(file.Size())
			if file.Size() > smallestProgram {
				select {
				case <-released:
				case <-r.Context().Done():
				}
			}
			files.ServeHTTP(w, r)
		})
	}
}

func TestThePublishedLabDrawsBeforeItsEngineHasLoaded(t *testing.T) {
	var askedBytes atomic.Int64
	released := make(chan struct{})
	p := newTab(t, startStaticHost(t, publishedSite, holdingPrograms(t, &askedBytes, released))).visit("/")
	p.expect(`#sentence`, "LMS settles")
	p.expect(`#loading`, "Loading the engine")
	// This host compresses nothing, so the page, its script and its styles count at their full size.
	if bytes := askedBytes.Load(); bytes < 1e6 || bytes > 3e6 {
		t.Errorf("the sliders need %d bytes", bytes)
	}

	close(released)
	p.enter(typedStep, "1.5")
	p.expect(`#sentence`, "diverge")
	p.waitFor(`!document.querySelector('#loading')`)
	p.click(`[aria-label="Reset to the start"]`)
	p.click(`[aria-label="Step forward"]`)
	p.waitFor(position + ` === 1`)

	p.visit("/" + linkTo(awaitingData))
	p.bring(fileOf(t, "mine.csv", workedTable))
	p.expectWorkedExample()
}

func TestEveryPresetHasTheSameNumbersWhenPublished(t *testing.T) {
	served := newTab(t, startServer(t, "127.0.0.1:0")).visit("/")
	published := newTab(t, startPublished(t)).visit("/")
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			if !slow.Wanted() && !slices.Contains([]string{"one-tap", "sunspots"}, preset.Name) {
				continue
			}
			var results [][]string
			var sentences []string
			for _, p := range []page{served, published} {
				p.bringToFront()
				p.choose(`#presets`, preset.Name)
				sentences = append(sentences, p.text(`#sentence`)+"\n"+p.text(`#readouts`))
				results = append(results, cellsOf(p.downloaded("summary.csv")))
			}
			if sentences[0] != sentences[1] {
				t.Errorf("%s: the server says %q, and the site %q", preset.Name, sentences[0], sentences[1])
			}
			if !slices.EqualFunc(results[0], results[1], equalToRounding) {
				t.Errorf("%s: the server gives %v, and the site %v", preset.Name, results[0], results[1])
			}
		}
	}
}

func cellsOf(table string) []string {
	return strings.FieldsFunc(table, func(r rune) bool { return r == ',' || r == '\r' || r == '\n' })
}

func equalToRounding(a, b string) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	return a == b || xErr == nil && yErr == nil && math.Abs(x-y) <= 1e-6*math.Abs(x)+1e-9
}

// onLocalhost makes the host's pages a secure context, which a service worker needs.
func onLocalhost(host server) server {
	host.addr = strings.Replace(host.addr, "127.0.0.1", "localhost", 1)
	return host
}

func TestAPublishedLessonWorksOfflineAfterOneVisitToTheLab(t *testing.T) {
	host := onLocalhost(startPublished(t))
	s := newStudent(t, host).open("/")
	s.waitFor(`navigator.serviceWorker.controller`)
	must(0, host.stop())

	s.open("/lessons/modes")
	lesson := course.Builtin().Lessons.Lesson("modes")
	for _, figure := range lesson.Figures {
		if figure.Challenge != nil || figure.Name == lesson.Tasks()[0] {
			s.work(figure)
		}
	}
}

func skipUnlessPublishedIsAskedFor(t *testing.T) {
	if os.Getenv("ADAPTLAB_PUBLISHED") == "" {
		t.Skip("this is slow; set ADAPTLAB_PUBLISHED")
	}
}

func TestANewPublicationReplacesTheOldAndKeepsProgress(t *testing.T) {
	skipUnlessPublishedIsAskedFor(t)
	folder, own := t.TempDir(), t.TempDir()
	must(0, os.CopyFS(own, course.Starter()))
	host := onLocalhost(startStaticHost(t, func() string { return publishTo(folder) }, asItIs))
	s := newStudent(t, host).open("/lessons/modes/")
	lesson := course.Builtin().Lessons.Lesson("modes")
	s.work(lesson.Figure(lesson.Tasks()[0]))
	s.waitFor(`navigator.serviceWorker.controller`)
	progress := s.storedProgress()
	oldCache := value[string](s.page, `caches.keys().then(String)`)

	publishTo(folder, "--course", own)
	s.open("/lessons/")
	s.expect(`h1`, "My course")
	s.waitFor(`(caches.has(%q).then((has) => { window.isReplaced = !has }), window.isReplaced)`, oldCache)
	must(0, host.stop())

	s.open("/credits.txt").expect(`body`, "5.1 × 4")
	s.open("/lessons/handout/").waitForElement(`.prose`)
	if s.storedProgress() != progress {
		t.Errorf("the progress %s became %s", progress, s.storedProgress())
	}
	s.visit("/")
	s.choose(`#presets`, "my-data")
	s.expect(`#sentence`, "LMS")
}

func TestALongPublishedJobDrawsAsItGoesAndGivesWay(t *testing.T) {
	skipUnlessPublishedIsAskedFor(t)
	withRuns := func(runs int) string {
		const format = `{"scenario": {"kind": "identify"}, "taps": 128, "runs": %d, "samples": 40000, "filters": [{"algorithm": "lms"}]}`
		return linkTo(fmt.Sprintf(format, runs))
	}
	p := newTab(t, startPublished(t)).visit("/" + withRuns(10000))
	p.expect(`#error`, "the lab in a browser allows")
	p.runScript(`location.hash = %q`, withRuns(4000))
	p.expect(`#sentence`, "% done")
	p.choose(`#presets`, "one-tap")
	p.expectInBox(typedTaps, "1")
}
