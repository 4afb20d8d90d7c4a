package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const homeworkSecret = "correct horse battery staple"

func TestHomeworkIsKeptHandedInAndMarked(t *testing.T) {
	folder := t.TempDir()
	course := filepath.Join(folder, "course")
	must(exec.CommandContext(t.Context(), binary, "course", "new", course).Output())
	p := newTab(t, startServer(t, "127.0.0.1:0", "--course", course))
	open := func() {
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.address("/homework/first")))
	}
	enter := func(selector, text string) {
		p.typeOver(selector, text)
		p.do(chromedp.KeyEvent(kb.Enter))
	}

	open()
	enter("#student", "AB 123")
	p.expect("#figure-tune .goals", "Not yet")
	// The matrix is the sheet's first formula, and its second entry is a.
	spread := value[string](p, `((a) => String((1 + a) / (1 - a)))(Number(document.querySelectorAll('mtd')[1].textContent))`)
	p.typeOver("#answer-spread", "three-ish")
	enter("#figure-tune .typed", "0.25")
	p.expect("#answered", "Still to do: 1.")
	p.typeOver("#answer-spread", spread)
	p.waitFor(`document.querySelectorAll('#figure-tune .goals .met').length === 2`)

	open()
	p.expect("#answered", "every question")
	handIn := p.downloadAfter(func() { p.runScript(`document.querySelector('#download-hand-in').click()`) }, "first-ab123.json")

	mark := exec.CommandContext(t.Context(), binary, "mark", course, handIn, "--output", folder)
	mark.Env = append(os.Environ(), "ADAPTLAB_HOMEWORK_SECRET="+homeworkSecret)
	if report := string(must(mark.Output())); !strings.HasPrefix(report, "first: 1 marked, with a mean of 5.0 out of 5.") {
		t.Error(report)
	}
}
