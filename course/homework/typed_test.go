package homework

import (
	"slices"
	"strings"
	"testing"
)

func TestAnAnswerIsOneNumberOrAListHoweverItIsTyped(t *testing.T) {
	for text, want := range map[string][]float64{
		"0.25":        {0.25},
		"0,25":        {0.25},
		"1/4":         {0.25},
		"1 - 0.75":    {0.25},
		"−3 dB":       {-3},
		"1, -2":       {1, -2},
		"1 -2":        {1, -2},
		"0.5,0.25":    {0.5, 0.25},
		"1,2,3":       {1, 2, 3},
		"w = [1; .5]": {1, 0.5},
		"about 3":     nil,
		"1, 2i":       nil,
		"1/0":         nil,
		"[]":          nil,
	} {
		if got, err := readTyped(text, "dB"); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q is read as %v, with the error %v", text, got, err)
		}
	}
}

func TestAWordInPlaceOfANumberGetsOneFullStop(t *testing.T) {
	_, err := readTyped("none", "")
	if sentence := sentenceOf(err); !strings.HasSuffix(sentence, "is not defined. Write numbers here.") {
		t.Errorf("the student is told %q", sentence)
	}
}

func TestAPercentageIsHundredthsUnlessTheQuestionHasAUnit(t *testing.T) {
	for _, c := range []struct {
		text, unit string
		want       []float64
	}{
		{"3.6%", "", []float64{0.036}},
		{" 3,6 % ", "", []float64{0.036}},
		{"−50%", "", []float64{-0.5}},
		{"3.6%", "%", []float64{3.6}},
		{"3.6%", "dB", nil},
		{"1 + 3%", "", nil},
	} {
		if got, err := readTyped(c.text, c.unit); !slices.Equal(got, c.want) {
			t.Errorf("%+v is read as %v, with the error %v", c, got, err)
		}
	}
}
