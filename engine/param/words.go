package param

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
)

// Words states a declared struct's settings on one line, for a caption. It leaves out those that
// are switched off, and counts a long list rather than giving it.
func Words(value any) string { return words(reflect.ValueOf(value)) }

func words(v reflect.Value) string {
	const longestList = 6
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	var parts []string
	switch {
	case !v.IsValid():
		return ""
	case v.Type() == listType:
		return listWords(v.Interface().(List), longestList)
	case v.Kind() == reflect.Slice && v.Len() > longestList:
		return fmt.Sprintf("(%d of them)", v.Len())
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, nestedWords(v.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind() == reflect.Struct:
		for _, f := range Fields(v.Type()) {
			value := v.FieldByIndex(f.index)
			isDefault := value.CanInt() && f.Default == "1" && value.Int() == 1 || value.Kind() == reflect.String && f.Default == Quote(value.String())
			if name := f.Name; !isZero(value) && !isDefault {
				if f.Symbol != "" && reflect.Indirect(value).CanFloat() {
					name = f.Symbol + " ="
				}
				parts = append(parts, strings.TrimSuffix(name+" "+nestedWords(value), " true"))
			}
		}
		return strings.Join(parts, ", ")
	case v.CanFloat():
		return fmt.Sprintf("%.6g", v.Float())
	case v.Kind() == reflect.Map:
		return printable(Quote(v.Interface()))
	}
	return printable(fmt.Sprint(v.Interface()))
}

func nestedWords(v reflect.Value) string {
	if v.Kind() == reflect.Struct && v.Type() != listType {
		return "(" + words(v) + ")"
	}
	return words(v)
}

func listWords(l List, longest int) string {
	switch {
	case l.Clip != nil && l.Clip.Name != nil:
		return printable(Quote(*l.Clip.Name))
	case l.Clip != nil:
		return printable(Quote(l.Clip.Recording))
	case l.Len() > longest:
		return fmt.Sprintf("(%d values)", l.Len())
	}
	parts := make([]string, l.Len())
	for i := range parts {
		if parts[i] = fmt.Sprintf("%.4g", l.Re[i]); l.Complex() {
			parts[i] += fmt.Sprintf("%+.4gj", l.Im[i])
		}
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// printable keeps a user's text on its line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
