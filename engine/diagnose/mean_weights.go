package diagnose

// This file asks how much of the MSE is an error that all the runs share, and so is not jitter.

// isBiased reports whether the filter may end somewhere other than the optimum.
func (x *examination) isBiased() bool {
	d := x.Description
	return d.Biased || d.OwnOutput || d.Blind || leakageOf(x.stage.Algorithm) > 0 || x.finding.Misled.MSE > 0
}

// knowsFloor reports whether the lab knows the least MSE that the filter's structure allows.
func (x *examination) knowsFloor() bool {
	return !x.Description.Blind && (!x.Description.OwnOutput || x.Description.FedBackSymbols > 0)
}

// meanWeightError returns J(w̄) − Jmin, for the mean w̄ of the final weights. The part of it that
// remains as the runs become many is the part of the MSE that is not jitter.
func (x *examination) meanWeightError(m *Measurement) float64 {
	return x.problem.CostWithFeedback(m.MeanWeights, x.Description.FedBackSymbols) - x.finding.Floor()
}

// chanceWeightError returns what meanWeightError is expected to be if E w is the optimum. Jitter
// and drift differ from run to run, so the mean keeps one part in Runs of their power.
func (x *examination) chanceWeightError(m *Measurement) (jitter, drift float64) {
	if x.Description.Deterministic {
		return 0, 0
	}
	runs := float64(m.Runs)
	for i, stage := range x.Stages {
		end := len(m.MSE)
		if i+1 < len(x.Stages) {
			end = min(end, x.Stages[i+1].From)
		}
		drift += stage.Problem.DriftPower(max(0, end-stage.From)) / runs
	}
	return max(0, m.SteadyMSE-x.problem.Jmin) / runs, drift
}

func (x *examination) meanIsAtOptimum(m *Measurement) bool {
	if !x.knowsFloor() || m.Runs < fewRuns && !x.Description.Deterministic {
		return false
	}
	_, drift := x.chanceWeightError(m)
	return x.meanWeightError(m) <= 0.15*m.SteadyMSE+3*drift
}

// meanIsFarFromOptimum reports whether much of the MSE is the error of the mean weights.
func (x *examination) meanIsFarFromOptimum(m *Measurement) bool {
	jitter, drift := x.chanceWeightError(m)
	shared := x.meanWeightError(m) - 4*(jitter+drift)
	// Weights that follow the signal can have a lower MSE than their mean would give.
	explainsMSE := x.problem.Cost(m.MeanWeights) <= oneDecibel*m.SteadyMSE
	return !x.isBiased() && !x.mayLearnFromWrongDecisions() && shared >= 0.4*m.SteadyMSE && explainsMSE
}
