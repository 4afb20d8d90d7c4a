package course

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"adaptlab/engine"
	"adaptlab/internal/slow"
)

func TestTheBuiltInGuidesAreTrue(t *testing.T) {
	const mostWork = 5e7
	for _, guide := range Builtin().ownGuides {
		t.Run(guide.preset.Name, func(t *testing.T) {
			plan := must(engine.Prepare(must(engine.Parse(guide.preset.Experiment)), host))
			if plan.Work() > mostWork {
				slow.SkipUnlessWanted(t)
			}
			k := Builtin().newChecker(t.Context())
			k.checkGuide(guide)
			expectFaults(t, k.faults)
		})
	}
}

func TestTheBuiltInGuidesAreTrueInTwoMu(t *testing.T) {
	c := files{settingsFile: "convention: 2mu"}.read()
	for _, guide := range Builtin().ownGuides {
		if guide.preset.Name != "modes-unstable" && !slow.Wanted() {
			continue
		}
		t.Run(guide.preset.Name, func(t *testing.T) {
			guide.Guide = c.Guides[guide.preset.Name]
			guide.preset, _ = c.Preset(guide.preset.Name)
			k := c.newChecker(t.Context())
			k.checkGuide(guide)
			expectFaults(t, k.faults)
		})
	}
}

func TestEveryPresetHasAGuideWithATryAndALesson(t *testing.T) {
	for _, group := range Builtin().Presets {
		for _, preset := range group.Presets {
			guide := Builtin().Guides[preset.Name]
			if guide == nil || len(guide.Tries) == 0 || guide.Lesson == nil {
				t.Errorf("%s needs about, tries and lesson in course/builtin/%s", preset.Name, guidesFile)
			} else if guide.Lesson.Address != "lessons/"+guide.link {
				t.Errorf("%s: the link %s leads to no heading", preset.Name, guide.link)
			}
		}
	}
}

// The lengths are what fits in two lines, and in one button, on the smallest screens.
func TestTheBuiltInGuidesAreShortAndChecked(t *testing.T) {
	const longestText, longestTry = 120, 44
	// A fraction that nothing checks may be a step, and a limit's formula changes with the convention.
	uncheckedPattern := regexp.MustCompile(`\d\.\d|/λ|/tr`)
	for name, guide := range Builtin().Guides {
		expectText := func(text string, said claims, longest int) {
			if length := utf8.RuneCountInString(text); length > longest {
				t.Errorf("%s: %q has %d characters; at most %d fit", name, text, length, longest)
			}
			if len(said.facts)+len(said.numbers) == 0 {
				t.Errorf("%s: nothing checks %q", name, text)
			}
			for _, number := range said.numbers {
				text = strings.Replace(text, number.written, "", 1)
			}
			if unchecked := uncheckedPattern.FindString(text); unchecked != "" {
				t.Errorf("%s: nothing checks %q in %q", name, unchecked, text)
			}
		}
		expectText(guide.About, guide.claims, longestText)
		for _, try := range guide.Tries {
			expectText(try.Try, try.claims, longestTry)
			expectText(try.Result, try.claims, longestText)
		}
	}
}
