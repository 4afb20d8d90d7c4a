package param

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
)

// A list with more entries than this is counted, and not written out.
const longestWrittenList = 6

// Words states a declared struct's settings on one line, for a caption. It leaves out those that
// are switched off, and counts a long list rather than giving it.
func Words(value any) string { return words(reflect.ValueOf(value)) }

func words(v reflect.Value) string {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case !v.IsValid():
		return ""
	case v.Type() == listType:
		return listWords(v.Interface().(List))
	case v.Kind() == reflect.Slice:
		return sliceWords(v)
	case v.Kind() == reflect.Struct:
		return structWords(v)
	case v.CanFloat():
		return fmt.Sprintf("%.6g", v.Float())
	case v.Kind() == reflect.Map:
		return printable(Quote(v.Interface()))
	}
	return printable(fmt.Sprint(v.Interface()))
}

// nestedWords puts a struct that is part of something else in brackets.
func nestedWords(v reflect.Value) string {
	if v.Kind() == reflect.Struct && v.Type() != listType {
		return "(" + words(v) + ")"
	}
	return words(v)
}

func sliceWords(v reflect.Value) string {
	if v.Len() > longestWrittenList {
		return fmt.Sprintf("(%d of them)", v.Len())
	}
	entries := make([]string, v.Len())
	for i := range entries {
		entries[i] = nestedWords(v.Index(i))
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

func structWords(v reflect.Value) string {
	var settings []string
	for _, field := range Fields(v.Type()) {
		value := field.in(v)
		content := reflect.Indirect(value)
		switch {
		case isSwitchedOff(value, field):
		case content.Kind() == reflect.Bool && content.Bool():
			settings = append(settings, field.Name)
		case field.Symbol != "" && content.CanFloat():
			settings = append(settings, field.Symbol+" = "+nestedWords(value))
		default:
			settings = append(settings, field.Name+" "+nestedWords(value))
		}
	}
	return strings.Join(settings, ", ")
}

// isSwitchedOff reports whether a setting is zero, a count at its default of 1, or a default option.
func isSwitchedOff(value reflect.Value, field Field) bool {
	switch {
	case isZero(value):
		return true
	case value.CanInt():
		return field.Default == "1" && value.Int() == 1
	case value.Kind() == reflect.String:
		return field.Default == Quote(value.String())
	}
	return false
}

func listWords(l List) string {
	switch {
	case l.Formula != "":
		return printable(l.Formula)
	case l.Clip != nil && l.Clip.Name != nil:
		return printable(Quote(*l.Clip.Name))
	case l.Clip != nil:
		return printable(Quote(l.Clip.Recording))
	case l.Len() > longestWrittenList:
		return fmt.Sprintf("(%d values)", l.Len())
	}
	entries := make([]string, l.Len())
	for i := range entries {
		entries[i] = fmt.Sprintf("%.4g", l.Re[i])
		if l.Complex() {
			entries[i] += fmt.Sprintf("%+.4gj", l.Im[i])
		}
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

// printable replaces line breaks and other control characters, to keep a user's text on its line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
