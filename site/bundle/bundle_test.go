package bundle

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"
)

var files = fstest.MapFS{
	"pages/lab.ts":      {Data: []byte(`import { greet } from '../ui/greet.ts'; greet('lab');`)},
	"pages/lab.test.ts": {Data: []byte(`console.log('from a test');`)},
	"pages/tested.ts":   {Data: []byte(`import './lab.test.ts';`)},
	"pages/broken.ts":   {Data: []byte(`import './absent.ts';`)},
	"ui/greet.ts":       {Data: []byte(`export function greet(name: string): void { console.log('Hello', name); }`)},
	"lab.css":           {Data: []byte(`@import "parts/fonts.css";`)},
	"parts/fonts.css":   {Data: []byte(`@font-face { src: url("maths.otf"); }`)},
}

func TestBuildJoinsImports(t *testing.T) {
	for entry, want := range map[string]string{"pages/lab.ts": `console.log("Hello"`, "lab.css": "maths.otf"} {
		built, err := Build(files, entry)
		if err != nil || !strings.Contains(string(built), want) || strings.Contains(string(built), "import") {
			t.Errorf("%s: %v: %s", entry, err, built)
		}
	}
}

func TestBuildNamesAFileThatIsMissing(t *testing.T) {
	if _, err := Build(files, "pages/broken.ts"); err == nil || !strings.Contains(err.Error(), "absent.ts") {
		t.Error(err)
	}
}

func TestNoTestReachesAPage(t *testing.T) {
	if entries, err := Entries(files, "pages/lab*"); err != nil || !slices.Equal(entries, []string{"pages/lab.ts"}) {
		t.Errorf("the entries are %v (%v)", entries, err)
	}
	if built, err := Build(files, "pages/tested.ts"); err == nil || !strings.Contains(err.Error(), "lab.test.ts is a test") {
		t.Errorf("a page that imports a test gave %v: %s", err, built)
	}
}

func TestTheManualStatesTheOldestBrowsers(t *testing.T) {
	manual, err := os.ReadFile("../../docs/hosting.md")
	if err != nil {
		t.Fatal(err)
	}
	names := map[api.EngineName]string{api.EngineChrome: "Chrome", api.EngineFirefox: "Firefox", api.EngineSafari: "Safari"}
	for _, browser := range browsers {
		if want := names[browser.Name] + " " + browser.Version; !strings.Contains(string(manual), want) {
			t.Errorf("docs/hosting.md does not name %s", want)
		}
	}
}
