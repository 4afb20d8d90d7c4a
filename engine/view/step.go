package view

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/view/chart"
)

// Step is one instant of playback: marks to draw over a frame's charts, and the update in numbers.
type Step struct {
	Type string `json:"type" ts:"'step'"`
	// Seq is the number of the transport command being obeyed.
	Seq     int          `json:"seq"`
	N       int          `json:"n"`
	Playing bool         `json:"playing"`
	Plots   []chart.Plot `json:"plots"`
	// Worked is the focused filter's update, and Sample the d, y and e behind it.
	Worked []Piece `json:"worked,omitzero"`
	Sample []Piece `json:"sample,omitzero"`
	// Variables are those of the focused filter's rule after that update. Only a paused step has them.
	Variables []Piece `json:"variables,omitzero"`
}

// Piece is one term of an equation with its value, and the operator before it.
type Piece struct {
	Before string `json:"before"`
	Symbol string `json:"symbol"`
	Value  string `json:"value"`
}

// Encode returns the step as a message.
func (s *Step) Encode() ([]byte, error) { return chart.Encode(s, s.Plots...) }

// DrawStep returns what playback shows of an instant.
func (s *Scene) DrawStep(instant engine.Instant) *Step {
	step := &Step{Type: "step", N: instant.N, Plots: s.subject.DrawLive(s.panels, instant)}
	f := instant.Filters[s.subject.Focus]
	if f.Next == nil {
		return step
	}
	step.Worked = s.updatePieces(f)
	if decision, e := f.Decision(); decision != nil {
		step.Sample = errorPieces("decision", decision, e)
	} else if f.E != nil {
		step.Sample = errorPieces("d(n)", instant.D, f.E)
	}
	return step
}

// errorPieces writes e = d − y, with the given name for d.
func errorPieces(name string, d, e []float64) []Piece {
	return []Piece{
		{Symbol: "e(n)", Value: numberText(e)},
		{Before: "=", Symbol: name, Value: numberText(d)},
		{Before: "−", Symbol: "y(n)", Value: numberText(difference(d, e))},
	}
}

// updatePieces writes w(n+1) = … with the terms of the filter's rule, or else as w(n) + Δw.
func (s *Scene) updatePieces(f engine.FilterInstant) []Piece {
	pieces := []Piece{{Symbol: "w(n+1)", Value: s.vectorText(f.Next)}}
	terms := f.Terms()
	if terms == nil {
		return append(pieces,
			Piece{Before: "=", Symbol: "w(n)", Value: s.vectorText(f.W)},
			Piece{Before: "+", Symbol: "Δw", Value: s.vectorText(difference(f.Next, f.W))},
		)
	}
	for _, term := range terms {
		pieces = append(pieces, Piece{Before: term.Operator, Symbol: term.Symbol, Value: s.termText(term)})
	}
	return pieces
}

func (s *Scene) termText(term rule.Term) string {
	values := term.Value.Values()
	isWeights := term.Symbol == "w(n)"
	switch {
	case len(values) > 1 || isWeights:
		return s.vectorText(param.Interleave(values, s.Plan.Components))
	case imag(values[0]) == 0:
		return numberText(term.Value.Re)
	}
	return numberText(param.Interleave(values, 2))
}

func difference(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }

// numberText writes a real number, or a real and an imaginary part.
func numberText(parts []float64) string {
	re := param.Brief(parts[0])
	if len(parts) != 2 {
		return re
	}
	im := param.Brief(parts[1])
	if !strings.HasPrefix(im, "−") {
		im = "+" + im
	}
	return re + im + "j"
}

// vectorText writes a vector of up to three real numbers whole. Of a longer one it writes the first two.
func (s *Scene) vectorText(values []float64) string {
	isLong := len(values) > 3
	if isLong {
		values = values[:2]
	}
	var entries []string
	for entry := range slices.Chunk(values, s.Plan.Components) {
		entries = append(entries, numberText(entry))
	}
	if isLong {
		entries = append(entries, "…")
	}
	return "[" + strings.Join(entries, ", ") + "]"
}
