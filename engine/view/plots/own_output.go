package plots

import "slices"

// A filter that makes its own output, such as a lattice, has weights that are not those of y = wᴴx.
// They have no place on the error surface or beside the Wiener solution, so these plots leave it out.
var plotsOfWeights = []string{
	"surface", "weights", "taps", "bowl", "update", "modes", "split", "cloud", "mean", "weight-error",
	"signed-error", "error-spectra",
	"orthogonality", "response", "channel", "beam", "surfaces",
}

func (s *Subject) hasOwnOutput(i int) bool { return s.Plan.Descriptions[i].OwnOutput }

// forPlot returns the subject as the named plot shows it, or nil if that has no filter to show.
func (s *Subject) forPlot(name string) *Subject {
	if !slices.Contains(plotsOfWeights, name) {
		return s
	}
	var kept, leftOut []int
	for i := range s.Plan.Names {
		if s.hasOwnOutput(i) {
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
	if s.hasOwnOutput(restricted.Focus) {
		restricted.Focus = kept[0]
	}
	if restricted.Sampled >= 0 && s.hasOwnOutput(restricted.Sampled) {
		restricted.Sampled = -1
		if k := slices.IndexFunc(kept, s.usesSamples); k >= 0 {
			restricted.Sampled = kept[k]
		}
	}
	return restricted
}

// ownOutputNote names the visible filters that a plot leaves out.
func (s *Subject) ownOutputNote(name string) string {
	leftOut := keep(s.Visible, s.hasOwnOutput)
	if len(leftOut) == 0 || !slices.Contains(plotsOfWeights, name) {
		return ""
	}
	return "Not shown: " + s.names(leftOut) + ", whose output does not come from these weights alone."
}
