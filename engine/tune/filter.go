package tune

import (
	"fmt"
	"slices"

	"adaptlab/engine/measure"
	"adaptlab/engine/param"
)

// This file chooses the length, the algorithm, the step and ε, and gives the reasons.

const (
	// A longer filter must lower the loss by this share. It is small, since the wanted signal may be most of the loss.
	worthMoreTaps = 0.002
	// Affine projection is slower and less well known than NLMS, so it must lower the loss by 1.5 dB.
	worthProjection = 0.3
	projectionOrder = 4
	// The search first tries affine projection at this length, before trials become slow.
	tapsForAlgorithm = 256
)

// firstCandidate has settings that do fairly well on most signals.
func firstCandidate(taps, delay int) candidate {
	return candidate{taps: taps, delay: delay, step: slices.Index(steps, 0.1), eps: slices.Index(epsShares, 0.01)}
}

// chooseFilter doubles the length until that has twice failed to help. It goes at least as far as
// leastTaps. DelayFor gives the delay for each length.
func (s *search) chooseFilter(leastTaps int, delayFor func(taps int) int) {
	s.start(firstCandidate(2, delayFor(2)))
	s.best = s.withBestStep(s.best)
	longest := min(mostTaps, s.stretch.X.Len()/samplesPerTap)
	for taps := 4; taps <= longest && (taps <= 4*s.best.taps || taps < 4*leastTaps || taps <= 64); taps *= 2 {
		c := s.best
		c.taps = taps
		c.delay = delayFor(taps)
		s.offer(s.withBestStep(c), worthMoreTaps)
		if taps == tapsForAlgorithm {
			s.refine()
		}
		if taps > tapsForAlgorithm && s.best.taps < taps && taps >= leastTaps {
			break
		}
	}
	s.refine()
}

// refine chooses ε, and then between NLMS and affine projection.
func (s *search) refine() {
	s.best = s.withBestStep(s.withBestEps(s.best))
	if s.best.method != nlms || s.best.taps < projectionOrder {
		return
	}
	projection := s.best
	projection.eps = firstCandidate(0, 0).eps
	projection.method = affineProjection
	s.offer(s.withBestEps(s.withBestStep(projection)), worthProjection)
}

// tryLeastSquares takes RLS if that shows the best filter to have left much that could be removed.
// That happens on a short recording, where a step that is small enough has no time to work.
func (s *search) tryLeastSquares() {
	const mostTaps, notableShare = 32, 0.08
	gradient := s.best
	for taps := 2; taps <= min(mostTaps, s.stretch.X.Len()/samplesPerTap) && gradient.taps <= mostTaps; taps *= 2 {
		c := candidate{taps: taps, delay: gradient.delay, removeMean: gradient.removeMean, method: leastSquares, eps: len(epsShares) - 1}
		s.offer(c, worthMoreTaps)
	}
	least := s.try(s.best).loss
	removable := s.power - least
	if removable < 0.02*s.power || s.try(gradient).loss-least < notableShare*removable {
		s.best = gradient
	}
}

// filterChoices gives the reasons for what chooseFilter chose. Each says only what the trials showed.
func (s *search) filterChoices(stepMatters string) []Choice {
	var choices []Choice
	length := Choice{Setting: fmt.Sprint(s.best.taps, " taps"), Reason: s.lengthReason()}
	switch s.best.method {
	case leastSquares:
		return []Choice{
			{Setting: "RLS, forgetting nothing", Reason: "No step let NLMS both learn in time and hold steady. Least squares needs no step."},
			length,
			{Setting: "δ = " + param.Brief(s.trials[s.best].eps), Reason: "It keeps the first few updates from being wild."},
		}
	case affineProjection:
		choices = append(choices, Choice{
			Setting: fmt.Sprint("APA of order ", projectionOrder),
			Reason:  "It did clearly better than NLMS, which learns slowly when neighbouring samples of x are alike.",
		})
	}
	return append(choices,
		length,
		s.stepChoice(stepMatters),
		Choice{
			Setting: "ε = " + param.Brief(s.trials[s.best].eps),
			Reason: fmt.Sprintf("That is about %s of the usual energy in the taps. It keeps the step small while x is quiet.",
				param.Brief(100*epsShares[s.best.eps])+"%"),
		})
}

func (s *search) lengthReason() string {
	longest := 0
	for c := range s.trials {
		if c.method == s.best.method || s.best.method == affineProjection {
			longest = max(longest, c.taps)
		}
	}
	enough := s.shortestNearlyAsGood()
	switch {
	case s.best.taps == 2:
		return fmt.Sprintf("Longer filters, of up to %d taps, gained next to nothing.", longest)
	case enough < s.best.taps:
		return fmt.Sprintf("The lab tried lengths from 2 to %d, and %d taps did nearly as well as this.", longest, enough)
	case s.best.taps == longest:
		return "Shorter filters did worse, and this is the longest that the lab tried."
	}
	return fmt.Sprintf("Of the lengths from 2 to %d, shorter ones did worse and longer ones gained next to nothing.", longest)
}

// shortestNearlyAsGood returns the fewest taps with which a trial removed nearly all of d, and came close to the best.
// Where most of d is left, as a wanted signal is, a small difference in the loss may be a large one in the noise.
func (s *search) shortestNearlyAsGood() int {
	const margin, mostLeft = 1.05, 0.1
	limit := min(margin*s.trials[s.best].loss, mostLeft*s.power)
	shortest := s.best.taps
	for c, tried := range s.trials {
		if tried.loss <= limit {
			shortest = min(shortest, c.taps)
		}
	}
	return shortest
}

func (s *search) stepChoice(stepMatters string) Choice {
	tried := map[int]bool{}
	for c := range s.trials {
		if c.structure() == s.best.structure() {
			tried[c.step] = true
		}
	}
	return Choice{
		Setting: "μ = " + param.Brief(steps[s.best.step]),
		Reason:  fmt.Sprintf("The lab tried %d steps at this length. %s", len(tried), stepMatters),
	}
}

// outcome says how much of the desired signal, which has the given name, the best candidate removed.
// Less than leastShare counts as nothing.
func (s *search) outcome(desired string, leastShare float64) string {
	left := max(s.trials[s.best].MSE/s.power, negligibleError)
	switch {
	case left < 0.1:
		return fmt.Sprintf("In the best of %d trials, the error e was %.0f dB weaker than %s.", len(s.trials), -measure.Decibels(left), desired)
	case 1-left > leastShare:
		const format = "In the best of %d trials, the filter removed %s of the power of %s. The rest is in e."
		return fmt.Sprintf(format, len(s.trials), param.Percent(1-left), desired)
	}
	return fmt.Sprintf("None of %d trials removed much of %s. Check the choice of signals, or try another goal.", len(s.trials), desired)
}
