package param

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A list with more entries than this is counted, and not written out.
const longestWrittenList = 6

// Words states a declared struct's settings on one line, for a caption. It leaves out those that
// are switched off, and counts a long list rather than giving it. If other values are given, it also
// leaves out whatever is not the same in all of them.
func Words(value any, others ...any) string {
	values := []reflect.Value{reflect.ValueOf(value)}
	for _, other := range others {
		values = append(values, reflect.ValueOf(other))
	}
	return words(values)
}

func words(values []reflect.Value) string {
	values = partsOf(values, dereferenced)
	v := values[0]
	isOtherKind := func(other reflect.Value) bool { return !other.IsValid() || other.Type() != v.Type() }
	differs := func(other reflect.Value) bool { return !reflect.DeepEqual(other.Interface(), v.Interface()) }
	switch {
	case slices.ContainsFunc(values, isOtherKind):
		return ""
	case v.Kind() == reflect.Slice:
		return sliceWords(values)
	case v.Kind() == reflect.Struct && v.Type() != listType:
		return structWords(values)
	case slices.ContainsFunc(values[1:], differs):
		return ""
	case v.Type() == listType:
		return listWords(v.Interface().(List))
	case v.CanFloat():
		return fmt.Sprintf("%.6g", v.Float())
	case v.Kind() == reflect.Map:
		return printable(Quote(v.Interface()))
	}
	return printable(fmt.Sprint(v.Interface()))
}

func dereferenced(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

func partsOf(values []reflect.Value, part func(reflect.Value) reflect.Value) []reflect.Value {
	parts := make([]reflect.Value, len(values))
	for i, v := range values {
		parts[i] = part(v)
	}
	return parts
}

// nestedWords puts a struct that is part of something else in brackets.
func nestedWords(values []reflect.Value) string {
	text := words(values)
	if v := values[0]; text != "" && v.Kind() == reflect.Struct && v.Type() != listType {
		return "(" + text + ")"
	}
	return text
}

func sliceWords(values []reflect.Value) string {
	length := values[0].Len()
	if slices.ContainsFunc(values, func(v reflect.Value) bool { return v.Len() != length }) {
		return ""
	}
	if length > longestWrittenList {
		return fmt.Sprintf("(%d of them)", length)
	}
	entries := make([]string, length)
	for i := range entries {
		entries[i] = cmp.Or(nestedWords(partsOf(values, func(v reflect.Value) reflect.Value { return v.Index(i) })), "…")
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

func structWords(values []reflect.Value) string {
	var settings []string
	for _, field := range Fields(values[0].Type()) {
		value := field.in(values[0])
		if isSwitchedOff(value, field) {
			continue
		}
		text := nestedWords(partsOf(values, field.in))
		if i := slices.Index(field.Options, text); i >= 0 && field.Words != nil {
			text = field.Words[i]
		}
		content, label := reflect.Indirect(value), cmp.Or(inSentence(field.Label), field.Name)
		switch {
		case text == "":
		case content.Kind() == reflect.Bool && content.Bool():
			settings = append(settings, label)
		case content.CanFloat():
			settings = append(settings, field.ShortName()+" = "+text)
		default:
			settings = append(settings, label+" "+text)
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
