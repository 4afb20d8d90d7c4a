package param

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Decode fills the struct at dst from parsed JSON, giving absent fields their defaults. It rejects
// unknown names, wrong types and lists that are too long. Ranges and required fields are left to Check.
func Decode(tree, dst any) error {
	return Label(decode(tree, reflect.ValueOf(dst).Elem()), dst, nil)
}

// Defaults returns a T with every field at its default.
func Defaults[T any]() *T {
	value := new(T)
	if err := Decode(map[string]any{}, value); err != nil {
		panic(fmt.Sprintf("param: defaults of %T: %v", value, err))
	}
	return value
}

func decode(tree any, dst reflect.Value) error {
	switch dst.Kind() {
	case reflect.Pointer:
		dst.Set(reflect.New(dst.Type().Elem()))
		return decode(tree, dst.Elem())
	case reflect.Interface:
		return decodeInterface(tree, dst)
	case reflect.Struct:
		if dst.Type() == listType {
			return decodeList(tree, dst.Addr().Interface().(*List))
		}
		return decodeStruct(tree, dst)
	case reflect.Map:
		return decodeNamed(tree, dst.Addr().Interface().(*Named))
	case reflect.Slice:
		return decodeSlice(tree, dst)
	case reflect.Int:
		return decodeInt(tree, dst)
	}
	return decodeScalar(tree, dst)
}

var scalarNames = map[reflect.Kind]string{
	reflect.Float64: "a number",
	reflect.Bool:    "true or false",
	reflect.String:  "text",
}

func decodeScalar(tree any, dst reflect.Value) error {
	value := reflect.ValueOf(tree)
	if value.Kind() != dst.Kind() {
		return wrongType(tree, scalarNames[dst.Kind()])
	}
	dst.Set(value.Convert(dst.Type()))
	return nil
}

func decodeInt(tree any, dst reflect.Value) error {
	const largestExact = 1 << 53
	number, ok := tree.(float64)
	if !ok || number != math.Trunc(number) {
		return wrongType(tree, "a whole number")
	}
	if math.Abs(number) > largestExact {
		return &Error{Reason: Quote(tree) + " is too large", Predicate: "cannot be so large"}
	}
	dst.SetInt(int64(number))
	return nil
}

func decodeSlice(tree any, dst reflect.Value) error {
	entries, ok := tree.([]any)
	if !ok {
		return wrongType(tree, "a list")
	}
	dst.Set(reflect.MakeSlice(dst.Type(), len(entries), len(entries)))
	for i, entry := range entries {
		if err := decode(entry, dst.Index(i)); err != nil {
			return Within(strconv.Itoa(i), err)
		}
	}
	return nil
}

func decodeList(tree any, dst *List) error {
	if object, ok := tree.(map[string]any); ok && object["recording"] != nil {
		*dst = List{Clip: new(Clip)}
		return Decode(object, dst.Clip)
	}
	if text, ok := tree.(string); ok && text != "" {
		*dst = List{Formula: text} // Check rejects it unless the field takes one.
		return nil
	}
	entries, ok := tree.([]any)
	if !ok {
		return wrongType(tree, "a list of numbers")
	}
	*dst = List{Re: make([]float64, len(entries))}
	for i, entry := range entries {
		if err := decodeEntry(entry, dst, i); err != nil {
			return Within(strconv.Itoa(i), err)
		}
	}
	return nil
}

// decodeEntry sets entry i of a list from a number or a pair. The first pair makes the list complex.
func decodeEntry(tree any, dst *List, i int) error {
	if number, ok := tree.(float64); ok {
		dst.Re[i] = number
		return nil
	}
	if pair, ok := tree.([]any); ok && len(pair) == 2 {
		re, reIsNumber := pair[0].(float64)
		im, imIsNumber := pair[1].(float64)
		if reIsNumber && imIsNumber {
			if dst.Im == nil {
				dst.Im = make([]float64, dst.Len())
			}
			dst.Re[i] = re
			dst.Im[i] = im
			return nil
		}
	}
	return &Error{Reason: Quote(tree) + " is not a number or [re, im]", Predicate: "must be a number"}
}

func decodeInterface(tree any, dst reflect.Value) error {
	if union, ok := unions[dst.Type()]; ok {
		return decodeUnion(tree, dst, union)
	}
	if tree != nil {
		dst.Set(reflect.ValueOf(tree))
	}
	return nil
}

func decodeUnion(tree any, dst reflect.Value, union *Union) error {
	object, ok := tree.(map[string]any)
	if !ok {
		return wrongType(tree, fmt.Sprintf("an object with the field %q", union.Key))
	}
	name, _ := object[union.Key].(string)
	i := slices.Index(union.names(), name)
	if i < 0 {
		return unknownVariant(object[union.Key], union)
	}
	variant := reflect.New(union.Variants[i].Type())
	dst.Set(variant)
	fields := maps.Clone(object)
	delete(fields, union.Key)
	return decodeFields(fields, variant.Elem())
}

func unknownVariant(choice any, union *Union) error {
	verdict := "is missing"
	if choice != nil {
		verdict = Quote(choice) + " is unknown"
	}
	name, _ := choice.(string)
	return &Error{
		Path:      union.Key,
		Reason:    verdict + listChoices(name, union.names()),
		Predicate: fmt.Sprintf("must have one of these as its %s: %s", union.Key, strings.Join(union.names(), ", ")),
	}
}

func decodeStruct(tree any, dst reflect.Value) error {
	dst.SetZero()
	if object, ok := tree.(map[string]any); ok {
		return decodeFields(object, dst)
	}
	shorthand, ok := dst.Addr().Interface().(Shorthand)
	if !ok {
		return wrongType(tree, "an object")
	}
	if _, ok := tree.(float64); !ok {
		return wrongType(tree, "a number or an object")
	}
	name, _ := shorthand.Short()
	return decodeFields(map[string]any{name: tree}, dst)
}

func decodeFields(object map[string]any, dst reflect.Value) error {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if _, ok := fieldNamed(dst.Type(), name); !ok {
			return unknownField(name, fieldNames(dst.Type()))
		}
	}
	for _, field := range Fields(dst.Type()) {
		if err := decodeField(object[field.Name], field.in(dst), field); err != nil {
			return Within(field.Name, err)
		}
	}
	return nil
}

// TextList is a slice that may also be written as text, such as "1:25".
type TextList interface {
	// Entries returns the list that the text stands for, as parsed JSON.
	Entries(text string) ([]any, error)
}

// expandText returns the entries of a TextList that is written as text, and any other tree as it is.
func expandText(tree any, dst reflect.Value) (any, error) {
	if text, isText := tree.(string); isText {
		if list, ok := dst.Interface().(TextList); ok {
			return list.Entries(text)
		}
	}
	return tree, nil
}

func decodeField(tree any, dst reflect.Value, field Field) error {
	if tree == nil {
		tree = field.parsedDefault
	}
	if tree == nil {
		return nil
	}
	tree, err := expandText(tree, dst)
	if err != nil {
		return err
	}
	// The length is checked first, so that no memory is taken for a list that is too long.
	entries, _ := tree.([]any)
	if err := checkLength(len(entries), field); err != nil {
		return err
	}
	return decode(tree, dst)
}
