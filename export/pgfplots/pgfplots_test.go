package pgfplots

import (
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"

	"adaptlab/engine/view/chart"
	"adaptlab/static"
)

func written(t *testing.T, c chart.Chart) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, chart.Plot{Charts: []chart.Chart{c}}, nil); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestALineIsCutAtTheFrameAndBrokenWhereItIsUndefined(t *testing.T) {
	text := written(t, chart.Chart{
		X: &chart.Axis{Max: 10},
		Y: &chart.Axis{Min: 1, Max: 100, Log: true},
		// On a logarithmic axis, 100 is half way from 10 to 1000.
		Marks: []chart.Mark{{Kind: chart.Line, X: []float64{1, 2, 4, 5, 6, 7}, Y: []float64{2, 10, 1000, math.NaN(), 3, 4}}},
	})
	if !strings.Contains(text, "table {\n1 2\n2 10\n3 100\n\n6 3\n7 4\n}") || !strings.Contains(text, "ymode=log") {
		t.Error(text)
	}
}

func TestAnImageJoinsEqualCellsAndLeavesUndefinedOnesClear(t *testing.T) {
	cells := chart.Mark{Kind: chart.Image, Role: "amount", X: []float64{0, 1, 2}, Y: []float64{0, 1}, Z: []float64{5, 5, 10, math.NaN(), 5, 0}}
	text := written(t, chart.Chart{
		X:     &chart.Axis{Min: -0.5, Max: 2.5},
		Y:     &chart.Axis{Min: -0.5, Max: 1.5},
		Z:     &chart.Axis{Max: 10},
		Marks: []chart.Mark{cells},
	})
	for _, want := range []string{
		`{\pgfplotspointaxisxy{-0.5}{-0.5}}{\pgfplotspointaxisxy{0.5}{-0.5}}{\pgfplotspointaxisxy{-0.5}{0.5}}`,
		"=500, line width=0.2pt]\n(0pt,0pt) rectangle (2pt,1pt)\n(1pt,1pt) rectangle (2pt,2pt);",
		"=1000, line width=0.2pt]\n(2pt,0pt) rectangle (3pt,1pt);",
		"=0, line width=0.2pt]\n(2pt,1pt) rectangle (3pt,2pt);",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %s:\n%s", want, text)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		`\input{a} 5% & $`: `\textbackslash{}input\{a\} 5\% \& \$`,
		"one\n\\bye":       `one \textbackslash{}bye`,
		"2/λmax, Jmin":     `2/$\lambda_{\mathrm{max}}$, $J_{\mathrm{min}}$`,
		"w₁ − Müller":      `w${}_{1}$ ${-}$ Müller`,
	} {
		if got := escape(text); got != want {
			t.Errorf("%q gives %s, not %s", text, got, want)
		}
	}
}

func TestTheColoursAreThoseOfThePage(t *testing.T) {
	sheet, err := fs.ReadFile(static.Files, "parts/theme.css")
	if err != nil {
		t.Fatal(err)
	}
	light, _, _ := strings.Cut(string(sheet), "@media")
	for name, colour := range colours {
		if !strings.Contains(light, fmt.Sprintf("--%s: #%s;", name, colour)) {
			t.Errorf("the page's %s is not %s", name, colour)
		}
	}
	for name, stops := range ramps {
		if !strings.Contains(light, fmt.Sprintf("--ramp-%s: #%s;", name, strings.ReplaceAll(stops, " ", " #"))) {
			t.Errorf("the page's ramp %s is not %s", name, stops)
		}
	}
}

func TestAnEllipseIsRoundedOff(t *testing.T) {
	diamond := chart.Mark{Kind: chart.Line, Round: true, X: []float64{2, 0, -2, 0, 2}, Y: []float64{0, 1, 0, -1, 0}}
	text := written(t, chart.Chart{X: &chart.Axis{Min: -3, Max: 3}, Y: &chart.Axis{Min: -3, Max: 3}, Marks: []chart.Mark{diamond}})
	// At 45°, the point is (2/√2, 1/√2).
	if !strings.Contains(text, "\n1.414214 0.7071068\n") {
		t.Error(text)
	}
}
