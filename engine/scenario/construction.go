package scenario

import (
	"fmt"

	"adaptlab/engine/signal"
)

// Construction says how a model's signals are made, for a program that makes them with random numbers
// of its own. It leaves out the drift, which the model's problem states. Given samples have the zero value.
type Construction struct {
	// Sources are independent of each other. Each stage of an experiment has the same ones, in the same order.
	Sources []Source
	// Lines holds the input of each delay line. They share the taps evenly.
	Lines [][]Term
	// Desired is d, or with Vectors what is added to w₀ᴴx.
	Desired []Term

	// Vectors, if set, is the law of the entries of z in x = Az, where AAᴴ = R. Each instant has a fresh z.
	Vectors string
	// Snapshots, if set, add up to x and d.
	Snapshots []Draws
}

// Source is a random signal.
type Source struct {
	Name    string
	Process *signal.Process
	// If Preamble is set, it takes the place of Process before the instant PreambleEnd.
	Preamble    *signal.Process
	PreambleEnd int
}

// Term is a source after a delay and the filter Taps(z)/(1 + Feedback[0]z⁻¹ + …).
type Term struct {
	Source         string
	Delay          int
	Taps, Feedback []complex128
	// Formula, if it is set, gives the taps as text in n.
	Formula string
}

// Draws are independent circular numbers of unit power, which are fresh at each instant.
type Draws struct {
	Name, Law string
	// Gains has a row for each draw, with its gain into each entry of x and then into d.
	Gains [][]complex128
}

// Construction returns that of the model.
func (m *Model) Construction() Construction {
	switch r := m.recipe.(type) {
	case mix:
		return r.construction()
	case stack:
		return r.construction()
	case *vectors:
		return r.construction()
	case *snapshots:
		return r.construction()
	}
	return Construction{}
}

func (m mix) construction() (c Construction) {
	var input []Term
	for i, b := range m {
		name := m.nameOf(i)
		c.Sources = append(c.Sources, Source{Name: name, Process: b.process, Preamble: b.preamble, PreambleEnd: b.preambleEnd})
		input = appendTerm(input, name, b.x)
		c.Desired = appendTerm(c.Desired, name, b.d)
	}
	c.Lines = [][]Term{input}
	return c
}

// nameOf returns a name that no other source of the scenario has.
func (m mix) nameOf(index int) string {
	b := m[index]
	switch {
	case b.sends:
		return "symbols"
	case b.stream == inputStream && index == 0:
		return "input"
	case b.stream == inputStream:
		return "tones"
	case b.stream == residualStream:
		return "residual"
	case b.stream >= firstReferenceStream:
		return fmt.Sprint("noise", b.stream-firstReferenceStream+1)
	case b.keep:
		return "signal"
	}
	return "noise"
}

func appendTerm(terms []Term, source string, p path) []Term {
	if !p.exists() {
		return terms
	}
	term := Term{Source: source, Delay: p.delay, Taps: p.taps, Feedback: p.feedback}
	if p.moving != nil {
		term.Formula = p.moving.formula
	}
	return append(terms, term)
}

// construction lists once each source that the inputs share.
func (s stack) construction() (c Construction) {
	listed := map[string]bool{}
	for _, input := range s {
		branches, isGenerated := input.recipe.(mix)
		if !isGenerated {
			return Construction{}
		}
		// The first branch is silent. It only sets the instant at which the lab starts its draws.
		own := branches[1:].construction()
		for _, source := range own.Sources {
			if !listed[source.Name] {
				c.Sources = append(c.Sources, source)
			}
			listed[source.Name] = true
		}
		c.Lines = append(c.Lines, own.Lines...)
		c.Desired = append(c.Desired, own.Desired...)
	}
	return c
}

func (v *vectors) construction() Construction {
	residual := &signal.Process{Law: "gaussian", Drive: v.residualPower}
	added := mix{{stream: residualStream, process: residual, d: direct}}
	if v.noise != nil {
		added = append(added, branch{stream: noiseStream, process: v.noise, d: direct})
	}
	c := added.construction()
	c.Lines = nil
	c.Vectors = v.law
	return c
}

func (s *snapshots) construction() Construction {
	gains := make([][]complex128, len(s.gains[0])/2)
	for draw := range gains {
		for row := 0; row < len(s.gains); row += 2 {
			gains[draw] = append(gains[draw], complex(s.gains[row][2*draw], s.gains[row+1][2*draw]))
		}
	}
	elements := s.noiseDraws / 2
	return Construction{Snapshots: []Draws{
		{Name: "noise", Law: s.law, Gains: gains[:elements]},
		{Name: "waves", Law: "gaussian", Gains: gains[elements:]},
	}}
}
