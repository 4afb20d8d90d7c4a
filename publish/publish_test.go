package publish_test

import (
	"bytes"
	"encoding/json"
	"html"
	"io/fs"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adaptlab/course"
	"adaptlab/publish"
	"adaptlab/publish/engines"
)

// The browser tests run the real programs. These tests need only files to stand in their place.
var programs = engines.Files{engines.Sliders: []byte("small"), engines.Whole: []byte("large"), engines.Runtime: []byte("//\n")}

const links = `
[The lab](../#abc), [a lesson](gain#top), [all of them](../lessons), [my page](../../home.html), [a book](https://example.org/a?b&c).

` + "`<a href=\"gain\">`\n"

// ownCourse is the starter, with only one of the lab's lessons, and with things that must stay private.
func ownCourse(t *testing.T) *course.Course {
	t.Helper()
	folder := fstest.MapFS{}
	err := fs.WalkDir(course.Starter(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			folder[name] = &fstest.MapFile{}
			folder[name].Data, err = fs.ReadFile(course.Starter(), name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"course.yaml":            "lessons: [gain]\npresets: [three-filters]\nmacros: {'\\wopt': w, '\\norm': '#1'}",
		"lessons/02-links.md":    "# Links\n" + links,
		"homework/exam.md":       "# PRIVATE-SHEET\n![a plot](../images/exam.svg)",
		"images/exam.svg":        "<svg>PRIVATE-IMAGE</svg>",
		"data/private-plant.csv": "PRIVATE-DATA\n1\n2\n",
		"data/for-the-deck.csv":  "DECK-DATA\n1\n2\n",
		"notes.txt":              "PRIVATE-NOTES",
		"decks/mine.json": `{"version": 1, "title": "DECK-TITLE", "steps": [{"experiment": {"filters": [{"algorithm": "lms"}],
			"scenario": {"kind": "recorded", "x": {"recording": "for-the-deck"}, "d": [1, 2]}}}]}`,
	} {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	own := course.Read(folder)
	if len(own.Faults) > 0 {
		t.Fatal(own.Faults)
	}
	return own
}

func mustPublish(t *testing.T, options publish.Options) publish.Site {
	t.Helper()
	site, err := publish.New(ownCourse(t), programs, options)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func mentions(site publish.Site, text string) bool {
	for name, content := range site.Files {
		if strings.Contains(name, text) || bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

func TestOnlyWhatThePublicPagesUseIsPublished(t *testing.T) {
	public, withDecks := mustPublish(t, publish.Options{}), mustPublish(t, publish.Options{Decks: true})
	for _, text := range []string{"PRIVATE-", "private-plant", "homework.js", "join.js", `"solution`} {
		if mentions(public, text) || mentions(withDecks, text) {
			t.Errorf("%s was published", text)
		}
	}
	for _, text := range []string{"DECK-TITLE", "DECK-DATA", "for-the-deck"} {
		if mentions(public, text) || !mentions(withDecks, text) {
			t.Errorf("%s must be published with the decks, and only then", text)
		}
	}
	if want := []string{"for-the-deck", "private-plant"}; !slices.Equal(public.UnusedRecordings, want) {
		t.Errorf("the recordings %v are said to be left out, and not %v", public.UnusedRecordings, want)
	}
	if !mentions(public, "recordings/measured") {
		t.Error("a preset's recording was left out")
	}
}

var addressPattern = regexp.MustCompile(`<\w[^<>]* (?:href|src)="([^"#][^"]*)"`)

func TestEveryLinkLeadsToAFileUnderAnyPath(t *testing.T) {
	const root = "http://host/~me/lab/"
	site := mustPublish(t, publish.Options{})
	targets := map[string][]string{}
	for name, content := range site.Files {
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		page, _ := url.Parse(root + name)
		for _, match := range addressPattern.FindAllSubmatch(content, -1) {
			target, err := page.Parse(html.UnescapeString(string(match[1])))
			if err != nil {
				t.Fatal(err)
			}
			targets[name] = append(targets[name], target.String())
			target.Fragment = ""
			file, isWithin := strings.CutPrefix(target.String(), root)
			if isWithin && site.Files[file] == nil && site.Files[file+"index.html"] == nil {
				t.Errorf("%s links to %s", name, target)
			}
		}
	}
	const lesson = "lessons/links/index.html"
	for _, want := range []string{
		root + "#abc", root + "lessons/gain/#top", root + "lessons/", "http://host/~me/home.html", "https://example.org/a?b&c",
	} {
		if !slices.Contains(targets[lesson], want) {
			t.Errorf("%s is not among %v", want, targets[lesson])
		}
	}
	if !bytes.Contains(site.Files[lesson], []byte("&lt;a href=&quot;gain&quot;&gt;")) {
		t.Error("a link in a lesson's code was changed")
	}
}

func TestEveryTaskIsJudgedTheSameAfterItsJSON(t *testing.T) {
	for _, lesson := range course.Builtin().Lessons {
		for _, name := range lesson.Tasks() {
			figure := lesson.Figure(name)
			text, err := json.Marshal(course.Task{Figure: figure})
			var carried course.Task
			if err != nil || json.Unmarshal(text, &carried) != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if !reflect.DeepEqual(carried.Figure.Key, figure.Key) {
				t.Errorf("%s has the key %+v", name, carried.Figure.Key)
			}
			if challenge := figure.Challenge; challenge != nil {
				_, err := carried.Figure.WithRule(challenge.SolutionRule)
				if err != nil || !reflect.DeepEqual(carried.Figure.Challenge.Goals, challenge.Goals) {
					t.Errorf("%s has the goals %+v: %v", name, carried.Figure.Challenge.Goals, err)
				}
			}
		}
	}
}

func TestABrowserRunsEveryPresetAndFigureOfTheLab(t *testing.T) {
	site, err := publish.New(course.Builtin(), programs, publish.Options{})
	if err != nil || len(site.Refusals) > 0 {
		t.Errorf("%v: %q", err, site.Refusals)
	}
}
