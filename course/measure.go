package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// Runner runs an experiment, and keeps every detail of its result.
type Runner func(engine.Experiment) (*engine.Result, error)

// measureScope holds the names that a measure can use: the fields of one result's JSON, and a few
// functions. A measure is an expression in the Expr language.
type measureScope map[string]any

// measureFunctions are those that need no result.
var measureFunctions = measureScope{
	"dB":       func(power float64) float64 { return 10 * math.Log10(power) },
	"ln":       math.Log,
	"log10":    math.Log10,
	"exp":      math.Exp,
	"sqrt":     math.Sqrt,
	"reach":    reach,
	"distance": distance,
	"angle":    angle,
}

// newMeasureScope runs an experiment, so that measures can be evaluated on its result.
func newMeasureScope(experiment engine.Experiment, run Runner) (measureScope, error) {
	result, err := run(experiment)
	if err != nil {
		return nil, err
	}
	var scope map[string]any
	if err := json.Unmarshal(param.Encode(result), &scope); err != nil {
		return nil, err
	}
	replaceNulls(scope)
	addShortcuts(scope)
	maps.Copy(scope, measureFunctions)
	scope["with"] = func(pathsAndValues ...any) (map[string]any, error) {
		changed, err := withChanges(experiment, pathsAndValues)
		if err != nil {
			return nil, err
		}
		return newMeasureScope(changed, run)
	}
	return scope, nil
}

// hasDiverged reports whether any run of any filter diverged.
func (s measureScope) hasDiverged() bool {
	for _, filter := range s["filters"].([]any) {
		runs, _ := filter.(map[string]any)["divergedRuns"].(float64)
		if runs > 0 {
			return true
		}
	}
	return false
}

// withChanges returns the experiment with the changes in a list of path, value, path, value and so on.
func withChanges(experiment engine.Experiment, pathsAndValues []any) (engine.Experiment, error) {
	for i := 0; i+1 < len(pathsAndValues); i += 2 {
		changed, err := experiment.With(fmt.Sprint(pathsAndValues[i]), pathsAndValues[i+1])
		if err != nil {
			return engine.Experiment{}, err
		}
		experiment = changed
	}
	return experiment, nil
}

// replaceNulls turns each null of decoded JSON into NaN, in place. The undefined values of a diverged
// run then pass through arithmetic, and meet no bound.
func replaceNulls(node any) any {
	switch node := node.(type) {
	case nil:
		return math.NaN()
	case []any:
		for i := range node {
			node[i] = replaceNulls(node[i])
		}
	case map[string]any:
		for name := range node {
			node[name] = replaceNulls(node[name])
		}
	}
	return node
}

// addShortcuts copies the fields of wiener and of the first filter to the top of a result, and does
// the same in each case of its sweep.
func addShortcuts(result map[string]any) {
	// A landscape has no Wiener solution.
	if wiener, ok := result["wiener"].(map[string]any); ok {
		maps.Copy(result, wiener)
	}
	filters := result["filters"].([]any)
	maps.Copy(result, filters[0].(map[string]any))
	sweep, _ := result["sweep"].([]any)
	for _, sweepCase := range sweep {
		addShortcuts(sweepCase.(map[string]any))
	}
}

// checkMeasure reports a measure whose syntax is wrong.
func checkMeasure(measure string) error {
	if _, err := expr.Compile(measure); err != nil {
		return param.Errorf("", "%s is not an expression: %v", param.Quote(measure), err)
	}
	return nil
}

// evaluate returns the one or more numbers that a measure gives. A condition gives 1 or 0.
func (s measureScope) evaluate(measure string) ([]float64, error) {
	names := map[string]any(s)
	program, err := expr.Compile(measure, expr.Env(names))
	if err != nil {
		return nil, s.explain(measure, err)
	}
	output, err := expr.Run(program, names)
	if err != nil {
		return nil, err
	}
	values, isList := output.([]any)
	if !isList {
		values = []any{output}
	}
	if len(values) == 0 {
		return nil, fmt.Errorf("%s gives nothing", measure)
	}
	numbers := make([]float64, len(values))
	for i, value := range values {
		number, ok := asNumber(value)
		if !ok {
			return nil, fmt.Errorf("%s gives %s, which is not a number", measure, param.Quote(value))
		}
		numbers[i] = number
	}
	return numbers, nil
}

// explain adds to an error of the compiler what an author can do about it.
func (s measureScope) explain(measure string, err error) error {
	fault, ok := errors.AsType[*file.Error](err)
	if !ok {
		return err
	}
	name, isUnknown := strings.CutPrefix(fault.Message, "unknown name ")
	if isUnknown && strings.Contains(measure, name+"(") {
		functions := slices.Sorted(maps.Keys(measureFunctions))
		return fmt.Errorf("%s; the functions include %s", fault.Message, strings.Join(functions, ", "))
	}
	if isUnknown {
		return errors.New(fault.Message + param.Suggest(name, slices.Sorted(maps.Keys(s))))
	}
	if _, syntaxErr := parser.Parse(measure); syntaxErr != nil {
		return fmt.Errorf("%s cannot be read (%s). Write it as in 1/(2*mu), with each * and no TeX", measure, fault.Message)
	}
	return err
}

func asNumber(value any) (number float64, ok bool) {
	switch value := value.(type) {
	case float64:
		return value, true
	case int:
		return float64(value), true
	case bool:
		if value {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}
