package param

import (
	"encoding/json"
	"reflect"
	"strconv"
)

// Encode writes a declared struct as the JSON that Decode reads, with fields in declared order.
func Encode(value any) []byte { return encode(nil, reflect.ValueOf(value)) }

func encode(text []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer:
		return encode(text, v.Elem())
	case reflect.Interface:
		if union := unions[v.Type()]; union != nil && !v.IsNil() {
			text = append(text, `{"`+union.Key+`":"`+union.Of(v.Interface()).Name+`"`...)
			return encodeFields(text, v.Elem().Elem())
		}
	case reflect.Struct:
		switch value := v.Interface().(type) {
		case List:
			return value.AppendJSON(text)
		case Shorthand:
			if _, number := value.Short(); number != nil {
				return appendNumber(text, *number)
			}
		}
		return encodeFields(append(text, '{'), v)
	case reflect.Slice:
		text = append(text, '[')
		for i := range v.Len() {
			text = encode(separate(text), v.Index(i))
		}
		return append(text, ']')
	case reflect.Int:
		return strconv.AppendInt(text, v.Int(), 10)
	case reflect.Float64:
		return appendNumber(text, v.Float())
	}
	plain, err := json.Marshal(v.Interface())
	if err != nil {
		return append(text, "null"...)
	}
	return append(text, plain...)
}

func encodeFields(text []byte, v reflect.Value) []byte {
	for _, f := range Fields(v.Type()) {
		if value := v.FieldByIndex(f.index); !absent(value) {
			text = encode(append(separate(text), `"`+f.Name+`":`...), value)
		}
	}
	return append(text, '}')
}

func separate(text []byte) []byte {
	if last := text[len(text)-1]; last == '{' || last == '[' {
		return text
	}
	return append(text, ',')
}
