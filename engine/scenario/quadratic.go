package scenario

import (
	"fmt"
	"math/cmplx"
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// Quadratic is an error surface given by its statistics.
type Quadratic struct {
	R    []param.List `json:"R" label:"Correlation matrix" block:"R and p" picture:"eigenvalues" symbol:"R" length:"256" is:"required live" help:"E[x xᴴ], as a list of rows: symmetric and positive semi-definite."`
	P    param.List   `json:"p" label:"Cross-correlation" block:"R and p" symbol:"p" length:"256" is:"required live" help:"E[x d*], one entry for each row of R."`
	Jmin float64      `json:"jmin" label:"Minimum MSE" block:"R and p" symbol:"Jmin" default:"0" range:"[0,1e30]" is:"live" help:"The height of the bottom of the surface."`
}

var _ Scenario = (*Quadratic)(nil)

// Shape implements Scenario.
func (s *Quadratic) Shape() Shape {
	return Shape{
		Taps:      len(s.R),
		FixedTaps: true,
		Complex:   s.P.Complex() || slices.ContainsFunc(s.R, param.List.Complex),
		NoSpread:  "The matrix R sets the spread.",
	}
}

// Resolve implements Scenario.
func (s *Quadratic) Resolve(taps int) error {
	for i, row := range s.R {
		if row.Len() != taps {
			return &param.Error{
				Path:      fmt.Sprint("R.", i),
				Reason:    fmt.Sprintf("has %d entries, but R has %d rows; it must be square", row.Len(), taps),
				Predicate: fmt.Sprintf("must be a row of %d numbers, since R must be square", taps),
			}
		}
	}
	if s.P.Len() != taps {
		return param.Predicatef("p", "has %d entries, but R is %d × %d; p needs %d", s.P.Len(), taps, taps, taps)
	}
	return s.checkHermitian()
}

func (s *Quadratic) checkHermitian() error {
	largest := 0.0
	for i, row := range s.R {
		largest = max(largest, cmplx.Abs(row.At(i)))
	}
	for i, row := range s.R {
		for j := i; j < len(s.R); j++ {
			if cmplx.Abs(row.At(j)-cmplx.Conj(s.R[j].At(i))) > 1e-12*largest {
				return param.Predicatef("R", "is not symmetric (Hermitian, if complex): %s but %s", s.quote(i, j), s.quote(j, i))
			}
		}
	}
	return nil
}

// quote states one entry of R, for a message.
func (s *Quadratic) quote(i, j int) string {
	value := param.Format(s.R[i].Re[j])
	if s.R[i].Complex() {
		value = fmt.Sprint(s.R[i].At(j))
	}
	return fmt.Sprintf("R[%d][%d] is %s", i, j, value)
}

// Blueprint implements Scenario.
func (s *Quadratic) Blueprint(in Setting) (Blueprint, error) {
	moments := func() theory.Moments {
		return theory.Moments{
			R:    theory.Hermitian(in.Taps, in.Components, func(i, j int) complex128 { return s.R[i].At(j) }),
			P:    param.Interleave(s.P.Values(), in.Components),
			Jmin: &s.Jmin,
		}
	}
	return typedMoments{givenMoments: givenMoments{in: in, moments: moments}, p: s.P}, nil
}

// typedMoments is givenMoments for an R and a p that a user typed, and that no signal may have.
type typedMoments struct {
	givenMoments
	p param.List
}

// Model implements Blueprint.
func (t typedMoments) Model() (*Model, error) {
	model, err := t.givenMoments.Model()
	if err != nil {
		return nil, err
	}
	problem := model.Problem
	smallest := slices.Min(problem.Eigenvalues)
	if smallest < 0 {
		return nil, param.Predicatef("R",
			"is not positive semi-definite: it has the eigenvalue %.4g, so no signal has this correlation matrix", smallest)
	}
	if problem.Rank() < problem.Taps && problem.Unsolved() > 1e-9 {
		const fault = "is not a combination of the columns of R, which is singular; " +
			"Rw = p then has no solution and the surface no minimum"
		return nil, &param.Error{Path: "p", Reason: param.Quote(t.p) + " " + fault, Predicate: fault}
	}
	return model, nil
}
