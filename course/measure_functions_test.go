package course

import (
	"math"
	"testing"

	"adaptlab/engine"
)

func TestTheFunctionsOfAMeasure(t *testing.T) {
	scope := must(newMeasureScope(must(engine.Parse(must(parse(head + block("figure", marble))).Figures[0].Experiment)), run))
	for measure, want := range map[string]float64{
		"dB(100)":                        20,
		"log10(1000)":                    3,
		"exp(1)":                         math.E,
		"reach([4.0, 2.0, 1.0], 2)":      1,
		"distance([1, 1], [4, 5])":       5,
		"angle([1, 1], [2, 1], [3, 3])":  45,
		"angle([0, 0], [1, 0], [-2, 0])": 180,
	} {
		if got := must(scope.evaluate(measure))[0]; math.Abs(got-want) > 1e-12 {
			t.Errorf("%s is %v, want %v", measure, got, want)
		}
	}
	_, err := scope.evaluate("distance([1], [1, 2])")
	expectError(t, err, "different lengths")
	_, err = scope.evaluate("distance(['a'], [1])")
	expectError(t, err, "not both lists of numbers")
}

func TestAMistypedMeasureSaysWhatToWrite(t *testing.T) {
	scope := ScopeOfNames(map[string]any{"M": 4.0, "mu": 0.1})
	for measure, want := range map[string]string{
		"mu*m":        `unknown name m (did you mean "M"?)`,
		"log(mu)":     "ln, log10",
		"1/(2mu)":     "with each * and no TeX",
		"mu M":        "with each * and no TeX",
		`\frac{1}{2}`: "with each * and no TeX",
	} {
		_, err := scope.Evaluate(measure)
		expectError(t, err, want)
	}
}
