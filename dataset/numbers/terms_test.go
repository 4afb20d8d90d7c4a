package numbers

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var stepNames = map[string]float64{"lmax": 4, "trR": 5, "M": 8}

func TestNamesAndHertzAreRead(t *testing.T) {
	step := func(form, text string) TypedText { return TypedText{Text: text, Form: form, Names: stepNames} }
	frequency := func(form, text string) TypedText { return TypedText{Text: text, Form: form, Rate: new(8000.0)} }
	for _, c := range []struct {
		typed TypedText
		want  []float64
	}{
		{step("number", "0.05*2/lmax"), []float64{0.025}},
		{step("number", "mu = 0,05 * 2 / λmax"), []float64{0.025}},
		{step("number", "1/lambda_max^2"), []float64{0.0625}},
		{step("number", "1/trace(R) + 1/tr R + 1/tr(R)"), []float64{0.6}},
		{step("number", "1e-1/M"), []float64{0.0125}},
		{step("list", "logspace(-2,0,3)*2/lmax"), []float64{0.005, 0.05, 0.5}},
		{frequency("number", "50 Hz"), []float64{0.00625}},
		{frequency("number", "1,2kHz"), []float64{0.15}},
		{frequency("number", "3*400 hz"), []float64{0.15}},
		{frequency("number", "0.1"), []float64{0.1}},
		{frequency("list", "400 3200 Hz"), []float64{0.05, 0.4}},
		{frequency("list", "[400 3200] Hz"), []float64{0.05, 0.4}},
		{frequency("list", "[400 Hz, 3.2 kHz]"), []float64{0.05, 0.4}},
		{frequency("list", "400Hz 3200Hz"), []float64{0.05, 0.4}},
		{frequency("list", "1:3 kHz"), []float64{0.125, 0.25, 0.375}},
	} {
		got, err := Read(c.typed)
		if err != nil || !floats.EqualApprox(got.Rows[0].Re, c.want, 1e-15) {
			t.Errorf("%q: got %v, %v", c.typed.Text, got.Rows, err)
		}
	}
}

func TestNamesAndHertzAreRefusedWhereTheyMeanNothing(t *testing.T) {
	for want, typed := range map[string]TypedText{
		"need a sample rate":  {Text: "50 Hz", Rate: new(0.0)},
		"not for a frequency": {Text: "50 Hz"},
		"does not know lmin":  {Text: "1/lmin", Names: stepNames},
		"does not know lmax":  {Text: "1/λmax"},
		"not a finite number": {Text: "1/lmax", Names: map[string]float64{"lmax": 0}},
	} {
		typed.Form = "number"
		if _, err := Read(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed.Text, err, want)
		}
	}
}
