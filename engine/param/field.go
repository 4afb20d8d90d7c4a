// Package param declares parameters. A parameter is a struct field, and its tags say the rest:
//
//	json     its name in an experiment
//	label    its name on the page; symbol is its letter
//	help     one sentence for the manual and the tooltip
//	range    allowed values, as an interval: "[0,1)"
//	options  allowed words, separated by spaces
//	length   the greatest length of a list
//	default  its value when left out, in JSON
//	auto     instead of default: how the value is derived when left out (the field is then nil)
//	replaces other fields that set the same thing, and that Set therefore clears
//	is       flags: required; live, if an event may change it
//
// Decoding, validation, the page's controls and the reference tables all derive from these.
package param

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Field is the declaration of one parameter.
type Field struct {
	Name, Label, Symbol, Help string
	Default, Auto             string
	Range                     Interval
	Options, Replaces         []string
	Length                    int
	Required, Live            bool
	Type                      reflect.Type

	index         []int
	parsedDefault any
	omitZero      bool
}

// Interval is a range of numbers, with either end open or closed.
type Interval struct {
	Min, Max         float64
	OpenMin, OpenMax bool
}

// Largest bounds every number that has no range of its own, so that no power of it that the
// engine forms can overflow.
const Largest = 1e30

func (i Interval) holds(v float64) bool {
	return (v > i.Min || v == i.Min && !i.OpenMin) && (v < i.Max || v == i.Max && !i.OpenMax)
}

func (i Interval) String() string {
	low, high := "at least ", " and at most "
	if i.OpenMin {
		low = "above "
	}
	if i.OpenMax {
		high = " and below "
	}
	if !i.OpenMin && !i.OpenMax {
		low, high = "from ", " to "
	}
	return low + Format(i.Min) + high + Format(i.Max)
}

// Format writes a number in full, as a user would have typed it.
func Format(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e16 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

var declarations sync.Map // reflect.Type → []Field

// Fields lists the parameters that a struct type declares, those of embedded structs included.
func Fields(t reflect.Type) []Field {
	if known, ok := declarations.Load(t); ok {
		return known.([]Field)
	}
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		if name := f.Tag.Get("json"); name != "" && name != "-" {
			fields = append(fields, declare(name, f))
		}
	}
	declarations.Store(t, fields)
	return fields
}

func declare(name string, f reflect.StructField) Field {
	words := func(key string) []string { return slices.Collect(strings.FieldsSeq(f.Tag.Get(key))) }
	flags := words("is")
	field := Field{
		Name: name, Label: f.Tag.Get("label"), Symbol: f.Tag.Get("symbol"), Help: f.Tag.Get("help"),
		Default: f.Tag.Get("default"), Auto: f.Tag.Get("auto"), Options: words("options"),
		Range:    Interval{Min: -Largest, Max: Largest},
		Replaces: words("replaces"),
		Required: slices.Contains(flags, "required"), Live: slices.Contains(flags, "live"),
		Type: f.Type, index: f.Index,
	}
	field.Name, field.omitZero = strings.CutSuffix(name, ",omitzero")
	var err error
	if text := f.Tag.Get("range"); text != "" {
		field.Range.OpenMin, field.Range.OpenMax = text[0] == '(', text[len(text)-1] == ')'
		_, err = fmt.Sscanf(text[1:len(text)-1], "%g,%g", &field.Range.Min, &field.Range.Max)
	}
	if text := f.Tag.Get("length"); text != "" && err == nil {
		field.Length, err = strconv.Atoi(text)
	}
	if field.Default != "" && err == nil {
		err = json.Unmarshal([]byte(field.Default), &field.parsedDefault)
	}
	if err != nil {
		panic(fmt.Sprintf("param: tags of %s: %v", f.Name, err))
	}
	return field
}

func names(fields []Field) []string {
	list := make([]string, len(fields))
	for i, f := range fields {
		list[i] = f.Name
	}
	return list
}
