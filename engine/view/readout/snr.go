package readout

import (
	"math"
	"strconv"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// Decibels writes a level to a tenth of a decibel, without the unit.
func Decibels(level float64) string {
	if !param.Finite(level) {
		return Brief(level)
	}
	rounded := math.Round(10*level)/10 + 0 // Adding 0 turns −0 into 0.
	return strings.Replace(strconv.FormatFloat(rounded, 'f', 1, 64), "-", "−", 1)
}

// snrExtras returns the ratios of signal to noise, if the scenario knows its clean signal.
func snrExtras(result *engine.Result, i int) []Extra {
	f := &result.Filters[i]
	if f.SNR == nil {
		return nil
	}
	pair := func(ratio func(*engine.SNR) param.Number) Pair {
		p := Pair{Predicted: Unknown, Measured: Decibels(float64(ratio(f.SNR)))}
		if f.Theory != nil && f.Theory.SNR != nil && !isFalselyInfinite(f) {
			p.Predicted = Decibels(float64(ratio(f.Theory.SNR)))
		}
		return p
	}
	return []Extra{
		{
			Title: "SNR in, dB", Help: "The power of the clean signal over that of the noise, in d",
			Value: pair(func(s *engine.SNR) param.Number { return s.In }),
		},
		{
			Title: "SNR out, dB", Value: pair(func(s *engine.SNR) param.Number { return s.Out }),
			Help: "The same in the cleaned output. Where the filter acts on the signal too, its final mean weights say how much is left",
		},
		{
			Title: "SNR gain, dB", Help: "SNR out less SNR in. With no signal, it is how far the noise falls",
			Value: pair(func(s *engine.SNR) param.Number { return s.Gain }),
		},
	}
}
