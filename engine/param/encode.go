package param

import (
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
	const usualSize = 256
	e := encoder{buffer: make([]byte, 0, usualSize)}
	e.value(reflect.ValueOf(value))
	return e.buffer
}

// Write is Encode for a value that may hold millions of numbers: it writes as it goes.
// It also takes plain structs with json tags, which it writes as encoding/json would.
func Write(w io.Writer, value any) error {
	e := encoder{w: w}
	e.value(reflect.ValueOf(value))
	e.flush()
	return e.err
}

// bufferSize is how many bytes an encoder gathers before it writes them.
const bufferSize = 1 << 16

type encoder struct {
	// w is nil if the whole text is to stay in the buffer.
	w      io.Writer
	buffer []byte
	err    error
}

func (e *encoder) put(text string) { e.buffer = append(e.buffer, text...) }

func (e *encoder) flush() {
	if e.err == nil {
		_, e.err = e.w.Write(e.buffer)
	}
	e.buffer = e.buffer[:0]
}

func (e *encoder) value(v reflect.Value) {
	if isAbsent(v) {
		e.put("null")
		return
	}
	if v.Type() == namedType {
		e.named(v.Interface().(Named))
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		e.value(v.Elem())
	case reflect.Struct:
		e.structure(v)
	case reflect.Slice:
		e.slice(v)
	case reflect.Int:
		e.buffer = strconv.AppendInt(e.buffer, v.Int(), 10)
	case reflect.Float64:
		e.number(v.Float())
	default:
		e.other(v)
	}
}

// other writes a union, and leaves strings, booleans and maps to encoding/json.
func (e *encoder) other(v reflect.Value) {
	if union, ok := unions[v.Type()]; ok {
		e.put(`{"` + union.Key + `":"` + union.Of(v.Interface()).Name + `"`)
		e.fields(v.Elem().Elem(), ",")
		e.put("}")
		return
	}
	text, err := json.Marshal(v.Interface())
	if err != nil {
		e.put("null")
		return
	}
	e.buffer = append(e.buffer, text...)
}

func (e *encoder) slice(v reflect.Value) {
	if series, ok := v.Interface().(Series); ok {
		e.list(List{Re: series})
		return
	}
	e.array(v.Len(), func(i int) { e.value(v.Index(i)) })
}

func (e *encoder) array(length int, writeEntry func(i int)) {
	e.put("[")
	for i := 0; i < length && e.err == nil; i++ {
		if i > 0 {
			e.put(",")
		}
		writeEntry(i)
		if e.w != nil && len(e.buffer) >= bufferSize {
			e.flush()
		}
	}
	e.put("]")
}

func (e *encoder) structure(v reflect.Value) {
	switch value := v.Interface().(type) {
	case List:
		e.list(value)
		return
	case Table:
		e.array(value.Len(), func(i int) { e.list(value.List(i)) })
		return
	case Shorthand:
		_, number := value.Short()
		if number != nil {
			e.number(*number)
			return
		}
	}
	e.put("{")
	e.fields(v, "")
	e.put("}")
}

// fields writes the fields of a struct. The separator goes before the first.
func (e *encoder) fields(v reflect.Value, separator string) {
	for _, field := range Fields(v.Type()) {
		value := field.in(v)
		// A parameter that was not given is left out. A result has no label, and is written as null.
		notGiven := field.Label != "" && isAbsent(value)
		if notGiven || field.omitZero && isZero(value) {
			continue
		}
		e.put(separator + `"` + field.Name + `":`)
		e.value(value)
		separator = ","
	}
}

func (e *encoder) list(l List) {
	switch {
	case l.IsZero():
		e.put("null")
	case l.Formula != "":
		e.other(reflect.ValueOf(l.Formula))
	case l.Clip != nil:
		e.value(reflect.ValueOf(l.Clip))
	case l.Complex():
		e.array(l.Len(), func(i int) { e.complexNumber(l.Re[i], l.Im[i]) })
	default:
		e.array(l.Len(), func(i int) { e.number(l.Re[i]) })
	}
}

func (e *encoder) complexNumber(re, im float64) {
	if !Finite(re + im) {
		e.put("null")
		return
	}
	e.put("[")
	e.number(re)
	e.put(",")
	e.number(im)
	e.put("]")
}

func (e *encoder) number(v float64) {
	if !Finite(v) {
		e.put("null")
		return
	}
	e.buffer = strconv.AppendFloat(e.buffer, v, 'g', -1, 64)
}
