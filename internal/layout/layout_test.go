package layout

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	_ "adaptlab/cli" // With this import, go test does not reuse a result after the program has changed.
)

const module = "adaptlab"

// layers lists the folders from the top down. A package may import those in its own layer or below it.
// A folder that is not listed is in the layer of its parent, but those directly in engine/ must be listed.
var layers = [][]string{
	{"cli"},
	{"publish", "worker"},
	{"server"},
	{"site", "web", "static", "templates"},
	{"api"},
	{"session"},
	{"course", "export", "checker", "dataset", "engine/tune", "engine/view", "engine/sound", "engine/summary", "examples"},
	{"engine", "internal/memory"},
	{"engine/diagnose", "engine/filter", "engine/scenario"},
	{"engine/rule", "engine/measure", "engine/signal", "engine/theory"},
	{"engine/lanes", "engine/param"},
	{"internal/guard", "internal/mailbox"},
}

// layerOf returns a package's index in layers, or −1 if it has none.
func layerOf(pkg string) int {
	folder := strings.TrimPrefix(pkg, module+"/")
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(listed string) bool {
			return folder == listed || listed != "engine" && strings.HasPrefix(folder, listed+"/")
		})
	})
}

func goCommand(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), environment...)
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return string(output)
}

func TestImportsPointOneWay(t *testing.T) {
	checked := 0
	for line := range strings.Lines(goCommand(t, nil, "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"/cli")) {
		names := slices.DeleteFunc(strings.Fields(line), func(name string) bool { return !strings.HasPrefix(name, module+"/") })
		if len(names) == 0 {
			continue
		}
		pkg, imports := names[0], names[1:]
		if layerOf(pkg) < 0 {
			t.Errorf("%s is in no layer; add it to the list", pkg)
		}
		for _, imported := range imports {
			checked++
			if layer := layerOf(imported); layer >= 0 && layer < layerOf(pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			}
		}
	}
	if checked == 0 {
		t.Error("no imports were found")
	}
}

func TestEndpointsNeedNoHTTPInABrowser(t *testing.T) {
	browser := []string{"GOOS=js", "GOARCH=wasm"}
	dependencies := strings.Fields(goCommand(t, browser, "list", "-deps", module+"/api/endpoints"))
	if !slices.Contains(dependencies, module+"/engine") {
		t.Fatalf("the engine is not among %v", dependencies)
	}
	if slices.Contains(dependencies, "net/http") {
		t.Error("package endpoints depends on net/http")
	}
}
