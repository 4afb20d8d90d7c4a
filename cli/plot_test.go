package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// With one tap, x = 1, 2, 3 and d = 1, 0, 2, LMS at μ = 0.1 has the errors 1, −0.2 and 1.82.
const threeSamples = `{"scenario": {"kind": "recorded", "x": [1, 2, 3], "d": [1, 0, 2]}, "taps": 1,
	"filters": [{"algorithm": "lms", "mu": 0.1}], "view": {"panels": ["learning"], "scale": "linear"}}`

func TestAPlotIsWrittenAsItsFileViewsIt(t *testing.T) {
	for flags, want := range map[string]string{
		"--plot learning --format pgfplots": "\n0 1\n1 0.04\n",
		"--format pgfplots":                 "\n0 1\n1 0.04\n",
		"--plot learning --format csv":      "\n1,0.04",
	} {
		code, stdout, stderr := command(t, threeSamples, append([]string{"run", "-"}, strings.Fields(flags)...)...)
		if code != exitSuccess || !strings.Contains(stdout, want) {
			t.Errorf("%s: exit %d: %s%s", flags, code, stdout, stderr)
		}
	}
}

func TestARefusedPlotSaysWhyAndLosesNoFile(t *testing.T) {
	kept := file(t, "my figure")
	for flags, want := range map[string]string{
		"--plot beam --format pgfplots": "it has ",
		"--plot learning":               "pgfplots or csv",
	} {
		code, _, stderr := command(t, threeSamples, append([]string{"run", "-", "--output", kept}, strings.Fields(flags)...)...)
		if code != exitBadInput || !strings.Contains(stderr, want) || string(must(os.ReadFile(kept))) != "my figure" {
			t.Errorf("%s: exit %d: %s", flags, code, stderr)
		}
	}
}

// This writes every plot of every preset. It compiles each that has something new in it, and the longest of each name.
func TestEveryKindOfFigureCompilesWithLaTeX(t *testing.T) {
	latex := os.Getenv("ADAPTLAB_PDFLATEX")
	if latex == "" {
		t.Skip("ADAPTLAB_PDFLATEX names no program")
	}
	// A look is a line that draws something, without its numbers and its text.
	lookPattern := regexp.MustCompile(`(?m)^\\(addplot3?|filldraw|node)\[.*?\]|[xyz](mode=log| dir|ticklabels)|anchor=(left of|above)`)
	digits := regexp.MustCompile(`[\d.]+`)
	seen := map[string]bool{}
	chosen := map[string]string{}
	longest := map[string]string{}
	for _, preset := range must(filepath.Glob("../examples/*.json")) {
		_, _, refusal := command(t, "", "run", preset, "--plot", "none", "--format", "pgfplots")
		_, offered, _ := strings.Cut(strings.TrimSpace(refusal), "it has ")
		for plot := range strings.SplitSeq(offered, ", ") {
			if plot == "stability" && !strings.Contains(preset, "stability") {
				continue
			}
			name := strings.TrimSuffix(filepath.Base(preset), ".json") + "-" + plot
			code, figure, stderr := command(t, "", "run", preset, "--plot", plot, "--format", "pgfplots")
			if code != exitSuccess && !strings.Contains(stderr, "no chart") {
				t.Errorf("%s: %s", name, stderr)
			}
			if i := strings.IndexFunc(figure, isUnsetSymbol); i >= 0 {
				t.Errorf("%s has no TeX for %.1s", name, figure[i:])
			}
			for _, look := range lookPattern.FindAllString(figure, -1) {
				look = digits.ReplaceAllString(look, "")
				if !seen[look] {
					seen[look] = true
					chosen[name] = figure
				}
			}
			longest[plot] = slices.MaxFunc([]string{longest[plot], figure}, func(a, b string) int { return len(a) - len(b) })
		}
	}
	for plot, figure := range longest {
		chosen["longest-"+plot] = figure
	}
	folder := cmp.Or(os.Getenv("ADAPTLAB_FIGURES"), t.TempDir())
	for name, figure := range chosen {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			document := fmt.Sprintf("\\documentclass{article}\\usepackage{pgfplots}\\begin{document}\\noindent\n%s\\end{document}\n", figure)
			must(0, os.WriteFile(filepath.Join(folder, name+".tex"), []byte(document), 0o600))
			compile := exec.CommandContext(t.Context(), latex, "-halt-on-error", "-no-shell-escape", name+".tex")
			compile.Dir = folder
			if output, err := compile.Output(); err != nil {
				t.Errorf("%v: %s", err, output[max(0, len(output)-600):])
			}
		})
	}
}

// isUnsetSymbol is true of what pdfLaTeX cannot print by itself.
func isUnsetSymbol(character rune) bool {
	return character > unicode.MaxLatin1 && !strings.ContainsRune("–—…‘’“”", character)
}
