package filter

import (
	"strings"

	"adaptlab/engine/param"
)

// Convention says whether SD, LMS and the sign rules step by μ or by 2μ. Textbooks differ in this.
// The zero value means Mu.
type Convention string

const (
	// Mu has LMS add μ·e·x, as in Haykin.
	Mu Convention = "mu"
	// TwoMu has LMS add 2μ·e·x, as in Widrow and Stearns.
	TwoMu Convention = "2mu"
)

// Factor returns the step divided by μ. It is a power of two, so to convert a step rounds nothing.
func (c Convention) Factor() float64 {
	if c == TwoMu {
		return 2
	}
	return 1
}

// Step returns the step as a formula writes it.
func (c Convention) Step() string {
	if c == TwoMu {
		return "2μ"
	}
	return "μ"
}

// SmallStepFormula writes the formula of SmallStepMisadjustment.
func (c Convention) SmallStepFormula() string {
	if c == TwoMu {
		return "μ·tr R"
	}
	return "½μ·tr R"
}

// stepInRule returns the step as a rule writes it.
func (c Convention) stepInRule() string {
	if c == TwoMu {
		return "2*mu"
	}
	return "mu"
}

// LimitOnMu turns a limit on the step into one on μ, so that with TwoMu 2/λmax becomes 1/λmax.
func (c Convention) LimitOnMu(limit Limit) Limit {
	limit.Value /= c.Factor()
	if rest, startsWithTwo := strings.CutPrefix(limit.Name, "2"); startsWithTwo && c == TwoMu {
		limit.Name = rest
		if strings.HasPrefix(rest, "/") {
			limit.Name = "1" + rest
		}
	}
	return limit
}

// conventional is embedded by each algorithm that follows its experiment's convention. Its μ is
// always the one that the user sees, and its update and its theory take the step from step.
type conventional struct{ convention Convention }

func (c *conventional) conventionField() *Convention { return &c.convention }

// step returns what the update multiplies by.
func (c *conventional) step(mu float64) float64 { return c.convention.Factor() * mu }

// muOf is the inverse of step.
func (c *conventional) muOf(step float64) float64 { return step / c.convention.Factor() }

type conventionFollower interface{ conventionField() *Convention }

// FollowsConvention reports whether the meaning of an algorithm's μ depends on the convention.
func FollowsConvention(a Algorithm) bool {
	_, follows := a.(conventionFollower)
	return follows
}

// WithConvention returns an algorithm that reads its μ in a convention. One that does not follow
// conventions is returned as it is.
func WithConvention(a Algorithm, c Convention) Algorithm {
	if !FollowsConvention(a) {
		return a
	}
	a = param.Clone(a)
	*a.(conventionFollower).conventionField() = c
	return a
}

// ConventionOf returns the convention in which an algorithm reads its μ.
func ConventionOf(a Algorithm) Convention {
	if follower, ok := a.(conventionFollower); ok && *follower.conventionField() == TwoMu {
		return TwoMu
	}
	return Mu
}
