package lanes

import "math"

// Levels returns the law of count evenly spaced values, which are equally likely.
func Levels(count int) Law {
	spacing := math.Sqrt(12 / float64(count*count-1))
	middle := float64(count-1) / 2
	return func(dst []float64, words []uint32, scale float64) {
		step := spacing * scale
		for i, word := range words[:len(dst)] {
			level := int64(word) * int64(count) >> 32
			dst[i] = (float64(level) - middle) * step
		}
	}
}
