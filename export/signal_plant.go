package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

var (
	imaginaryUnit = regexp.MustCompile(`\b[ij]\b`)
	inBrackets    = regexp.MustCompile(`^\[[^\]]*\]$`)
)

// plantRule returns a rule that sets h to a plant's text. That text may leave out its brackets, and
// may use i and j, which a rule does not know.
func plantRule(formula string) *filter.TypedRule {
	if !inBrackets.MatchString(formula) {
		formula = "[" + formula + "\n]"
	}
	units := param.Named{}
	for _, name := range imaginaryUnit.FindAllString(formula, -1) {
		units[name] = param.Separate([]float64{0, 1}, 2)
	}
	return &filter.TypedRule{Parameters: units, Update: "h = " + formula}
}

// plantKey finds a plant among the constants.
func plantKey(term scenario.Term) string { return "plant " + term.Formula }

// tabulatePlant writes the loop that gives a term its taps at each instant, if they are text in n.
// The text is printed as a rule is, so only its names and numbers reach the script.
func (w *signalWriter) tabulatePlant(term scenario.Term) error {
	if term.Formula == "" {
		return nil
	}
	program, err := filter.Compile(plantRule(term.Formula), w.plan.RuleSetting())
	if err != nil {
		return err
	}
	script := w.print(program, curveNames...)
	w.Constants = slices.Concat(w.Constants, script.Parameters, script.Setup)
	w.constant("plant", plantKey(term), func(variable string) string {
		body := indent(strings.Join(script.Update, "\n"))
		return fmt.Sprintf(w.signals.plantLoop, variable, len(term.Taps), numberType(w.plan.Components == 2), body)
	})
	return nil
}
