package engine

import (
	"slices"
	"sync"

	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
)

// sweepSummaries runs the cases of a sweep a few at a time, and keeps only the summary of each.
// Any number of goroutines may work on it.
type sweepSummaries struct {
	plans        []*Plan
	detail       Detail
	mostUnderWay int

	mu sync.Mutex
	// underWay holds the cases that have begun and not ended, by their index.
	underWay map[int]*runningCase
	// finished has an entry for each case, which is nil until that has ended.
	finished []*Result
}

type runningCase struct {
	*ensemble
	workers int
}

func newSweepSummaries(p *Plan, detail Detail) *sweepSummaries {
	s := &sweepSummaries{
		plans:        p.Sweep,
		detail:       detail.ofSummarisedCase(),
		mostUnderWay: p.casesUnderWay(detail),
		underWay:     map[int]*runningCase{},
		finished:     make([]*Result, len(p.Sweep)),
	}
	for k, swept := range p.Sweep {
		s.finished[k] = swept.cachedSummary(s.detail)
	}
	return s
}

// ofSummarisedCase returns what a case must record for its summary. Only a report explains each case.
func (d Detail) ofSummarisedCase() Detail {
	ofCase := Detail{Theory: true, Usual: d.Usual, Diagnosis: d.Diagnosis}
	if d.Diagnosis == diagnose.WithCauses {
		ofCase.Diagnosis = diagnose.OutcomeOnly
	}
	return ofCase
}

// work does tasks until none is left to start.
func (s *sweepSummaries) work(pause func() error, helper Helper) error {
	for k := range s.plans {
		e, hasRoom := s.join(k)
		if !hasRoom {
			return nil // Whoever ends one of the cases that are under way will go on to this one.
		}
		if e == nil {
			continue
		}
		if err := e.work(pause, helper); err != nil {
			return err
		}
		s.leave(k)
	}
	return nil
}

// join returns the ensemble of case k, and begins it if there is room. It returns nil if the case has ended.
func (s *sweepSummaries) join(k int) (e *ensemble, hasRoom bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.finished[k] != nil:
		return nil, true
	case s.underWay[k] != nil:
	case len(s.underWay) >= s.mostUnderWay:
		return nil, false
	default:
		s.underWay[k] = &runningCase{ensemble: newEnsemble(s.plans[k], s.detail)}
	}
	s.underWay[k].workers++
	return s.underWay[k].ensemble, true
}

// leave ends case k if nobody else is working on it, since each worker stays until no task is left to start.
func (s *sweepSummaries) leave(k int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	running := s.underWay[k]
	running.workers--
	if running.workers > 0 {
		return
	}
	summary := running.snapshot().Summary()
	for i := range summary.Filters {
		// The mean weights share their storage with the learning curve, which they would keep in memory.
		f := &summary.Filters[i]
		f.MeanWeights = param.List{Re: slices.Clone(f.MeanWeights.Re), Im: slices.Clone(f.MeanWeights.Im)}
	}
	s.finished[k] = summary
	delete(s.underWay, k)
	s.plans[k].cacheSummary(s.detail, *summary)
}

// results returns the summaries from the first case up to one that has not ended.
func (s *sweepSummaries) results() []*Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	ended := slices.Index(s.finished, nil)
	if ended < 0 {
		ended = len(s.finished)
	}
	return slices.Clone(s.finished[:ended])
}

// progress returns the samples that have been taken, and all that there are, summed over the blocks.
func (s *sweepSummaries) progress() (done, all float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k, p := range s.plans {
		samples := float64(p.blocks() * p.Samples)
		all += samples
		if s.finished[k] != nil {
			done += samples
		} else if e := s.underWay[k]; e != nil {
			done += float64(e.progress.Load())
		}
	}
	return done, all
}
