package param

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"strconv"
)

// Table is a series of lists that are made one at a time as they are written.
type Table interface {
	Len() int
	List(i int) List
}

// Encode returns a declared struct as the JSON that Decode reads, with fields in declared order.
func Encode(value any) []byte {
	var text bytes.Buffer
	_ = Write(&text, value) // a buffer cannot fail
	return text.Bytes()
}

// Write is Encode for a value that may hold millions of numbers: it writes as it goes.
// It also takes plain structs with json tags, which it writes as encoding/json would.
func Write(w io.Writer, value any) error {
	e := encoder{w: w}
	e.value(reflect.ValueOf(value))
	e.flush()
	return e.err
}

type encoder struct {
	w    io.Writer
	text []byte
	err  error
}

func (e *encoder) put(text string) { e.text = append(e.text, text...) }

func (e *encoder) flush() {
	if e.err == nil {
		_, e.err = e.w.Write(e.text)
	}
	e.text = e.text[:0]
}

// each writes a JSON array.
func (e *encoder) each(n int, item func(i int)) {
	const chunk = 1 << 16
	e.put("[")
	for i := 0; i < n && e.err == nil; i++ {
		if i > 0 {
			e.put(",")
		}
		if item(i); len(e.text) >= chunk {
			e.flush()
		}
	}
	e.put("]")
}

func (e *encoder) value(v reflect.Value) {
	if absent(v) {
		e.put("null")
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		e.value(v.Elem())
	case reflect.Struct:
		e.object(v)
	case reflect.Slice:
		if series, ok := v.Interface().(Series); ok {
			e.list(List{Re: series})
		} else {
			e.each(v.Len(), func(i int) { e.value(v.Index(i)) })
		}
	case reflect.Int:
		e.text = strconv.AppendInt(e.text, v.Int(), 10)
	case reflect.Float64:
		e.number(v.Float())
	default:
		if union := unions[v.Type()]; union != nil {
			e.put(`{"` + union.Key + `":"` + union.Of(v.Interface()).Name + `"`)
			e.fields(v.Elem().Elem(), ",")
		} else if plain, err := json.Marshal(v.Interface()); err == nil {
			e.text = append(e.text, plain...)
		} else {
			e.put("null")
		}
	}
}

func (e *encoder) object(v reflect.Value) {
	switch value := v.Interface().(type) {
	case List:
		e.list(value)
		return
	case Table:
		e.each(value.Len(), func(i int) { e.list(value.List(i)) })
		return
	case Shorthand:
		if _, number := value.Short(); number != nil {
			e.number(*number)
			return
		}
	}
	e.put("{")
	e.fields(v, "")
}

func (e *encoder) fields(v reflect.Value, separator string) {
	for _, f := range Fields(v.Type()) {
		// A parameter that was not given is left out. An undefined result is null.
		if value := v.FieldByIndex(f.index); (f.Label == "" || !absent(value)) && (!f.omitZero || !isZero(value)) {
			e.put(separator + `"` + f.Name + `":`)
			e.value(value)
			separator = ","
		}
	}
	e.put("}")
}

func isZero(v reflect.Value) bool {
	if value, ok := v.Interface().(interface{ IsZero() bool }); ok {
		return value.IsZero()
	}
	return v.IsZero()
}

func (e *encoder) list(l List) {
	if l.IsZero() {
		e.put("null")
		return
	}
	if l.Clip != nil {
		e.value(reflect.ValueOf(l.Clip))
		return
	}
	e.each(l.Len(), func(i int) {
		switch {
		case l.Im == nil:
			e.number(l.Re[i])
		case Finite(l.Re[i] + l.Im[i]):
			e.each(2, func(part int) { e.number([2]float64{l.Re[i], l.Im[i]}[part]) })
		default:
			e.put("null")
		}
	})
}

func (e *encoder) number(v float64) {
	if Finite(v) {
		e.text = strconv.AppendFloat(e.text, v, 'g', -1, 64)
	} else {
		e.put("null")
	}
}
