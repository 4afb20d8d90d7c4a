package scenario

import (
	"cmp"
	"slices"
)

// System is a transfer function (b₀ + b₁z⁻¹ + …)/(1 + a₁z⁻¹ + …).
type System struct {
	// Name is "channel", "plant" or "input".
	Name string
	B, A []complex128
}

// System returns what the filters invert or imitate, or else what shapes their input. It reports false
// if the scenario has no such thing.
func (m *Model) System() (System, bool) {
	branches, isMix := m.recipe.(mix)
	switch {
	case m.Channel != nil:
		return System{Name: "channel", B: m.Channel}, true
	case m.Plant != nil && isMix && slices.Equal(branches[0].d.response, m.Plant):
		return System{Name: "plant", B: branches[0].d.taps, A: branches[0].d.feedback}, true
	case m.Plant != nil:
		return System{Name: "plant", B: m.Plant}, true
	case isMix && branches[0].process.Memory() > 0:
		return System{Name: "input", B: branches[0].process.MA, A: branches[0].process.AR}, true
	}
	return System{}, false
}

// PredictionDelay returns how many samples ahead the filters of a scenario predict, or 0 if they do not.
func PredictionDelay(s Scenario) int {
	switch s := s.(type) {
	case *Predict:
		return s.Delay
	case *Recorded:
		if s.Predicts() {
			return *cmp.Or(s.Delay, new(nextSample))
		}
	}
	return 0
}
