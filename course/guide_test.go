package course

import (
	"strings"
	"testing"
)

// presetWithGuide is descent on J = (w − 1)² from 0. Its first step multiplies J by (1 − μ)². The guide starts on line 2.
func presetWithGuide(guide string) string {
	return `{"scenario": {"kind": "quadratic", "R": [[1]], "p": [1]}, "filters": [{"algorithm": "sd", "mu": 0.5}],` +
		"\n\t\"guide\": {" + guide + "}}"
}

func TestAPresetCarriesItsGuide(t *testing.T) {
	c := files{"presets/mine.json": presetWithGuide(`"about": "It falls to {{0.25 = mse[1]}}.", "lesson": "modes#the-bound", "tries": [
		{"try": "Shorter", "set": {"filters.0.mu": 0.1}, "result": "To {{0.81 = mse[1]}}.", "facts": ["mse[1] > before.mse[1]"]},
		{"try": "Linear", "view": {"scale": "linear"}, "result": "Still {{0.81 = mse[1]}}."}]`)}.read()
	expectFaults(t, c.Check(t.Context()))
	guide := c.Guides["mine"]
	if guide.About != "It falls to 0.25." || guide.Lesson.Address != "lessons/modes#the-bound" {
		t.Errorf("the guide is %+v", guide)
	}
	if last := guide.Tries[1]; !strings.Contains(string(last.Experiment), `"mu":0.1`) || string(last.View) != `{"scale":"linear"}` {
		t.Errorf("the second try has %s and %s", last.Experiment, last.View)
	}
}

func TestCheckFindsTheFaultsOfAGuide(t *testing.T) {
	const try = `"about": "A", "tries": [` + "\n" + `{"try": "T", "result": "R", `
	for want, guide := range map[string]string{
		"2: the text says 0.5, but mse[1] is 0.25":   `"about": "{{0.5 = mse[1]}}"`,
		"3: guide.facts.0: this is false":            `"about": "A",` + "\n" + `"facts": ["mse[1] > 1"]`,
		"2: guide.lesson: the link nowhere leads":    `"about": "A", "lesson": "nowhere"`,
		"2: guide: it needs about":                   `"lesson": "modes"`,
		`3: the field "abuot" is unknown`:            "\n" + `"abuot": "A"`,
		"3: guide.tries.0: it needs try, result":     try + `"facts": []}]`,
		"3: guide.tries.0: filters.0.nu":             try + `"set": {"filters.0.nu": 1}}]`,
		`3: guide.tries.0: the slider "mu"`:          try + `"set": {"samples": 9}, "slider": "mu"}]`,
		`3: guide.tries.0: view.panels: the plot "b`: try + `"view": {"panels": ["beam"]}}]`,
		"3: guide.tries.0.facts.0: this is false":    try + `"set": {"filters.0.mu": 0.1}, "facts": ["mse[1] < before.mse[1]"]}]`,
	} {
		t.Run(want, func(t *testing.T) {
			c := files{"presets/mine.json": presetWithGuide(guide)}.read()
			expectFaults(t, c.Check(t.Context()), "presets/mine.json:"+want)
			if _, isKept := c.Preset("mine"); !isKept {
				t.Error("the preset was left out with its guide")
			}
		})
	}
}

func TestACourseKeepsOnlyTheGuidesAndLinksThatStillHold(t *testing.T) {
	c := files{
		settingsFile:          "lessons: [modes]\npresets: [marble, modes-v, jitter, race]",
		"lessons/01-modes.md": "No headings.",
		"presets/jitter.json": parabola,
		guidesFile:            "race: {about: My own words.}\nabsent: {about: A}",
	}.read()
	expectFaults(t, c.Faults, `guides.yaml:2: there is no preset "absent"`)
	if len(c.Guides) != 3 || c.Guides["jitter"] != nil || c.Guides["race"].About != "My own words." {
		t.Errorf("the guides are %v", c.Guides)
	}
	if lesson := c.Guides["marble"].Lesson; lesson != nil {
		t.Errorf("marble links to %v, which was dropped", lesson)
	}
	if address := c.Guides["modes-v"].Lesson.Address; address != "lessons/modes" {
		t.Errorf("modes-v links to %s", address)
	}
	if Builtin().Guides["marble"].Lesson == nil {
		t.Error("the built-in course has lost its link")
	}
}

func TestTriesFollowTheConvention(t *testing.T) {
	// With steps of 2μ, μ = 0.25 multiplies J by (1 − 0.5)².
	own := presetWithGuide(`"about": "A", "tries": [{"try": "T", "set": {"filters.0.mu": 0.25}, "result": "{{0.25 = mse[1]}}"}]`)
	c := files{settingsFile: "convention: 2mu", "presets/mine.json": own}.read()
	expectFaults(t, c.Check(t.Context()))
	// The lab's own try sets μ = 1.
	if text := string(c.Guides["modes-smooth"].Tries[0].Experiment); !strings.Contains(text, `"mu":0.5`) || !strings.Contains(text, "2mu") {
		t.Errorf("the inherited try is %s", text)
	}
}
