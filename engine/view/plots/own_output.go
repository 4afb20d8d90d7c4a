package plots

import "slices"

// A filter that makes its own output, such as a lattice, has weights that are not those of y = wᴴx.
// They have no place on the error surface or beside the Wiener solution, so these plots leave it out.
var plotsOfWeights = []string{
	"surface", "weights", "taps", "bowl", "update", "modes", "split", "cloud", "mean", "weight-error",
	"signed-error", "error-spectra",
	"orthogonality", "response", "channel", "beam", "surfaces",
}

// A blind filter chooses its own delay and phase, so these plots, which measure from the Wiener
// solution or from d, leave it out.
var plotsAgainstOptimum = []string{
	"surface", "taps", "bowl", "update", "modes", "split", "cloud", "mean", "weight-error", "orthogonality",
	"band", "surfaces",
}

// leavesOut reports whether the named plot cannot show a filter.
func (s *Subject) leavesOut(name string, i int) bool {
	d := s.Plan.Descriptions[i]
	switch {
	case d.Blind:
		return slices.Contains(plotsAgainstOptimum, name)
	case name == "zeros":
		return d.OwnOutput && d.Denominator == ""
	case name == "channel" || name == "isi":
		return d.OwnOutput && d.FedBackSymbols == 0
	}
	return d.OwnOutput && slices.Contains(plotsOfWeights, name)
}

// forPlot returns the subject as the named plot shows it, or nil if that has no filter to show.
func (s *Subject) forPlot(name string) *Subject {
	var kept, leftOut []int
	for i := range s.Plan.Names {
		if s.leavesOut(name, i) {
			leftOut = append(leftOut, i)
		} else {
			kept = append(kept, i)
		}
	}
	switch {
	case leftOut == nil:
		return s
	case kept == nil:
		return nil
	}
	options := s.options
	options.Hidden = slices.Concat(options.Hidden, leftOut)
	restricted := NewSubject(s.Plan, options)
	// With nothing else visible, the choice may still have fallen on one that is left out.
	if s.leavesOut(name, restricted.Focus) {
		restricted.Focus = kept[0]
	}
	if restricted.Sampled >= 0 && s.leavesOut(name, restricted.Sampled) {
		restricted.Sampled = -1
		if k := slices.IndexFunc(kept, s.usesSamples); k >= 0 {
			restricted.Sampled = kept[k]
		}
	}
	return restricted
}

// ownOutputNote names the visible filters that a plot leaves out.
func (s *Subject) ownOutputNote(name string) string {
	leftOut := keep(s.Visible, func(i int) bool { return s.leavesOut(name, i) })
	blind := keep(leftOut, s.isBlind)
	others := keep(leftOut, func(i int) bool { return !s.isBlind(i) })
	var notes []string
	if len(others) > 0 {
		notes = append(notes, "Not shown: "+s.names(others)+", whose output does not come from these weights alone.")
	}
	if len(blind) > 0 {
		notes = append(notes, "Not shown: "+s.names(blind)+", whose delay and phase need not be those of d.")
	}
	return sentences(notes...)
}
