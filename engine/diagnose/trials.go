package diagnose

const (
	// The trials of one filter may take half the work of its own runs, within these bounds.
	// They are about 20 ms and 200 ms of one core.
	leastAllowance, mostAllowance = 4e8, 4e9
	// longestTrial bounds the memory of a trial's learning curve to 4 MB.
	longestTrial = 500_000
	// A trial is at most longestLook times as long as its experiment.
	longestLook = 128
	// A very short stage says little, however often it is doubled, so it counts as this long.
	shortestStage = 50
	// trialRuns is the size of ensemble that a trial has if it can afford it.
	trialRuns = 32
)

// LongestTrialOf returns the most samples of a trial for an experiment of this many.
func LongestTrialOf(samples int) int {
	return min(longestTrial, longestLook*max(shortestStage, samples))
}

func (x *examination) trialAllowance() float64 {
	own := x.Trials.Work(x.sameRuns())
	return min(mostAllowance, max(leastAllowance, own/2))
}

// sameRuns returns the trial that repeats the experiment.
func (x *examination) sameRuns() Trial {
	m := &x.Measured
	return Trial{Runs: m.Runs, Samples: m.WindowTo, WindowFrom: m.WindowFrom}
}

// affords reports whether the allowance covers a trial some number of times.
func (x *examination) affords(trial Trial, times float64) bool {
	return trial.Samples <= longestTrial && times*x.Trials.Work(trial) <= x.allowance
}

// try makes a trial if the allowance covers it.
func (x *examination) try(trial Trial) (m Measurement, ok bool) {
	if x.err != nil || !x.affords(trial, 1) {
		return m, false
	}
	x.allowance -= x.Trials.Work(trial)
	m, x.err = x.Trials.Run(trial)
	return m, x.err == nil
}

// longerTrial returns one in which the last stage lasts some times as long. Its window is the
// second half of what it adds.
func (x *examination) longerTrial(times, runs int) Trial {
	end := x.Measured.WindowTo
	samples := x.stage.From + times*max(shortestStage, end-x.stage.From)
	return Trial{Runs: runs, Samples: samples, WindowFrom: (end + samples) / 2}
}

// tryLonger makes a longer trial with the most runs that the allowance covers. It has the full
// number only if that leaves enough to repeat it from the optimum.
func (x *examination) tryLonger(times int) (trial Trial, m Measurement, ok bool) {
	switch {
	case x.Description.Deterministic:
		trial = x.longerTrial(times, 1)
	case x.affords(x.longerTrial(times, trialRuns), 2):
		trial = x.longerTrial(times, trialRuns)
	case x.affords(x.longerTrial(times, fewRuns), 1):
		trial = x.longerTrial(times, fewRuns)
	default:
		trial = x.longerTrial(times, 1)
	}
	m, ok = x.try(trial)
	return trial, m, ok
}

// fromOptimum returns the part of a trial from the given instant on, started from the optimum.
func (t Trial) fromOptimum(from int) Trial {
	t.FromOptimum = true
	t.Samples -= from
	t.WindowFrom -= from
	return t
}
