package param

import (
	"reflect"
)

// Get returns the number in a field of the struct at pointer, if it has one of that name.
func Get(pointer any, name string) (float64, bool) {
	v := reflect.ValueOf(pointer).Elem()
	for _, f := range Fields(v.Type()) {
		if value := reflect.Indirect(v.FieldByIndex(f.index)); f.Name == name && (value.CanFloat() || value.CanInt()) {
			return value.Convert(reflect.TypeFor[float64]()).Float(), true
		}
	}
	return 0, false
}

// Text returns a field of the struct at pointer as JSON, if it has one of that name and it is given.
func Text(pointer any, name string) (string, bool) {
	v := reflect.ValueOf(pointer).Elem()
	for _, f := range Fields(v.Type()) {
		if value := v.FieldByIndex(f.index); f.Name == name && !absent(value) {
			return string(Encode(value.Interface())), true
		}
	}
	return "", false
}

// Clone returns a pointer to a shallow copy of what pointer points to.
func Clone[T any](pointer T) T {
	original := reflect.ValueOf(pointer).Elem()
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	return clone.Interface().(T)
}

// Assign copies *src over *dst, two pointers to the same type.
func Assign[T any](dst, src T) { reflect.ValueOf(dst).Elem().Set(reflect.ValueOf(src).Elem()) }
