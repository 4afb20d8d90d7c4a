package engine

import (
	"adaptlab/engine/filter"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/engine/signal"
)

// Stepper is one filter of a plan, fed a sample at a time by its caller. It does not stop at
// divergence. A deterministic filter takes one step for each sample, whatever the sample is.
type Stepper struct {
	plan      *Plan
	index     int
	algorithm filter.Algorithm
	workspace filter.Workspace
	filter    *filter.Controlled
	weights   []float64
}

// NewStepper returns the filter at its start, with its state in an arena that the caller may reuse afterwards.
func (p *Plan) NewStepper(index int, arena *lanes.Arena) *Stepper {
	oneSample := &lanes.Block{Width: 1, Components: p.Components, Chunk: 1, Arena: arena}
	span := signal.NewSpan(oneSample, p.Taps)
	span.Stride = p.Size()
	span.D = span.Rows(1)
	for component := range p.Components {
		span.X[component] = span.Rows(p.Taps)
	}
	s := &Stepper{
		plan:      p,
		index:     index,
		algorithm: param.Clone(p.Stages[0].Filters[index]),
		workspace: p.newWorkspace(span),
	}
	s.enterStage(0)
	s.filter = filter.NewControlled(s.algorithm, p.Descriptions[index], &s.workspace)
	s.clearIfDue(0)
	s.weights = s.filter.Weights()
	return s
}

func (s *Stepper) enterStage(stage int) {
	s.workspace.Stage = stage
	param.Assign(s.algorithm, s.plan.Stages[stage].Filters[s.index])
}

// clearIfDue clears the weights if an event does so at instant n.
func (s *Stepper) clearIfDue(n int) {
	if stage, ok := s.plan.clearsAt(s.index, n); ok {
		s.enterStage(stage)
		s.filter.Clear()
	}
}

// Weights returns the weights in force, until the next update. Complex values are interleaved.
func (s *Stepper) Weights() []float64 { return s.weights }

// Update adapts at instant n, to a regressor and a desired value.
func (s *Stepper) Update(n int, x []float64, d complex128) {
	stage := s.plan.StageAt(n)
	if stage != s.workspace.Stage {
		s.enterStage(stage)
	}
	span := s.workspace.Span
	span.Start = n
	copy(span.X[0], x)
	span.D[0] = real(d)
	if span.Components == 2 {
		signal.MulMinusJ(span.X[1], span.X[0], 1)
		span.D[1] = imag(d)
	}
	s.filter.Frozen = s.plan.Stages[stage].Controls[s.index].Frozen
	s.filter.Adapt(n, n+1)
	s.clearIfDue(n + 1)
	s.weights = s.filter.Weights()
}

// LastError returns e of the last update, as the filter itself found it.
func (s *Stepper) LastError() complex128 {
	if s.workspace.Components == 2 {
		return complex(s.workspace.E[0], s.workspace.E[1])
	}
	return complex(s.workspace.E[0], 0)
}
