package param

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Set changes the field at a dotted path, such as "filters.0.mu", in the struct at dst. Whatever
// lies along the path is copied first, so values that shared it with *dst do not change.
// Nil gives a field its default. It reports whether the path passes through a live field.
func Set(dst any, path string, value any) (live bool, err error) {
	// By way of JSON, a Go caller may pass any type that has the right shape.
	if !isTree(value) {
		text, err := json.Marshal(value)
		if value = nil; err != nil || json.Unmarshal(text, &value) != nil {
			return false, Errorf(path, "%v", err)
		}
	}
	err = set(reflect.ValueOf(dst).Elem(), strings.Split(path, "."), value, &live)
	return live, err
}

// isTree reports whether value is as encoding/json would have parsed it.
func isTree(value any) bool {
	isOther := func(item any) bool { return !isTree(item) }
	switch value := value.(type) {
	case []any:
		return !slices.ContainsFunc(value, isOther)
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), isOther)
	case nil, float64, string, bool:
		return true
	}
	return false
}

func set(v reflect.Value, path []string, value any, live *bool) error {
	if len(path) == 0 {
		return decode(value, v)
	}
	name := path[0]
	switch v.Kind() {
	case reflect.Pointer:
		clone := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			clone.Elem().Set(v.Elem())
		}
		v.Set(clone)
		return set(v.Elem(), path, value, live)
	case reflect.Interface:
		if union := unions[v.Type()]; union != nil && !v.IsNil() {
			if len(path) == 1 && name == union.Key {
				return switchVariant(v, union, value)
			}
			v.Set(reflect.ValueOf(Clone(v.Interface())))
			return set(v.Elem().Elem(), path, value, live)
		}
	case reflect.Slice:
		i, err := index(name, v.Len())
		if err != nil {
			return err
		}
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		return Within(name, set(v.Index(i), path[1:], value, live))
	case reflect.Struct:
		if v.Type() == listType {
			return setEntry(v.Addr().Interface().(*List), path, value)
		}
		fields := Fields(v.Type())
		i := slices.Index(names(fields), name)
		if i < 0 {
			return Errorf(clip(name), "unknown field%s", choices(name, names(fields)))
		}
		*live = *live || fields[i].Live
		for _, other := range fields {
			if slices.Contains(fields[i].Replaces, other.Name) {
				v.FieldByIndex(other.index).SetZero()
			}
		}
		field := v.FieldByIndex(fields[i].index)
		if len(path) == 1 && value == nil {
			if value = fields[i].parsedDefault; value == nil {
				field.SetZero()
				return nil
			}
		}
		return Within(name, set(field, path[1:], value, live))
	}
	return Errorf("", "has no part called %s", Quote(name))
}

// switchVariant changes which choice of a union v is. Fields that both choices have carry over.
func switchVariant(v reflect.Value, union *Union, name any) error {
	old := v.Elem().Elem()
	if err := decode(map[string]any{union.Key: name}, v); err != nil {
		return err
	}
	fresh, oldFields := v.Elem().Elem(), Fields(old.Type())
	for _, f := range Fields(fresh.Type()) {
		i := slices.Index(names(oldFields), f.Name)
		if i < 0 {
			continue
		}
		switch from := old.FieldByIndex(oldFields[i].index); {
		case absent(from):
		case from.Type() == f.Type:
			fresh.FieldByIndex(f.index).Set(from)
		default:
			if _, err := Set(v.Interface(), f.Name, json.RawMessage(Encode(from.Interface()))); err != nil {
				return err
			}
		}
	}
	return nil
}

// longestEdited keeps events and sweeps from each making a copy of a recording.
const longestEdited = 1 << 14

func setEntry(l *List, path []string, value any) error {
	if l.IsZero() {
		return Errorf("", "is left to its default, so it has no entry to change; give the list")
	}
	if l.Clip != nil {
		*l = List{Clip: Clone(l.Clip)}
		return set(reflect.ValueOf(l.Clip).Elem(), path, value, new(bool))
	}
	i, err := index(path[0], l.Len())
	var entry List
	switch {
	case err != nil:
		return err
	case l.Len() > longestEdited:
		return Errorf("", "has %d entries, and single ones can be changed in at most %d; give the whole list", l.Len(), longestEdited)
	case len(path) > 1:
		return Errorf(path[0], "has no part called %s", Quote(path[1]))
	case decodeList([]any{value}, &entry) != nil:
		return Within(path[0], mismatch(value, "a number or [re, im]"))
	}
	changed := List{Re: slices.Clone(l.Re), Im: slices.Clone(l.Im)}
	if entry.Complex() && !l.Complex() {
		changed.Im = make([]float64, l.Len())
	}
	if changed.Re[i] = entry.Re[0]; changed.Complex() {
		changed.Im[i] = imag(entry.At(0))
	}
	*l = changed
	return nil
}

func index(name string, length int) (int, error) {
	i, err := strconv.Atoi(name)
	if err != nil || i < 0 || i >= length {
		return 0, Errorf(clip(name), "no such entry; the list has %d, counted from 0", length)
	}
	return i, nil
}
