package param

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
)

var listType = reflect.TypeFor[List]()

// Decode fills the struct at dst from parsed JSON, giving absent fields their defaults.
// It rejects unknown names, wrong types and lists that are too long. Ranges and required fields are left to Check.
func Decode(tree, dst any) error { return decode(tree, reflect.ValueOf(dst).Elem()) }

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
		return decodeUnion(tree, dst)
	case reflect.Struct:
		if dst.Type() == listType {
			return decodeList(tree, dst.Addr().Interface().(*List))
		}
		return decodeStruct(tree, dst, "")
	case reflect.Slice:
		return decodeSlice(tree, dst)
	case reflect.Int:
		number, ok := tree.(float64)
		if !ok || number != math.Trunc(number) {
			return mismatch(tree, "a whole number")
		}
		if math.Abs(number) > 1<<53 {
			return Errorf("", "%s is too large", Quote(tree))
		}
		dst.SetInt(int64(number))
		return nil
	}
	if value := reflect.ValueOf(tree); value.Kind() == dst.Kind() {
		dst.Set(value.Convert(dst.Type()))
		return nil
	}
	return mismatch(tree, map[reflect.Kind]string{reflect.Float64: "a number", reflect.Bool: "true or false", reflect.String: "text"}[dst.Kind()])
}

func mismatch(tree any, want string) error { return Errorf("", "%s is not %s", Quote(tree), want) }

func decodeSlice(tree any, dst reflect.Value) error {
	items, ok := tree.([]any)
	if !ok {
		return mismatch(tree, "a list")
	}
	dst.Set(reflect.MakeSlice(dst.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decode(item, dst.Index(i)); err != nil {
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
	items, ok := tree.([]any)
	if !ok {
		return mismatch(tree, "a list of numbers")
	}
	*dst = List{Re: make([]float64, len(items))}
	for i, item := range items {
		if dst.Re[i], ok = item.(float64); ok {
			continue
		}
		if pair, _ := item.([]any); len(pair) == 2 {
			if dst.Im == nil {
				dst.Im = make([]float64, len(items))
			}
			if dst.Re[i], ok = pair[0].(float64); ok {
				dst.Im[i], ok = pair[1].(float64)
			}
		}
		if !ok {
			return Within(strconv.Itoa(i), mismatch(item, "a number or [re, im]"))
		}
	}
	return nil
}

func decodeUnion(tree any, dst reflect.Value) error {
	union := unions[dst.Type()]
	if union == nil {
		if tree != nil {
			dst.Set(reflect.ValueOf(tree))
		}
		return nil
	}
	object, ok := tree.(map[string]any)
	if !ok {
		return mismatch(tree, fmt.Sprintf("an object with the field %q", union.Key))
	}
	name, _ := object[union.Key].(string)
	i := slices.Index(union.names(), name)
	switch {
	case object[union.Key] == nil:
		return Errorf(union.Key, "is missing%s", choices("", union.names()))
	case i < 0:
		return Errorf(union.Key, "%s is unknown%s", Quote(object[union.Key]), choices(name, union.names()))
	}
	value := reflect.New(union.Variants[i].Type())
	dst.Set(value)
	return decodeStruct(object, value.Elem(), union.Key)
}

func decodeStruct(tree any, dst reflect.Value, key string) error {
	dst.SetZero()
	object, ok := tree.(map[string]any)
	if short, has := dst.Addr().Interface().(Shorthand); has && !ok {
		if _, ok = tree.(float64); !ok {
			return mismatch(tree, "a number or an object")
		}
		name, _ := short.Short()
		object = map[string]any{name: tree}
	}
	if !ok {
		return mismatch(tree, "an object")
	}
	fields := Fields(dst.Type())
	known := names(fields)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(known, name) && (name != key || key == "") {
			return Errorf(clip(name), "unknown field %s%s", Quote(name), choices(name, known))
		}
	}
	for _, f := range fields {
		value := object[f.Name]
		if value == nil {
			value = f.parsedDefault
		}
		if value == nil {
			continue
		}
		items, _ := value.([]any)
		err := checkLength(len(items), f)
		if err == nil {
			err = decode(value, dst.FieldByIndex(f.index))
		}
		if err != nil {
			return Within(f.Name, err)
		}
	}
	return nil
}
