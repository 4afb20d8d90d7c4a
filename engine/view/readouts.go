package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/measure"
	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/view/readout"
)

// Fact is one number about the Wiener problem.
type Fact struct {
	Symbol string `json:"symbol"`
	Value  string `json:"value"`
	// Help is empty for a symbol that the page explains wherever it is written.
	Help string `json:"help,omitzero"`
}

// FilterInfo describes one filter, and gives its row of the table.
type FilterInfo struct {
	Name     string `json:"name"`
	Style    string `json:"style"`
	Equation string `json:"equation"`
	// Rule is a typed rule with the same numbers, to start editing from. Steepest descent and typed rules have none.
	Rule *filter.TypedRule `json:"rule,omitzero" ts:"Omit<TypedRule, 'algorithm'>"`
	// Caption names it with all of its settings.
	Caption string `json:"caption"`
	// Setting states how it differs from other filters of its kind.
	Setting string `json:"setting,omitzero"`
	// Step is μ at the start, or null for a filter that has none in use.
	Step param.Number `json:"step"`
	// Normalised marks a step that is stable up to 2, whatever the data's level.
	Normalised bool `json:"normalised"`
	// Limits are its own, if the three usual ones are not about it.
	Limits  []readout.Limit `json:"limits,omitzero"`
	Readout readout.Readout `json:"readout"`
}

// facts describes the problem that is in force in the steady-state window.
func (s *Scene) facts() []Fact {
	problem := s.Plan.Problem()
	if problem.Landscape != nil {
		return []Fact{}
	}
	largest, least := readout.EigenvalueRange(problem)
	facts := []Fact{
		{Symbol: "λmax", Value: readout.Brief(largest)},
		{Symbol: "λmin", Value: readout.Brief(least)},
		{Symbol: "tr R", Value: readout.Brief(problem.Trace)},
		{Symbol: "Jmin", Value: readout.Brief(problem.Jmin)},
	}
	return append(facts, s.leakFacts()...)
}

// leakFacts describes a signal that leaks into the reference of a canceller.
func (s *Scene) leakFacts() []Fact {
	separation := s.model.Separation
	if separation == nil || !separation.KeptReachesX || s.model.Cleaned != "e" {
		return nil
	}
	inDecibels := func(p scenario.Powers) string { return readout.Decibels(measure.Decibels(p.Signal/p.Noise)) + " dB" }
	atOptimum, _ := separation.InOutput(s.Plan.Problem().Optimum)
	return []Fact{
		{Symbol: "SNR(x)", Value: inDecibels(separation.InX()), Help: "The power of the signal over that of the noise, in the first reference"},
		{Symbol: "SNR(w₀)", Value: inDecibels(atOptimum), Help: "The SNR of e, with the Wiener solution"},
	}
}

// factsScope says when the facts hold, if that is not always.
func (s *Scene) factsScope() string {
	var parts []string
	if label := s.subject.OwnCaseLabel(); label != "" {
		parts = append(parts, "with "+label)
	}
	from, to := s.Plan.LastChange(), s.nextChange(s.Plan.WindowTo-1)
	switch {
	case from > 0 && to > 0:
		parts = append(parts, fmt.Sprintf("from n = %d to %d", from, to))
	case from > 0:
		parts = append(parts, fmt.Sprintf("from n = %d on", from))
	case to > 0:
		parts = append(parts, fmt.Sprintf("until n = %d", to))
	}
	return strings.Join(parts, ", ")
}

// nextChange returns the first instant after n at which an event changes the problem, or 0.
func (s *Scene) nextChange(n int) int {
	stages := s.Plan.Stages[s.Plan.StageAt(n):]
	for _, stage := range stages {
		if stage.Model != stages[0].Model {
			return stage.From
		}
	}
	return 0
}

func (s *Scene) filterInfo(result *engine.Result, i int) FilterInfo {
	description, first := s.Plan.Descriptions[i], s.Plan.Stages[0]
	algorithm, problem := first.Filters[i], first.Model.Problem
	info := FilterInfo{
		Name:       s.Plan.Names[i],
		Style:      s.subject.Styles[i],
		Equation:   description.Equation,
		Caption:    s.Plan.FilterCaption(i),
		Setting:    s.distinctSettings(i),
		Step:       param.Number(math.NaN()),
		Normalised: description.Normalised,
		Readout:    readout.Of(result, i),
	}
	if mu, ok := filter.StepOf(algorithm); ok {
		info.Step = param.Number(mu)
	}
	if !description.Deterministic && !description.Unknown {
		info.Rule = s.Plan.AsTypedRules(i)[0]
	}
	if !description.Classic {
		info.Limits = readout.OwnLimits(algorithm, problem)
	}
	if follower, ok := algorithm.(filter.LandscapeFollower); ok && problem.Landscape != nil {
		info.Equation = follower.LandscapeEquation(problem.Landscape.Ascend())
	}
	return info
}

// distinctSettings lists the numbers in which a filter differs from another of its kind.
func (s *Scene) distinctSettings(i int) string {
	filters := s.Plan.Stages[0].Filters
	kind := filter.Catalogue.Of(filters[i])
	var settings []string
	for _, field := range param.Fields(kind.Type()) {
		value, isNumber := param.Get(filters[i], field.Name)
		differs := func(other filter.Algorithm) bool {
			theirs, _ := param.Get(other, field.Name)
			return filter.Catalogue.Of(other).Name == kind.Name && theirs != value
		}
		if isNumber && filter.UsesField(filters[i], field.Name) && slices.ContainsFunc(filters, differs) {
			settings = append(settings, field.Symbol+" = "+param.Brief(value))
		}
	}
	return strings.Join(settings, ", ")
}
