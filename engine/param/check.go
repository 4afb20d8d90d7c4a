package param

import (
	"reflect"
	"slices"
	"strconv"
)

// Check tests a struct, and all within it, against its declared ranges, lengths and options.
func Check(value any) error { return check(reflect.ValueOf(value), Field{}) }

func check(v reflect.Value, f Field) error {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() || v.Kind() == reflect.Interface && unions[v.Type()] == nil {
			return nil
		}
		return check(v.Elem(), f)
	case reflect.Struct:
		if v.Type() == listType {
			return checkList(v.Interface().(List), f)
		}
		return checkStruct(v)
	case reflect.Slice:
		if err := checkLength(v.Len(), f); err != nil {
			return err
		}
		for i := range v.Len() {
			if item := v.Index(i); item.Kind() == reflect.Interface && item.IsNil() {
				return Errorf(strconv.Itoa(i), "is missing")
			} else if err := check(item, f); err != nil {
				return Within(strconv.Itoa(i), err)
			}
		}
	case reflect.Int:
		return checkNumber(float64(v.Int()), f)
	case reflect.Float64:
		return checkNumber(v.Float(), f)
	case reflect.String:
		if len(f.Options) > 0 && !slices.Contains(f.Options, v.String()) {
			return Errorf("", "%s is unknown%s", Quote(v.String()), choices(v.String(), f.Options))
		}
	}
	return nil
}

func checkStruct(v reflect.Value) error {
	if short, ok := v.Interface().(Shorthand); ok {
		// Written as a bare number, it is reported as one.
		if name, value := short.Short(); value != nil {
			fields := Fields(v.Type())
			return checkNumber(*value, fields[slices.Index(names(fields), name)])
		}
	}
	for _, f := range Fields(v.Type()) {
		value := v.FieldByIndex(f.index)
		if f.Required && (absent(value) || value.Kind() == reflect.Slice && value.Len() == 0 || value.Kind() == reflect.String && value.Len() == 0) {
			return Errorf(f.Name, "is required. %s", f.Help)
		}
		if err := check(value, f); err != nil {
			return Within(f.Name, err)
		}
	}
	return nil
}

// absent reports whether a field that can be left out was.
func absent(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice:
		return v.IsNil()
	case reflect.Struct:
		return v.Type() == listType && v.IsZero()
	}
	return false
}

func checkList(l List, f Field) error {
	if !l.IsZero() && l.Len() == 0 {
		return Errorf("", "[] is empty; it needs at least one number")
	}
	if l.Complex() && len(l.Im) != len(l.Re) {
		return Errorf("", "has %d real parts but %d imaginary parts", len(l.Re), len(l.Im))
	}
	for _, part := range [][]float64{l.Re, l.Im} {
		// A recording's samples were checked when it was read, and may be millions.
		if l.Clip != nil && f.Range == (Interval{Min: -Largest, Max: Largest}) {
			break
		}
		for i, value := range part {
			if !f.Range.holds(value) {
				return Within(strconv.Itoa(i), checkNumber(value, f))
			}
		}
	}
	return checkLength(l.Len(), f)
}

func checkLength(n int, f Field) error {
	if f.Length > 0 && n > f.Length {
		return Errorf("", "has %d entries; at most %d are allowed", n, f.Length)
	}
	return nil
}

func checkNumber(value float64, f Field) error {
	if f.Range.holds(value) {
		return nil
	}
	if value < 0 && f.Range.Min >= 0 {
		return Errorf("", "%s is negative; it must be %v", Format(value), f.Range)
	}
	return Errorf("", "%s is out of range; it must be %v", Format(value), f.Range)
}
