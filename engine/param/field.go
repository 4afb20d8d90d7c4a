package param

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Field is the declaration of one parameter.
type Field struct {
	Name, Label, Symbol, Help string
	// Unit is "Hz" or "cycles a sample" for a frequency, which may then be typed in hertz.
	Unit              string
	Default, Auto     string
	Range             Interval
	Options, Replaces []string
	Length            int
	Required, Live    bool
	Formula           bool
	Type              reflect.Type
	Placement
	Picture string

	index         []int
	parsedDefault any
	omitZero      bool
}

// Placement says where and how the page shows a parameter. The package's comment explains each tag.
type Placement struct {
	Block string   `json:"block,omitzero"`
	Fold  string   `json:"fold,omitzero"`
	Needs string   `json:"needs,omitzero"`
	Words []string `json:"words,omitzero"`
}

// in returns the field's value within a struct of the type that declares it.
func (f Field) in(parent reflect.Value) reflect.Value { return parent.FieldByIndex(f.index) }

// Of returns the field's value in the struct at pointer.
func (f Field) Of(pointer any) any { return f.in(reflect.ValueOf(pointer).Elem()).Interface() }

// fieldsByType caches Fields. It maps a reflect.Type to a []Field.
var fieldsByType sync.Map

// Fields lists the parameters that a struct type declares, those of embedded structs included.
func Fields(t reflect.Type) []Field {
	if cached, ok := fieldsByType.Load(t); ok {
		return cached.([]Field)
	}
	var fields []Field
	for _, structField := range reflect.VisibleFields(t) {
		name := structField.Tag.Get("json")
		if name == "" || name == "-" {
			continue
		}
		field, err := parseTags(structField)
		if err != nil {
			panic(fmt.Sprintf("param: tags of %s: %v", structField.Name, err))
		}
		fields = append(fields, field)
	}
	fieldsByType.Store(t, fields)
	return fields
}

func parseTags(structField reflect.StructField) (Field, error) {
	tag := structField.Tag
	wordsOf := func(key string) []string { return slices.Collect(strings.FieldsSeq(tag.Get(key))) }
	name, omitZero := strings.CutSuffix(tag.Get("json"), ",omitzero")
	field := Field{
		Name:     name,
		Label:    tag.Get("label"),
		Symbol:   tag.Get("symbol"),
		Unit:     tag.Get("unit"),
		Help:     tag.Get("help"),
		Default:  tag.Get("default"),
		Auto:     tag.Get("auto"),
		Range:    widestRange,
		Options:  wordsOf("options"),
		Replaces: wordsOf("replaces"),
		Required: slices.Contains(wordsOf("is"), "required"),
		Live:     slices.Contains(wordsOf("is"), "live"),
		Formula:  slices.Contains(wordsOf("is"), "formula"),
		Type:     structField.Type,
		index:    structField.Index,
		omitZero: omitZero,
		Picture:  tag.Get("picture"),
	}
	field.Placement = Placement{Block: tag.Get("block"), Fold: tag.Get("fold"), Needs: tag.Get("needs")}
	if text, ok := tag.Lookup("words"); ok {
		field.Words = strings.Split(text, "|")
	}
	var err error
	if text, ok := tag.Lookup("range"); ok {
		field.Range, err = parseInterval(text)
		if err != nil {
			return field, err
		}
	}
	if text, ok := tag.Lookup("length"); ok {
		field.Length, err = strconv.Atoi(text)
		if err != nil {
			return field, err
		}
	}
	if field.Default != "" {
		err = json.Unmarshal([]byte(field.Default), &field.parsedDefault)
	}
	return field, err
}

// fieldNamed finds a parameter of a struct type by its name in JSON.
func fieldNamed(t reflect.Type, name string) (Field, bool) {
	for _, field := range Fields(t) {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

func fieldNames(t reflect.Type) []string {
	var names []string
	for _, field := range Fields(t) {
		names = append(names, field.Name)
	}
	return names
}

// isAbsent reports whether a field that can be left out was left out.
func isAbsent(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice:
		return v.IsNil()
	case reflect.Struct:
		return v.Type() == listType && v.IsZero()
	}
	return false
}

// isZero prefers the value's own IsZero method, as encoding/json does.
func isZero(v reflect.Value) bool {
	if value, ok := v.Interface().(interface{ IsZero() bool }); ok {
		return value.IsZero()
	}
	return v.IsZero()
}
