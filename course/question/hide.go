package question

import (
	"math"
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
	"adaptlab/engine/view/readout"
)

// defaultGiven lists the roles of the marks that state a problem, and say nothing of how a filter fares.
var defaultGiven = []string{"contour", "curve", "axis", "optimum", "start", "floor", "target", "zero"}

// hideable maps each name that Question.Hide may list to the roles of the marks that would show it.
// The axes of the ellipses cross at the optimum, so they go with either.
var hideable = map[string][]string{
	"optimum":  {"optimum", "axis", "floor", "target", "wiener"},
	"contours": {"contour", "curve", "axis"},
}

// HideResults returns the picture on which a guess is made. It keeps the frame's axes and the marks
// that the question gives, and has no results, readouts or sentences.
func (q Question) HideResults(frame *view.Frame) *view.Frame {
	unknown := param.Number(math.NaN())
	hidden := &view.Frame{
		Type:     frame.Type,
		ID:       frame.ID,
		Progress: frame.Progress,
		Offered:  frame.Offered,
		Notes:    []string{},
		Facts:    []view.Fact{},
		Filters:  []view.FilterInfo{},
		Settings: view.Settings{
			Taps:      frame.Settings.Taps,
			Samples:   frame.Settings.Samples,
			StepRange: frame.Settings.StepRange,
			Limits:    []readout.Limit{},
			Spread:    unknown,
			Jmin:      unknown,
		},
	}
	for _, plot := range frame.Plots {
		bare := chart.Plot{Name: plot.Name, Stacked: plot.Stacked}
		for _, full := range plot.Charts {
			bare.Charts = append(bare.Charts, q.bareChart(full))
		}
		hidden.Plots = append(hidden.Plots, bare)
	}
	return hidden
}

// bareChart returns a copy of the chart with only the given marks, and with nothing to drag or pick.
func (q Question) bareChart(c chart.Chart) chart.Chart {
	hasOptimum := slices.ContainsFunc(c.Marks, func(mark chart.Mark) bool { return mark.Role == "optimum" })
	if hasOptimum && slices.Contains(q.Hide, "optimum") {
		// The axes are centred on the optimum, which would give it away.
		c.X = widened(c.X, 0.05, 0.55)
		c.Y = widened(c.Y, 0.45, 0.05)
	}
	c.Marks = slices.DeleteFunc(slices.Clone(c.Marks), func(mark chart.Mark) bool { return !q.gives(mark.Role) })
	c.Basis = nil
	c.Pick = ""
	c.Cases = nil
	return c
}

// gives reports whether marks of a role are drawn before the answer is revealed.
func (q Question) gives(role string) bool {
	for _, name := range q.Hide {
		if slices.Contains(hideable[name], role) {
			return false
		}
	}
	if q.Given == nil {
		return slices.Contains(defaultGiven, role)
	}
	return slices.Contains(q.Given, role)
}

// widened returns a copy of a linear axis, longer below and above by the given shares of its length.
func widened(axis *chart.Axis, below, above float64) *chart.Axis {
	wider := *axis
	length := axis.Max - axis.Min
	wider.Min -= below * length
	wider.Max += above * length
	return &wider
}
