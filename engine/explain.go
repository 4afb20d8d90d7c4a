package engine

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file words the findings.

// noisyMisadjustment is twice the 10% that designers usually allow.
const noisyMisadjustment = 0.2

func (x examiner) hasStep() bool {
	_, ok := param.Get(x.plan.Steady().Filters[x.index], "mu")
	return ok
}

func (x examiner) inRuns(count int) string {
	switch {
	case x.exact || x.runs == 1:
		return ""
	case count == x.runs:
		return " (in every run)"
	}
	return fmt.Sprintf(" (in %d of %d runs)", count, x.runs)
}

// limitPassed states the largest limit that the step has reached in a stage, or is "".
func (x examiner) limitPassed(stage Stage) string {
	limited, ok := stage.Filters[x.index].(filter.Limited)
	if !ok {
		return ""
	}
	mu, _ := param.Get(limited, "mu")
	for _, limit := range limited.Limits(stage.Model.Problem) {
		if value := param.Brief(limit.Value); mu >= limit.Value {
			return fmt.Sprintf("μ = %s %s %s, %s", param.Brief(mu), map[bool]string{true: "is at", false: "is past"}[param.Brief(mu) == value], strings.TrimPrefix(limit.Name+" = "+value, " = "), limit.Why)
		}
	}
	return ""
}

// cause explains trouble seen at instant n, as a clause. A limit passed at any time until then comes first.
func (x examiner) cause(n int) string {
	stage := x.plan.Stages[x.plan.StageAt(n)]
	for _, earlier := range slices.Backward(x.plan.Stages[:x.plan.StageAt(n)+1]) {
		if x.limitPassed(earlier) != "" {
			stage = earlier
			break
		}
	}
	mu, hasStep := param.Get(stage.Filters[x.index], "mu")
	momentum, _ := param.Get(stage.Filters[x.index], "momentum")
	_, limited := stage.Filters[x.index].(filter.Limited)
	step, limit := ": μ = "+param.Brief(mu), x.limitPassed(stage)
	switch {
	case !hasStep:
		return ": its least-squares problem was too ill-conditioned for double precision"
	case momentum >= 1:
		return ": a momentum of 1 or more never lets a step die away"
	case x.problem.Landscape != nil && x.problem.Landscape.Ascend():
		return ": this surface has no summit in that direction"
	case limit != "" && stage.From == 0 && x.startsClearOfUnstableModes(stage.Model.Problem, mu):
		return fmt.Sprintf("%s is past 2/λmax = %s. The start has nothing of the unstable mode, but rounding put a trace there, and it grew", step, param.Brief(stage.Model.Problem.Limits().Mean))
	case limit != "":
		return ": " + limit
	case x.exact:
		return step + " is too large for the surface that it descends"
	case !limited:
		return step + " is too large for these signals"
	case x.plan.Descriptions[x.index].Normalised:
		return ": a nearly silent regressor makes the normalised step huge, which a larger ε would prevent"
	case !stage.Model.Stationary:
		return fmt.Sprintf("%s is too large for the loud passages; 2/tr R = %s is only an average over the run", step, param.Brief(stage.Model.Problem.Limits().Trace))
	case stage.Model.Problem.Eigenvalues == nil:
		return step + " is too large for this input; the limits that need its eigenvalues are not known at this length"
	case !stage.Model.Independent:
		return step + " is below the limits, but they assume independent regressors, and on a delay line large inputs come in streaks"
	}
	return step + " is below the limits, but they hold for averages over Gaussian inputs, and a few large inputs are enough to overshoot"
}

func (x examiner) startsClearOfUnstableModes(p *theory.Problem, mu float64) bool {
	if !x.exact || !x.plan.Descriptions[x.index].Classic {
		return false
	}
	v := p.ToModes(x.plan.Start)
	size := math.Sqrt(lanes.Inner(v, v) + lanes.Inner(x.plan.Start, x.plan.Start))
	for i, lambda := range p.Eigenvalues {
		if mu*lambda >= 2 && math.Abs(v[i]) > 1e-12*size {
			return false
		}
	}
	return true
}

// Frozen reports whether a step of 0 holds a filter's weights still in the steady stage.
func (p *Plan) Frozen(filter int) bool {
	algorithm := p.Steady().Filters[filter]
	mu, hasStep := param.Get(algorithm, "mu")
	momentum, _ := param.Get(algorithm, "momentum")
	return hasStep && mu == 0 && momentum == 0 && strings.Contains(algorithm.Describe(p.Taps).Equation, "μ")
}

func (x examiner) frozen() Finding {
	finding := Finding{Unsettled, x.Name + " has a step of 0, so its weights stay where they are."}
	if x.Settled {
		finding.Behaviour = Settled
	}
	return finding
}

func (x examiner) onLandscape() Finding {
	if !x.Settled {
		return Finding{Unsettled, fmt.Sprintf("%s has not come to rest by n = %d: its step is too small to get there, or too large to stop.", x.Name, x.plan.WindowTo)}
	}
	w := x.FirstRun.Weights.Re
	return Finding{Settled, fmt.Sprintf("%s comes to rest at (%s, %s), at height %s. It only feels the slope where it stands, so another start may end elsewhere.",
		x.Name, param.Brief(w[0]), param.Brief(w[1]), param.Brief(x.problem.Cost(w)))}
}

func (x examiner) zigzag() Finding {
	mu, _ := param.Get(x.plan.Stages[0].Filters[x.index], "mu")
	overshoot := mu * x.plan.Stages[0].Model.Problem.Eigenvalues[0]
	text := fmt.Sprintf("%s zigzags: μλmax = %s is above 1, so each step overshoots in the steepest direction", x.Name, param.Brief(overshoot))
	if overshoot >= 2 {
		text += ", and that never dies away"
	} else if len(x.plan.Stages) == 1 {
		text += ", yet J falls at every one"
	}
	return Finding{Zigzag, text + "."}
}

func (x examiner) unsettled() Finding {
	if x.plan.straddles() {
		return Finding{Unsettled, fmt.Sprintf("The problem changes at n = %d, inside the steady-state window, so %s has no steady state to measure.", x.plan.LastChange(), x.Name)}
	}
	if x.problem.Jmin == 0 && x.steady() < 1e-4*x.plan.Scale {
		return Finding{Descending, fmt.Sprintf("Jmin is 0, so there is no floor: %s has fallen by %s dB, and is still falling.", x.Name, param.Brief(math.Round(10*math.Log10(x.plan.Scale/x.steady()))))}
	}
	text := fmt.Sprintf("%s has not settled by n = %d", x.Name, x.plan.WindowFrom)
	momentum, _ := param.Get(x.plan.Steady().Filters[x.index], "momentum")
	switch tau := x.slowest(); {
	case momentum >= 1:
		text += x.cause(x.plan.WindowFrom)
	case math.IsInf(tau, 1):
		text += ": one of its modes does not decay at this step"
	case tau > 0 && x.plan.Taps > 1 && x.problem.Spread() > 2:
		text += fmt.Sprintf(": its slow mode, along the valley floor, has a time constant of about %s samples", param.Brief(math.Round(tau)))
	case tau > 0:
		text += fmt.Sprintf(": at this step its time constant is about %s samples", param.Brief(math.Round(tau)))
	case x.falling():
		text += ": its error is still falling"
	default:
		text += ": its weights are still far from the optimum"
	}
	return Finding{Unsettled, text + "."}
}

func (x examiner) settled() Finding {
	excess := float64(x.Misadjustment)
	leak, _ := param.Get(x.plan.Steady().Filters[x.index], "leak")
	chance := float64(x.SteadyError) / x.problem.Jmin
	if x.runs == 1 {
		chance = math.Sqrt(2 / float64(x.plan.WindowTo-x.plan.WindowFrom))
	}
	above := fmt.Sprintf("%s settles %s above Jmin", x.Name, param.Percent(excess))
	switch {
	case !x.exact && !x.plan.Steady().Model.Stationary:
		return Finding{Settled, fmt.Sprintf("%s ends with an MSE of %s. The best fixed filter for the whole run gives %s.", x.Name, param.Brief(x.steady()), param.Brief(x.problem.Jmin))}
	case x.problem.Jmin == 0 && x.steady() <= 1e-20*x.plan.Scale:
		return Finding{Settled, x.Name + " reaches an exact fit: Jmin is 0, and only rounding is left."}
	case x.problem.Jmin == 0:
		return Finding{Noisy, fmt.Sprintf("%s settles at an MSE of %s, although Jmin is 0.", x.Name, param.Brief(x.steady()))}
	case x.exact && excess < 0.01 && x.slowest() > 0:
		return Finding{Settled, fmt.Sprintf("%s settles on the optimum; its slowest mode, with a time constant of %s steps, sets the pace.", x.Name, param.Brief(x.slowest()))}
	case x.exact && excess < 0.01:
		return Finding{Settled, x.Name + " settles on the optimum."}
	case x.exact:
		return Finding{Noisy, above + ", short of the true optimum."}
	case excess <= min(2*chance, noisyMisadjustment) && excess >= -max(0.02, 4*chance):
		return Finding{Settled, x.Name + " settles at Jmin, as nearly as these runs can measure."}
	case excess < 0:
		return Finding{Settled, fmt.Sprintf("%s settles %s below Jmin, which bounds only fixed weights: moving ones can follow part of the noise.", x.Name, param.Percent(-excess))}
	case x.problem.Drift > 0:
		return Finding{Noisy, above + ": part of that is jitter, which faster adaptation adds to, and part is lag behind the moving plant."}
	case leak > 0 && excess > noisyMisadjustment:
		return Finding{Noisy, above + ": the leak holds its weights short of the optimum, and they jitter too."}
	case excess > noisyMisadjustment && x.Theory != nil && x.hasStep():
		return Finding{Noisy, above + ", on a noisy floor: each update follows one sample's gradient, so a large step keeps the weights jittering."}
	case excess > noisyMisadjustment:
		return Finding{Noisy, above + "."}
	case x.Theory == nil || x.Theory.Misadjustment == 0:
		return Finding{Settled, above + "."}
	}
	return Finding{Settled, above + ": its weights come close to the optimum, then keep jittering."}
}
