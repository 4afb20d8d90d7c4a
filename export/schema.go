package export

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// Schema returns the JSON Schema of an experiment file. It has names, types and ranges; what
// involves several fields, such as stability, is left to the engine.
var Schema = sync.OnceValue(func() []byte {
	declared := param.Describe(reflect.TypeFor[engine.Experiment](), reflect.TypeFor[param.Clip]())
	definitions := map[string]*jsonschema.Schema{}
	for name, definition := range declared.Definitions {
		definitions[name] = definitionSchema(definition)
	}
	for _, union := range declared.Definitions {
		for _, variant := range union.Fields {
			if object := definitions[variant.Of]; union.Key != "" {
				object.Title, object.Description = variant.Label, variant.Help
				object.Properties[union.Key], object.Required = &jsonschema.Schema{Const: new(any(variant.Name))}, append(object.Required, union.Key)
			}
		}
	}
	root := definitions["Experiment"]
	delete(definitions, "Experiment")
	root.Schema, root.Title, root.Defs = "https://json-schema.org/draft/2020-12/schema", "adaptlab experiment", definitions
	root.Properties["$schema"] = &jsonschema.Schema{Type: "string"}
	text, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic("export: the experiment's schema: " + err.Error())
	}
	return append(text, '\n')
})

func reference(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func definitionSchema(d param.Definition) *jsonschema.Schema {
	if d.Key != "" {
		union := &jsonschema.Schema{}
		for _, variant := range d.Fields {
			union.OneOf = append(union.OneOf, reference(variant.Of))
		}
		return union
	}
	object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
	for _, field := range d.Fields {
		s := shapeSchema(field, field.Field)
		s.Title, s.Description, s.Default = field.Label, field.Help, field.Default
		object.Properties[field.Name], object.PropertyOrder = s, append(object.PropertyOrder, field.Name)
		// The command line may supply x.
		if field.Required && field.Default == nil && field.Name != "x" {
			object.Required = append(object.Required, field.Name)
		}
		if field.Name == d.Short {
			object.Type, object.Types, object.Minimum, object.Maximum = "", []string{"object", "number"}, s.Minimum, s.Maximum
		}
	}
	return object
}

func shapeSchema(shape param.Shape, f param.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: shape.Type}
	switch shape.Type {
	case "object", "union":
		return reference(shape.Of)
	case "any":
		s.Type = ""
	case "string":
		for _, option := range f.Options {
			s.Enum = append(s.Enum, option)
		}
	case "array", "list":
		s.Type = "array"
		if shape.Item != nil {
			s.Items = shapeSchema(*shape.Item, param.Field{Range: f.Range})
		} else {
			s.Items = &jsonschema.Schema{Types: []string{"number", "array"}, Items: &jsonschema.Schema{Type: "number"}, MinItems: new(2), MaxItems: new(2)}
		}
		if f.Length > 0 {
			s.MaxItems = &f.Length
		}
		if f.Required || shape.Item == nil {
			s.MinItems = new(1)
		}
		if shape.Item == nil {
			return &jsonschema.Schema{OneOf: []*jsonschema.Schema{s, reference("Clip")}}
		}
	case "number", "integer":
		if s.Minimum, s.Maximum = &f.Range.Min, &f.Range.Max; f.Range.OpenMin {
			s.Minimum, s.ExclusiveMinimum = nil, s.Minimum
		}
		if f.Range.OpenMax {
			s.Maximum, s.ExclusiveMaximum = nil, s.Maximum
		}
	}
	return s
}
