package summary

import (
	"adaptlab/engine"
	"adaptlab/engine/param"
)

// snr returns one of the ratios of a filter, as measured and by theory.
func snr(f *engine.FilterResult, ratio func(*engine.SNR) param.Number) Value {
	value := Value{Measured: unknown, Error: unknown, Predicted: unknown}
	if f.SNR != nil {
		value.Measured = float64(ratio(f.SNR))
		value.Error = float64(f.SNR.Error)
	}
	if f.Theory != nil && f.Theory.SNR != nil {
		value.Predicted = float64(ratio(f.Theory.SNR))
	}
	return value
}

func snrIn(r *engine.Result, filter int) Value {
	value := snr(&r.Filters[filter], func(s *engine.SNR) param.Number { return s.In })
	value.Error = unknown
	return value
}

func snrOut(r *engine.Result, filter int) Value {
	return snr(&r.Filters[filter], func(s *engine.SNR) param.Number { return s.Out })
}

func snrGain(r *engine.Result, filter int) Value {
	return snr(&r.Filters[filter], func(s *engine.SNR) param.Number { return s.Gain })
}
