package export

import (
	"fmt"
	"slices"

	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
)

// This file writes the sources from which a script makes its signals.

func sourceVariable(name string) string { return "s_" + name }

var levelsOfLaw = map[string]int{"4 levels": 4, "8 levels": 8, "16 levels": 16}

// draws returns independent real numbers with a law, a mean of 0 and a variance of 1.
func (w *signalWriter) draws(law, columns string) string {
	normal, uniform := w.signals.normal(columns), w.signals.uniform(columns)
	switch law {
	case "gaussian":
		return normal
	case "binary":
		return w.arithmetic("sign(%s - 0.5)", uniform)
	case "uniform":
		return w.arithmetic("sqrt(12)*(%s - 0.5)", uniform)
	case "laplace":
		return w.arithmetic("log(%[1]s./%[1]s)/sqrt(2)", uniform)
	case "impulsive":
		return w.arithmetic("(sqrt(0.1)*%s + sqrt(90)*(%[2]s < 0.01).*sign(%[2]s - 0.5))", normal, uniform)
	}
	levels := levelsOfLaw[law]
	return w.arithmetic("(2*floor(%d*%s) - %d)/sqrt(%d)", levels, uniform, levels-1, (levels*levels-1)/3)
}

// noise returns white noise of a power. In a complex experiment it is circular, unless it is to stay real.
func (w *signalWriter) noise(law string, power float64, columns string, staysReal bool) string {
	value := w.draws(law, columns)
	if w.plan.Components == 2 && !staysReal {
		value = w.arithmetic("(%[1]s + 1j*%[1]s)", value)
		power /= 2
	}
	if power == 1 {
		return value
	}
	return w.arithmetic("sqrt(%v)*%s", power, value)
}

// writeSource sets the variable of a source, unless it is silent throughout. The stages share its white
// noise and its tones' phases, so that what an event leaves alone goes on without a break.
func (w *signalWriter) writeSource(index int) {
	processIn := func(s signalStage) *signal.Process { return s.Sources[index].Process }
	tones := 0
	isSilent, isWhite, hasNoise := true, true, false
	for _, stage := range w.stages {
		p := processIn(stage)
		tones = max(tones, len(p.Tones))
		isSilent = isSilent && p.Silent()
		isWhite = isWhite && p.OnlyNoise() && p.Memory() == 0
		hasNoise = hasNoise || p.Drive > 0
	}
	if isSilent {
		return
	}
	name := w.stages[0].Sources[index].Name
	white := "v_" + name
	if isWhite {
		white = sourceVariable(name)
	}
	if hasNoise {
		w.setInStages(white, w.stagesWithPreamble(index), func(s signalStage) string {
			p := processIn(s)
			return w.noise(p.Law, p.Drive, "1", p.Real)
		})
	}
	if isWhite {
		return
	}
	if tones > 0 {
		w.add(w.signals.phases, tones)
	}
	w.set(sourceVariable(name), func(s signalStage) string {
		p := processIn(s)
		parts := w.additions(p)
		if hasNoise {
			shaped := w.throughTaps("b_"+name, p.MA, w.throughPoles("a_"+name, p.AR, white))
			parts = slices.Insert(parts, 0, shaped)
		}
		return w.total(parts)
	})
}

// stagesWithPreamble returns the stages of one source. Its preamble, if it has one, is a stage before the rest.
func (w *signalWriter) stagesWithPreamble(index int) []signalStage {
	source := w.stages[0].Sources[index]
	if source.Preamble == nil {
		return w.stages
	}
	preamble := w.stages[0]
	preamble.Sources = slices.Clone(preamble.Sources)
	preamble.Sources[index] = scenario.Source{Process: source.Preamble}
	// No event can change the symbols, so one stage serves for the rest.
	rest := w.stages[0]
	rest.from = source.PreambleEnd
	return []signalStage{preamble, rest}
}

// additions returns a process's tones, mean and impulse.
func (w *signalWriter) additions(p *signal.Process) (parts []string) {
	for k, tone := range p.Tones {
		frequency := fmt.Sprint(tone.Frequency)
		if tone.To != nil {
			frequency = w.arithmetic("(%v + %v*t/(2*N))", tone.Frequency, *tone.To-tone.Frequency)
		}
		angle := w.arithmetic("2*pi*%s.*t + %s", frequency, fmt.Sprintf(w.signals.phase, k, k+1))
		wave := w.arithmetic("cos(%s)", angle)
		if w.plan.Components == 2 {
			wave = w.arithmetic("exp(1j*(%s))", angle)
		}
		parts = append(parts, w.scaled(tone.Amplitude, wave))
	}
	if p.Mean != 0 {
		parts = append(parts, fmt.Sprintf("(%s + %v)", w.signals.zeros, p.Mean))
	}
	if p.Impulse != 0 {
		parts = append(parts, w.arithmetic("%v*(t == 0)", p.Impulse))
	}
	return parts
}
