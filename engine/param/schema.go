package param

import (
	"encoding/json"
	"reflect"
)

// Shape describes a parameter to the page and the manual.
type Shape struct {
	// Type is number, integer, boolean, string, any, list (of real or complex numbers), named (see
	// Named), array, object or union.
	Type     string          `json:"type"`
	Name     string          `json:"name,omitzero"`
	Label    string          `json:"label,omitzero"`
	Symbol   string          `json:"symbol,omitzero"`
	Unit     string          `json:"unit,omitzero"`
	Help     string          `json:"help,omitzero"`
	Group    string          `json:"group,omitzero"`
	Default  json.RawMessage `json:"default,omitzero"`
	Auto     string          `json:"auto,omitzero"`
	Options  []string        `json:"options,omitzero"`
	Replaces []string        `json:"replaces,omitzero"`
	Required bool            `json:"required,omitzero"`
	Live     bool            `json:"live,omitzero"`
	// AsText marks an array that may also be written as text. See TextList.
	AsText bool `json:"asText,omitzero"`
	// Formula says that a list may be given as text in n.
	Formula bool `json:"formula,omitzero"`
	// Of names the definition of an object or union, and Item is the shape of an array's entries.
	Of   string `json:"of,omitzero"`
	Item *Shape `json:"item,omitzero"`
	Placement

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
		s.shapeOf(t)
	}
	return s
}

var scalarTypes = map[reflect.Kind]string{
	reflect.Float64:   "number",
	reflect.Int:       "integer",
	reflect.Bool:      "boolean",
	reflect.String:    "string",
	reflect.Interface: "any",
}

// shapeOf returns the shape of a type, and defines any struct or union that it meets for the first time.
func (s *Schema) shapeOf(t reflect.Type) Shape {
	switch {
	case t.Kind() == reflect.Pointer:
		return s.shapeOf(t.Elem())
	case t == listType:
		return Shape{Type: "list"}
	case t == namedType:
		return Shape{Type: "named"}
	case t.Kind() == reflect.Slice:
		return Shape{Type: "array", Item: new(s.shapeOf(t.Elem())), AsText: t.Implements(reflect.TypeFor[TextList]())}
	case unions[t] != nil:
		s.define(t, s.unionDefinition)
		return Shape{Type: "union", Of: t.Name()}
	case t.Kind() == reflect.Struct:
		s.define(t, s.structDefinition)
		return Shape{Type: "object", Of: t.Name()}
	}
	return Shape{Type: scalarTypes[t.Kind()]}
}

func (s *Schema) define(t reflect.Type, definitionOf func(reflect.Type) Definition) {
	if _, defined := s.Definitions[t.Name()]; defined {
		return
	}
	s.Order = append(s.Order, t.Name())
	s.Definitions[t.Name()] = definitionOf(t)
}

func (s *Schema) unionDefinition(t reflect.Type) Definition {
	union := unions[t]
	definition := Definition{Key: union.Key}
	for _, variant := range union.Variants {
		shape := s.shapeOf(variant.Type())
		shape.Name = variant.Name
		shape.Label = variant.Label
		shape.Help = variant.Help
		shape.Group = variant.Group
		definition.Fields = append(definition.Fields, shape)
	}
	return definition
}

func (s *Schema) structDefinition(t reflect.Type) Definition {
	var definition Definition
	if shorthand, ok := reflect.Zero(t).Interface().(Shorthand); ok {
		definition.Short, _ = shorthand.Short()
	}
	for _, field := range Fields(t) {
		definition.Fields = append(definition.Fields, s.fieldShape(field))
	}
	return definition
}

func (s *Schema) fieldShape(field Field) Shape {
	shape := s.shapeOf(field.Type)
	shape.Name = field.Name
	shape.Label = field.Label
	shape.Symbol = field.Symbol
	shape.Unit = field.Unit
	shape.Help = field.Help
	shape.Auto = field.Auto
	shape.Options = field.Options
	shape.Replaces = field.Replaces
	shape.Required = field.Required
	shape.Live = field.Live
	shape.Formula = field.Formula
	shape.Placement = field.Placement
	shape.Field = field
	if field.Default != "" {
		shape.Default = json.RawMessage(field.Default)
	}
	return shape
}
