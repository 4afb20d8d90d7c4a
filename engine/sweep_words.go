package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"adaptlab/engine/param"
)

// This file says what a sweep changes, and in which units.

// SweepChanges reports whether a filter's result can differ between the cases of the sweep.
func (p *Plan) SweepChanges(filter int) bool {
	return p.Experiment.Sweep != nil && slices.ContainsFunc(p.Experiment.Sweep.Parameters(), func(swept SweptParameter) bool {
		return !strings.HasPrefix(swept.Parameter, "filters.") || isWithin(swept.Parameter, fmt.Sprint("filters.", filter))
	})
}

// UnitOf returns the unit in which a swept parameter is shown, or "", and the factor that puts its values in that.
func (p *Plan) UnitOf(path string) (unit string, factor float64) {
	if param.UnitOf(p.Experiment, path) != "cycles a sample" {
		return "", 1
	}
	hasOtherRate := func(swept *Plan) bool { return swept.Rate != p.Rate }
	if p.Rate == 0 || slices.ContainsFunc(p.Sweep, hasOtherRate) {
		return "cycles a sample", 1
	}
	return "Hz", p.Rate
}

// ValueText writes a value of a swept parameter.
func (p *Plan) ValueText(path string, value any) string {
	switch value := value.(type) {
	case float64:
		if unit, factor := p.UnitOf(path); unit == "Hz" {
			return param.Format(param.Round(factor*value, 6)) + " Hz"
		}
		return param.Brief(value)
	case string:
		return param.WordsFor(p.Experiment, path, value)
	default:
		return param.Quote(value)
	}
}

// sweptCaption names a swept parameter, and lists its values or gives their range.
func (p *Plan) sweptCaption(swept SweptParameter) string {
	const mostListed = 6
	name, _ := p.Experiment.NameOf(swept.Parameter)
	if strings.HasSuffix(swept.Parameter, ".algorithm") {
		name = "algorithm" // The name would be that of one of the values.
	}
	text := func(value any) string { return param.Words(p.ValueText(swept.Parameter, value)) }
	if count := len(swept.Values); count > mostListed {
		return fmt.Sprintf("Swept over the %s: %d values from %s to %s", name, count, text(swept.Values[0]), text(swept.Values[count-1]))
	}
	var values []string
	for _, value := range swept.Values {
		values = append(values, text(value))
	}
	return "Swept over the " + name + ": " + strings.Join(values, ", ")
}

// DefaultsNote names the defaults, of the scenario and of some filters, that follow the swept parameters.
// Without it a curve would be taken for the effect of those alone. It is "" if none does.
func (p *Plan) DefaultsNote(filters []int) string {
	varied := p.variedDefaults("scenario", "", func(e *Experiment) any { return e.Scenario })
	for _, i := range filters {
		varied = append(varied, p.variedDefaults(fmt.Sprint("filters.", i), " of "+p.Names[i], func(e *Experiment) any {
			if i >= len(e.Filters) {
				return nil
			}
			return e.Filters[i]
		})...)
	}
	if varied == nil {
		return ""
	}
	return "Defaults vary too, unless you set them: " + strings.Join(varied, "; ") + "."
}

// variedDefaults gives the range of each number that differs between the cases, in the part of the experiment
// at a path, although the sweep does not set it.
func (p *Plan) variedDefaults(path, owner string, part func(*Experiment) any) (varied []string) {
	kind := reflect.TypeOf(part(&p.Experiment))
	isOtherKind := func(swept *Plan) bool { return reflect.TypeOf(part(&swept.Experiment)) != kind }
	if p.Sweep == nil || slices.ContainsFunc(p.Sweep, isOtherKind) {
		return nil
	}
	for _, field := range param.Fields(kind.Elem()) {
		isSet := func(swept SweptParameter) bool { return isWithin(path+"."+field.Name, swept.Parameter) }
		if slices.ContainsFunc(p.Experiment.Sweep.Parameters(), isSet) {
			continue
		}
		var values []float64
		for _, swept := range p.Sweep {
			if value, ok := param.Get(part(&swept.Experiment), field.Name); ok {
				values = append(values, value)
			}
		}
		if values == nil {
			continue
		}
		if least, most := param.Brief(slices.Min(values)), param.Brief(slices.Max(values)); least != most {
			varied = append(varied, fmt.Sprintf("%s%s from %s to %s", field.ShortName(), owner, least, most))
		}
	}
	return varied
}
