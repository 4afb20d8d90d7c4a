package engine

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// departure says where the measurement leaves the theory by more than chance, and which of the
// theory's assumptions fail. It is "" if they agree.
func (x examiner) departure() string {
	if x.exact || x.Theory == nil || x.Finding.Behaviour >= Bursting || x.plan.straddles() {
		return ""
	}
	if !x.plan.Steady().Model.Stationary {
		return fmt.Sprintf("The theory of %s assumes stationary signals, which these may not be, so the lab does not draw it.", x.Name)
	}
	if mu, _ := param.Get(x.plan.Steady().Filters[x.index], "mu"); math.IsInf(float64(x.Theory.SteadyMSE), 1) && mu > 0 {
		return fmt.Sprintf("Theory says that the mean square of %s grows without limit, but these runs do not show it. %s.", x.Name, x.failedAssumptions())
	}
	if gap := cmp.Or(x.steadyGap(), x.transientGap()); gap != "" {
		return fmt.Sprintf("%s departs from its prediction: %s. %s.", x.Name, gap, x.failedAssumptions())
	}
	if x.plan.Steady().Model.ColouredError() && x.Theory.TimeConstants != nil {
		return fmt.Sprintf("The predicted misadjustment of %s is only approximate: the theory takes the optimal error to be white, and here it is coloured.", x.Name)
	}
	return ""
}

func (x examiner) steadyGap() string {
	measured, predicted := float64(x.Misadjustment), float64(x.Theory.Misadjustment)
	chance := 4 * float64(x.SteadyError) / x.problem.Jmin
	if x.Theory.MSE != nil {
		predicted = stat.Mean(x.Theory.MSE[x.plan.WindowFrom:x.plan.WindowTo], nil)/x.problem.Jmin - 1
	}
	if x.Settled && x.runs >= 10 && math.Abs(measured-predicted) > 0.15*predicted+chance {
		return fmt.Sprintf("its misadjustment is %s against %s", param.Percent(measured), param.Percent(predicted))
	}
	return ""
}

// transientGap compares the two curves over stretches that double in length.
func (x examiner) transientGap() string {
	if x.Theory.MSE == nil || x.runs < 50 {
		return ""
	}
	worst, where := 0.0, 0
	for from := 8; 2*from <= x.plan.Samples; from *= 2 {
		measured, predicted := stat.Mean(x.MSE[from:2*from], nil), stat.Mean(x.Theory.MSE[from:2*from], nil)
		if gap := 10 * math.Log10(measured/predicted); math.Abs(gap) > math.Abs(worst) && predicted > 1e-20*x.plan.Scale {
			worst, where = gap, from
		}
	}
	if math.Abs(worst) < 1+16/math.Sqrt(float64(x.runs)) {
		return ""
	}
	side := map[bool]string{true: "above", false: "below"}[worst > 0]
	return fmt.Sprintf("it is %.1f dB %s it from n = %d to %d", math.Abs(worst), side, where, 2*where)
}

func (x examiner) failedAssumptions() string {
	stage := x.plan.Steady()
	model := stage.Model
	var failures []string
	if delta, _ := param.Get(stage.Filters[x.index], "delta"); delta > x.problem.InputPower() {
		return "Its theory assumes a small δ, and this one is above the input's power, so it holds the weights back"
	}
	if model.ColouredError() {
		failures = append(failures, "the optimal error is coloured rather than white")
	}
	switch {
	case !model.Independent && x.plan.Taps == 1:
		failures = append(failures, "successive inputs are correlated, so the weight depends on the input that it multiplies")
	case !model.Independent:
		failures = append(failures, "successive regressors share samples, so they are not independent")
	}
	if !model.Gaussian {
		failures = append(failures, "the input is not Gaussian")
	}
	_, isLMS := stage.Filters[x.index].(*filter.LMS)
	switch {
	case failures != nil:
		return "Its theory's assumptions fail here: " + strings.Join(failures, "; ")
	case isLMS:
		return "The theory is exact here, but rare runs carry the true mean, and this ensemble is too small to hold them in proportion"
	}
	return "The prediction is " + x.Theory.Basis
}
