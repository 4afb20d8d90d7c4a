package thumbnail

import (
	"math"
	"reflect"
	"testing"

	"adaptlab/engine/view/chart"
)

// With the margins, a chart has 300 pixels across from 10, and 180 up from 190.
func TestMarksLandWhereTheirAxesSay(t *testing.T) {
	unit := &chart.Axis{Min: 0, Max: 1}
	line := func(x, y []float64) []chart.Mark { return []chart.Mark{{Kind: chart.Line, X: x, Y: y}} }
	diagonal := line([]float64{0, 1}, []float64{0, 1})
	cases := map[string]struct {
		chart chart.Chart
		want  []Outline
	}{
		"linear":       {chart.Chart{X: unit, Y: unit, Marks: diagonal}, []Outline{{Look: "as-line", Path: "M10 190 310 10"}}},
		"equal scales": {chart.Chart{X: unit, Y: unit, Equal: true, Marks: diagonal}, []Outline{{Look: "as-line", Path: "M70 190 250 10"}}},
		"logarithmic": {
			chart.Chart{X: &chart.Axis{Min: 1, Max: 100, Log: true}, Y: unit, Marks: []chart.Mark{chart.NewPoint(10, 0.5, "", "")}},
			[]Outline{{Look: "as-dots", Path: "M160 100h0"}},
		},
		"a gap and a divergence": {
			chart.Chart{X: unit, Y: unit, Marks: line([]float64{1, 0.5, 0, 0.5, 1}, []float64{0, 0, math.NaN(), 1, math.Inf(1)})},
			[]Outline{{Look: "as-line", Path: "M310 190 160 190M160 10 310 -3200"}},
		},
		"an image": {
			chart.Chart{X: unit, Y: unit, Z: unit, Marks: []chart.Mark{
				{Kind: chart.Image, X: []float64{0.25, 0.75}, Y: []float64{0.25, 0.75}, Z: []float64{0, 0, math.NaN(), 1}},
			}},
			[]Outline{{Look: "as-cells level0", Path: "M10 190H310V100H10z"}, {Look: "as-cells level5", Path: "M160 100H310V10H160z"}},
		},
	}
	for name, c := range cases {
		if got := Of(chart.Plot{Charts: []chart.Chart{c.chart}}, nil)[0].Outlines; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
