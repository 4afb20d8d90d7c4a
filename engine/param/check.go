package param

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Check tests a struct, and all within it, against its declared ranges, lengths and options.
func Check(value any) error {
	return Label(check(reflect.ValueOf(value), Field{}), value, nil)
}

func check(v reflect.Value, f Field) error {
	switch v.Kind() {
	case reflect.Pointer:
		return check(v.Elem(), f)
	case reflect.Interface:
		// An interface that is not a union holds any JSON value, which has no declaration.
		if unions[v.Type()] != nil {
			return check(v.Elem(), f)
		}
	case reflect.Struct:
		if v.Type() == listType {
			return checkList(v.Interface().(List), f)
		}
		return checkStruct(v)
	case reflect.Map:
		return checkNamed(v.Interface().(Named), f)
	case reflect.Slice:
		return checkSlice(v, f)
	case reflect.Int:
		return checkNumber(float64(v.Int()), f)
	case reflect.Float64:
		return checkNumber(v.Float(), f)
	case reflect.String:
		return checkOption(v.String(), f)
	}
	return nil
}

func checkStruct(v reflect.Value) error {
	// A struct that was written as a bare number is reported as one.
	if shorthand, ok := v.Interface().(Shorthand); ok {
		name, number := shorthand.Short()
		if number != nil {
			field, _ := fieldNamed(v.Type(), name)
			return checkNumber(*number, field)
		}
	}
	for _, field := range Fields(v.Type()) {
		value := field.in(v)
		if field.Required && isEmpty(value) {
			return &Error{Path: field.Name, Reason: "is required. " + field.Help, Predicate: "must be given"}
		}
		if err := check(value, field); err != nil {
			return Within(field.Name, err)
		}
	}
	return nil
}

func isEmpty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.String {
		return v.Len() == 0
	}
	return isAbsent(v)
}

func checkSlice(v reflect.Value, f Field) error {
	if err := checkLength(v.Len(), f); err != nil {
		return err
	}
	for i := range v.Len() {
		entry := v.Index(i)
		if entry.Kind() == reflect.Interface && entry.IsNil() {
			return Predicatef(strconv.Itoa(i), "is missing")
		}
		if err := check(entry, f); err != nil {
			return Within(strconv.Itoa(i), err)
		}
	}
	return nil
}

func checkList(l List, f Field) error {
	switch {
	case l.Formula != "" && f.Formula:
		return nil
	case l.Formula != "":
		return wrongType(l.Formula, "a list of numbers")
	}
	if !l.IsZero() && l.Len() == 0 {
		return &Error{Reason: "[] is empty; it needs at least one number", Predicate: "must have at least one number"}
	}
	if l.Complex() && len(l.Im) != len(l.Re) {
		return Predicatef("", "has %d real parts but %d imaginary parts", len(l.Re), len(l.Im))
	}
	// A recording's samples were checked against the widest range when it was read, and may be millions.
	if l.Clip != nil && f.Range == widestRange {
		return checkLength(l.Len(), f)
	}
	for _, part := range [][]float64{l.Re, l.Im} {
		for i, value := range part {
			if !f.Range.contains(value) {
				return Within(strconv.Itoa(i), checkNumber(value, f))
			}
		}
	}
	return checkLength(l.Len(), f)
}

func checkLength(n int, f Field) error {
	if f.Length == 0 || n <= f.Length {
		return nil
	}
	return &Error{
		Reason:    fmt.Sprintf("has %d entries; at most %d are allowed", n, f.Length),
		Predicate: fmt.Sprintf("can have at most %d entries, not %d", f.Length, n),
	}
}

func checkNumber(value float64, f Field) error {
	if f.Range.contains(value) {
		return nil
	}
	verdict := "is out of range"
	if value < 0 && f.Range.Min >= 0 {
		verdict = "is negative"
	}
	return &Error{
		Reason:    fmt.Sprintf("%s %s; it must be %v", Format(value), verdict, f.Range),
		Predicate: f.Range.requirement(value),
	}
}

func checkOption(word string, f Field) error {
	if len(f.Options) == 0 || slices.Contains(f.Options, word) {
		return nil
	}
	return &Error{
		Reason:    Quote(word) + " is unknown" + listChoices(word, f.Options),
		Predicate: "must be one of " + strings.Join(f.Options, ", "),
	}
}
