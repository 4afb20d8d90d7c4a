package numbers

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine/rule"
)

// This file reads what only some boxes take: names such as lmax, and frequencies in hertz.

var (
	word = regexp.MustCompile(`\b[A-Za-z]\w*`)
	// otherSpellings finds the ways in which books and programs write some of the names.
	otherSpellings = map[string]*regexp.Regexp{
		"lmax": regexp.MustCompile(`(λ|\blambda|\bl)_?max\b`),
		"lmin": regexp.MustCompile(`(λ|\blambda|\bl)_?min\b`),
		"trR":  regexp.MustCompile(`\btr(ace)? *(\( *R *\)|R\b)`),
		"mums": regexp.MustCompile(`(μ|µ|\bmu)_?ms\b`),
	}

	hertzUnit     = regexp.MustCompile(`(?i) *(k?)Hz\b`)
	hertzAtTheEnd = regexp.MustCompile(`(?i)Hz *\]?$`)
)

// withNamesReplaced puts the value of each name in its place.
func withNamesReplaced(text string, names map[string]float64) (string, error) {
	for name, spellings := range otherSpellings {
		text = spellings.ReplaceAllString(text, name)
	}
	var err error
	text = word.ReplaceAllStringFunc(text, func(name string) string {
		if value, ok := names[name]; ok {
			return "(" + strconv.FormatFloat(value, 'g', -1, 64) + ")"
		}
		if otherSpellings[name] != nil {
			err = fmt.Errorf("the lab does not know %s here, so type a number", name)
		}
		return name
	})
	return text, err
}

// withoutHertz takes the units out of a text, and returns what its value must then be divided by.
// One unit at the end applies to every entry, as in "300 3400 Hz". Otherwise each applies to the number before it.
func withoutHertz(text string, rate *float64) (rest string, divisor float64, err error) {
	units := hertzUnit.FindAllString(text, -1)
	switch {
	case units == nil:
		return text, 1, nil
	case rate == nil:
		return "", 0, errors.New("this box is not for a frequency, so it takes no hertz")
	case *rate <= 0:
		return "", 0, errors.New("hertz need a sample rate, so give that first, under Run")
	}
	perCycle := func(unit string) float64 {
		if strings.ContainsAny(unit, "kK") {
			return *rate / 1000
		}
		return *rate
	}
	if len(units) == 1 && hertzAtTheEnd.MatchString(text) {
		return hertzUnit.ReplaceAllString(text, ""), perCycle(units[0]), nil
	}
	divided := func(unit string) string { return "/(" + strconv.FormatFloat(perCycle(unit), 'g', -1, 64) + ")" }
	return hertzUnit.ReplaceAllStringFunc(text, divided), 1, nil
}

func dividedBy(m rule.Matrix, divisor float64) rule.Matrix {
	m.Entries.Re, m.Entries.Im = slices.Clone(m.Entries.Re), slices.Clone(m.Entries.Im)
	for _, part := range [][]float64{m.Entries.Re, m.Entries.Im} {
		for i := range part {
			part[i] /= divisor
		}
	}
	return m
}
