package scenario

import (
	"fmt"
	"math/cmplx"

	"adaptlab/engine/param"
	"adaptlab/engine/signal"
	"adaptlab/engine/theory"
)

// stack is the recipe for several inputs. Each has a delay line with an equal share of the taps, and
// the regressor is those lines one after another. The first also gives d. Only their recipes and
// Cleaned are set.
type stack []*Model

// checkSharedTaps rejects a number of taps that the inputs cannot share evenly.
func checkSharedTaps(field string, taps, inputs int) error {
	if taps%inputs == 0 {
		return nil
	}
	const format = "must share the taps evenly, but %d taps do not divide among %d inputs; use %s taps"
	above := (taps/inputs + 1) * inputs
	choices := fmt.Sprint(above)
	if above > inputs {
		choices = fmt.Sprintf("%d or %d", above-inputs, above)
	}
	return param.Predicatef(field, format, taps, inputs, choices)
}

// forEachOf returns the setting of one of several inputs.
func (in Setting) forEachOf(inputs int) Setting {
	in.Taps /= inputs
	return in
}

// newRenderer implements recipe.
func (s stack) newRenderer(span *signal.Span, stages []*Model) renderer {
	lines := make([]*signal.Span, len(s))
	renderers := make([]renderer, len(s))
	for i := range s {
		versions := make([]*Model, len(stages))
		for k, stage := range stages {
			versions[k] = stage.recipe.(stack)[i]
		}
		lines[i] = signal.NewSpan(span.Block, span.Taps/len(s))
		renderers[i] = s[i].recipe.newRenderer(lines[i], versions)
	}
	span.Stride = span.Taps * span.Row()
	span.D = lines[0].D
	span.Keep = lines[0].Keep
	for component := range span.Components {
		span.X[component] = span.Arena.Floats(span.Chunk * span.Stride)
	}
	share := span.Stride / len(s)
	return func(m *Model, at signal.Stretch) {
		for i, line := range lines {
			line.Start = span.Start
			renderers[i](m.recipe.(stack)[i], at)
			for component := range span.Components {
				for n := at.From; n < at.To; n++ {
					copy(span.Regressor(n, component)[i*share:][:share], line.Regressor(n, component))
				}
			}
		}
	}
}

// addStackCost adds what it takes to write out a whole regressor at each instant.
func addStackCost(cost *Cost, in Setting) {
	values := in.size() * float64(in.Components)
	cost.Sample += 2 * values
	cost.PerRow += values
}

// stackedMatrix returns the R of several inputs. For inputs i and j, lagged(i, j)[k] is E[xᵢ(n−k) xⱼ*(n)].
// Moving both taps one sample back takes lost(i, a, j, b) off the entry, where a and b are the new lags.
func stackedMatrix(in Setting, inputs int, lagged func(i, j int) []complex128, lost func(i, a, j, b int) complex128) theory.Matrix {
	taps := in.Taps / inputs
	// diagonals[i][j][taps−1+a−b] is the latest entry on that diagonal of the block of inputs i and j.
	diagonals := make([][][]complex128, inputs)
	for i := range diagonals {
		diagonals[i] = make([][]complex128, inputs)
		for j := i; j < inputs; j++ {
			diagonals[i][j] = append(make([]complex128, taps-1), lagged(i, j)...)
			for k, entry := range lagged(j, i)[1:] {
				diagonals[i][j][taps-2-k] = cmplx.Conj(entry)
			}
		}
	}
	return theory.Hermitian(in.Taps, in.Components, func(row, column int) complex128 {
		i, a, j, b := row/taps, row%taps, column/taps, column%taps
		entry := &diagonals[i][j][taps-1+a-b]
		if a > 0 && b > 0 {
			*entry -= lost(i, a, j, b)
		}
		return *entry
	})
}
