package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheLabFollowsAnEditToThePresetOnShow(t *testing.T) {
	course := filepath.Join(t.TempDir(), "course")
	must(exec.CommandContext(t.Context(), binary, "course", "new", course).Output())
	save := func(file, text string) { must(0, os.WriteFile(filepath.Join(course, file), []byte(text), 0o600)) }
	savePreset := func(algorithm string) {
		save("presets/mine.json", `{"scenario": {"kind": "identify", "plant": [1, 0.5]}, "filters": [{"algorithm": "`+algorithm+`"}]}`)
	}
	save("course.yaml", "presets: [mine, jitter]")
	savePreset("rls")
	p := newTab(t, startServer(t, "127.0.0.1:0", "--course", course))
	p.do(chromedp.Navigate(p.address("/")))
	p.expect("#readouts", "RLS")
	savePreset("nlms")
	p.expect("#readouts", "NLMS")
}
