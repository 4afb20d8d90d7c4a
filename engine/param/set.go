package param

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Set changes the field at a dotted path, such as "filters.0.mu", in the struct at dst. Whatever
// lies along the path is copied first, so values that shared it with *dst do not change.
// Nil gives a field its default. It reports whether the path passes through a live field.
func Set(dst any, path string, value any) (live bool, err error) {
	tree, err := toTree(value)
	if err != nil {
		return false, Errorf(path, "%v", err)
	}
	s := setter{tree: tree}
	err = s.set(reflect.ValueOf(dst).Elem(), strings.Split(path, "."))
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.BadPath = !s.arrived
	}
	return s.live, Label(err, dst, nil)
}

// toTree converts a value by way of JSON, so that a Go caller may pass any type of the right shape.
func toTree(value any) (tree any, err error) {
	if isTree(value) {
		return value, nil
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &tree)
	return tree, err
}

// isTree reports whether value is as encoding/json would have parsed it.
func isTree(value any) bool {
	switch value := value.(type) {
	case nil, float64, string, bool:
		return true
	case []any:
		for _, entry := range value {
			if !isTree(entry) {
				return false
			}
		}
		return true
	case map[string]any:
		for _, entry := range value {
			if !isTree(entry) {
				return false
			}
		}
		return true
	}
	return false
}

// setter carries a new value down a path.
type setter struct {
	tree    any
	live    bool // whether a live field has been passed
	arrived bool // whether the end of the path has been reached
}

func (s *setter) set(v reflect.Value, path []string) error {
	switch {
	case len(path) == 0:
		s.arrived = true
		tree, err := expandText(s.tree, v)
		if err != nil {
			return err
		}
		return decode(tree, v)
	case v.Type() == listType:
		return s.setInList(v.Addr().Interface().(*List), path)
	case v.Type() == namedType:
		return s.setInNamed(v.Addr().Interface().(*Named), path)
	case v.Kind() == reflect.Pointer:
		return s.setThroughPointer(v, path)
	case unions[v.Type()] != nil && !v.IsNil():
		return s.setInUnion(v, path)
	case v.Kind() == reflect.Slice:
		return s.setInSlice(v, path)
	case v.Kind() == reflect.Struct:
		return s.setInStruct(v, path)
	}
	return noSuchPart(path[0])
}

func noSuchPart(name string) error { return Predicatef("", "has no part called %s", Quote(name)) }

func (s *setter) setThroughPointer(v reflect.Value, path []string) error {
	clone := reflect.New(v.Type().Elem())
	if !v.IsNil() {
		clone.Elem().Set(v.Elem())
	}
	v.Set(clone)
	return s.set(clone.Elem(), path)
}

func (s *setter) setInUnion(v reflect.Value, path []string) error {
	union := unions[v.Type()]
	if len(path) == 1 && path[0] == union.Key {
		s.arrived = true
		return switchVariant(v, union, s.tree)
	}
	return s.set(unshareVariant(v), path)
}

func (s *setter) setInSlice(v reflect.Value, path []string) error {
	i, err := parseIndex(path[0], v.Len())
	if err != nil {
		return err
	}
	unshareSlice(v)
	return Within(path[0], s.set(v.Index(i), path[1:]))
}

func (s *setter) setInStruct(v reflect.Value, path []string) error {
	field, ok := fieldNamed(v.Type(), path[0])
	if !ok {
		return unknownField(path[0], fieldNames(v.Type()))
	}
	s.live = s.live || field.Live
	for _, other := range Fields(v.Type()) {
		if slices.Contains(field.Replaces, other.Name) {
			other.in(v).SetZero()
		}
	}
	if len(path) == 1 && s.tree == nil {
		field.in(v).SetZero()
		return decodeField(nil, field.in(v), field)
	}
	return Within(field.Name, s.set(field.in(v), path[1:]))
}

// switchVariant changes which choice of a union v is. Fields that both choices have carry over.
func switchVariant(v reflect.Value, union *Union, name any) error {
	oldVariant := v.Elem().Elem()
	if err := decode(map[string]any{union.Key: name}, v); err != nil {
		return err
	}
	newVariant := v.Elem().Elem()
	for _, field := range Fields(newVariant.Type()) {
		oldField, ok := fieldNamed(oldVariant.Type(), field.Name)
		if !ok || isAbsent(oldField.in(oldVariant)) {
			continue
		}
		value := oldField.in(oldVariant)
		if value.Type() == field.Type {
			field.in(newVariant).Set(value)
			continue
		}
		// The types differ, as float64 and *float64 do, so the value goes by way of JSON.
		asJSON := json.RawMessage(Encode(value.Interface()))
		if _, err := Set(v.Interface(), field.Name, asJSON); err != nil {
			return err
		}
	}
	return nil
}

// longestEditableList keeps events and sweeps from each making a copy of a recording.
const longestEditableList = 1 << 14

func (s *setter) setInList(l *List, path []string) error {
	if l.IsZero() {
		return Predicatef("", "is left to its default, so it has no entry to change; give the list")
	}
	if l.Formula != "" {
		return Predicatef("", "is text, so it has no entry to change; give the whole of it")
	}
	if l.Clip != nil {
		*l = List{Clip: Clone(l.Clip)}
		return s.set(reflect.ValueOf(l.Clip).Elem(), path)
	}
	i, err := parseIndex(path[0], l.Len())
	if err != nil {
		return err
	}
	if l.Len() > longestEditableList {
		return Predicatef("", "has %d entries, and single ones can be changed in at most %d; give the whole list",
			l.Len(), longestEditableList)
	}
	if len(path) > 1 {
		return Within(path[0], noSuchPart(path[1]))
	}
	s.arrived = true
	changed := List{Re: slices.Clone(l.Re), Im: slices.Clone(l.Im)}
	if changed.Complex() {
		changed.Im[i] = 0
	}
	if err := decodeEntry(s.tree, &changed, i); err != nil {
		return Within(path[0], err)
	}
	*l = changed
	return nil
}

func parseIndex(step string, length int) (int, error) {
	i, err := strconv.Atoi(step)
	if err != nil || i < 0 || i >= length {
		return 0, &Error{
			Path:      truncate(step),
			Reason:    fmt.Sprintf("no such entry; the list has %d, counted from 0", length),
			Predicate: fmt.Sprintf("cannot be changed: the list has only %d", length),
		}
	}
	return i, nil
}
