package web_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"adaptlab/course"
	"adaptlab/site"
)

// TestUnits runs each *.test.ts file with Node's own test runner. The tests have no page, but they do have the
// catalogue that the server would put in one. To run one file: go test ./web -run Units/ui/undo.
func TestUnits(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal("CI is set, but Node is not installed")
		}
		t.Skip("Node is not installed")
	}
	files, err := filepath.Glob("*/*.test.ts")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no unit tests: %v", err)
	}
	catalogue, err := json.Marshal(site.CatalogueOf(course.Builtin()))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(filepath.ToSlash(strings.TrimSuffix(file, ".test.ts")), func(t *testing.T) {
			t.Parallel()
			script := bundleTest(t, file, string(catalogue))
			command := exec.CommandContext(t.Context(), node, "--enable-source-maps", "--test-reporter=spec", script)
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}

// bundleTest joins a test file with all that it imports, and returns the path of the resulting script.
func bundleTest(t *testing.T, file, catalogue string) string {
	t.Helper()
	script := filepath.Join(t.TempDir(), "test.mjs")
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"./" + file},
		Outfile:     script,
		Bundle:      true,
		Write:       true,
		Platform:    api.PlatformNode,
		Format:      api.FormatESModule,
		Sourcemap:   api.SourceMapInline,
		Plugins:     []api.Plugin{supplyCatalogue(catalogue)},
	})
	if len(result.Errors) > 0 {
		t.Fatal(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return script
}

// supplyCatalogue replaces the module that reads the catalogue from the page.
func supplyCatalogue(catalogue string) api.Plugin {
	source := "export const catalogue = " + catalogue
	setup := func(build api.PluginBuild) {
		build.OnLoad(api.OnLoadOptions{Filter: `page-catalogue\.ts$`}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: &source}, nil
		})
	}
	return api.Plugin{Name: "catalogue", Setup: setup}
}
