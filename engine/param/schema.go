package param

import (
	"encoding/json"
	"reflect"
)

// Shape describes a parameter to the page and the manual.
type Shape struct {
	// Type is number, integer, boolean, string, any, list (of real or complex numbers), array, object or union.
	Type     string          `json:"type"`
	Name     string          `json:"name,omitzero"`
	Label    string          `json:"label,omitzero"`
	Symbol   string          `json:"symbol,omitzero"`
	Help     string          `json:"help,omitzero"`
	Default  json.RawMessage `json:"default,omitzero"`
	Auto     string          `json:"auto,omitzero"`
	Options  []string        `json:"options,omitzero"`
	Replaces []string        `json:"replaces,omitzero"`
	Required bool            `json:"required,omitzero"`
	Live     bool            `json:"live,omitzero"`
	// Of names the definition of an object or union, and Item is the shape of an array's entries.
	Of   string `json:"of,omitzero"`
	Item *Shape `json:"item,omitzero"`

	Field Field `json:"-"`
}

// Definition is an object's fields, or a union's variants, each of which is an object.
type Definition struct {
	Fields []Shape `json:"fields"`
	// Key is the field that names a union's variant. Short is the one that a bare number sets.
	Key   string `json:"key,omitzero"`
	Short string `json:"short,omitzero"`
}

// Schema holds definitions by name, with their order of first use.
type Schema struct {
	Definitions map[string]Definition
	Order       []string
}

// Describe returns the schema of some declared types and all that they contain.
func Describe(types ...reflect.Type) Schema {
	s := Schema{Definitions: map[string]Definition{}}
	for _, t := range types {
		s.shape(t)
	}
	return s
}

func (s *Schema) shape(t reflect.Type) Shape {
	switch union := unions[t]; {
	case t.Kind() == reflect.Pointer:
		return s.shape(t.Elem())
	case t == listType:
		return Shape{Type: "list"}
	case t.Kind() == reflect.Slice:
		return Shape{Type: "array", Item: new(s.shape(t.Elem()))}
	case union != nil:
		s.define(t, func() Definition { return s.variants(union) })
		return Shape{Type: "union", Of: t.Name()}
	case t.Kind() == reflect.Struct:
		s.define(t, func() Definition { return s.fields(t) })
		return Shape{Type: "object", Of: t.Name()}
	}
	return Shape{Type: map[reflect.Kind]string{reflect.Float64: "number", reflect.Int: "integer", reflect.Bool: "boolean", reflect.String: "string", reflect.Interface: "any"}[t.Kind()]}
}

func (s *Schema) define(t reflect.Type, definition func() Definition) {
	if _, known := s.Definitions[t.Name()]; !known {
		s.Order = append(s.Order, t.Name())
		s.Definitions[t.Name()] = definition()
	}
}

func (s *Schema) variants(union *Union) Definition {
	d := Definition{Key: union.Key}
	for _, v := range union.Variants {
		shape := s.shape(v.Type())
		shape.Name, shape.Label, shape.Help = v.Name, v.Label, v.Help
		d.Fields = append(d.Fields, shape)
	}
	return d
}

func (s *Schema) fields(t reflect.Type) (d Definition) {
	if short, ok := reflect.Zero(t).Interface().(Shorthand); ok {
		d.Short, _ = short.Short()
	}
	for _, f := range Fields(t) {
		shape := s.shape(f.Type)
		shape.Name, shape.Label, shape.Symbol, shape.Help, shape.Auto, shape.Options = f.Name, f.Label, f.Symbol, f.Help, f.Auto, f.Options
		if shape.Required, shape.Live, shape.Replaces, shape.Field = f.Required, f.Live, f.Replaces, f; f.Default != "" {
			shape.Default = json.RawMessage(f.Default)
		}
		d.Fields = append(d.Fields, shape)
	}
	return d
}
