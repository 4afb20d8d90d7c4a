package param

import (
	"math"
	"strconv"
	"strings"
)

// Brief writes a number to three significant digits, for a sentence.
func Brief(v float64) string {
	switch {
	case math.IsNaN(v):
		return "undefined"
	case v == 0:
		return "0"
	case v < 0:
		return "−" + Brief(-v)
	case math.IsInf(v, 1):
		return "∞"
	}
	text := strconv.FormatFloat(v, 'e', 2, 64)
	mantissa, exponent, _ := strings.Cut(text, "e")
	power, _ := strconv.Atoi(exponent)         // FormatFloat wrote it
	rounded, _ := strconv.ParseFloat(text, 64) // likewise
	if power >= -4 && power < 6 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return strings.TrimRight(strings.TrimRight(mantissa, "0"), ".") + "e" + strconv.Itoa(power)
}

// Percent writes a ratio as a percentage, for a sentence.
func Percent(ratio float64) string {
	perUnit := 1.0
	for perUnit < 100 && math.Abs(100*ratio*perUnit) < 10 {
		perUnit *= 10
	}
	return Brief(math.Round(100*ratio*perUnit)/perUnit) + "%"
}
