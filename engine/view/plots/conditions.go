package plots

import (
	"slices"

	"adaptlab/engine"
)

// These conditions decide which plots suit a subject.

func isQuadratic(s *Subject) bool    { return s.problem.Landscape == nil }
func hasTwoWeights(s *Subject) bool  { return s.Plan.Size() > 1 }
func hasEigenvalues(s *Subject) bool { return s.problem.Eigenvalues != nil && s.problem.Trace > 0 }
func hasSignals(s *Subject) bool     { return s.Sampled >= 0 }
func hasEnsemble(s *Subject) bool    { return hasSignals(s) && s.Plan.Runs > 1 }
func hasChannel(s *Subject) bool     { return s.model.Channel != nil }
func hasSymbols(s *Subject) bool     { return hasSignals(s) && s.model.Symbols != "" }
func hasArray(s *Subject) bool       { return s.model.Array != nil }
func hasSweep(s *Subject) bool       { return s.Plan.Sweep != nil }
func hasDelayLine(s *Subject) bool   { return s.model.OnDelayLine() || s.model.Plant != nil }

func hasModes(s *Subject) bool {
	lacksModes := func(stage engine.Stage) bool { return !stage.Model.Problem.HasModes() }
	return s.problem.Trace > 0 && !slices.ContainsFunc(s.Plan.Stages, lacksModes)
}

func hasFixedP(s *Subject) bool { return hasModes(s) && !s.plantMoves() }

const fewestSamplesInSpectrum = 64

func hasSpectra(s *Subject) bool {
	return hasSignals(s) && (hasDelayLine(s) || s.Plan.Shape.Inputs > 1) && s.Plan.Samples >= fewestSamplesInSpectrum
}

func hasCancelling(s *Subject) bool {
	return hasSpectra(s) && (s.model.Cleaned == "e" || s.model.Plant != nil)
}

// HasSpectra reports whether the first run has signals in time, and enough of them to analyse.
func (s *Subject) HasSpectra() bool { return hasSpectra(s) }
