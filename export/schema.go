package export

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

// Schema returns the JSON Schema of an experiment file. It has names, types and ranges; what
// involves several fields, such as stability, is left to the engine.
var Schema = sync.OnceValue(func() []byte {
	text, err := json.MarshalIndent(experimentSchema(), "", "  ")
	if err != nil {
		panic("export: the experiment's schema: " + err.Error())
	}
	return append(text, '\n')
})

func experimentSchema() *jsonschema.Schema {
	declared := param.Describe(reflect.TypeFor[engine.Experiment](), reflect.TypeFor[param.Clip](), reflect.TypeFor[view.View]())
	definitions := map[string]*jsonschema.Schema{}
	for name, definition := range declared.Definitions {
		if isUnion(definition) {
			definitions[name] = unionSchema(definition)
		} else {
			definitions[name] = objectSchema(definition)
		}
	}
	for _, definition := range declared.Definitions {
		if isUnion(definition) {
			tagVariants(definition, definitions)
		}
	}
	root := definitions["Experiment"]
	delete(definitions, "Experiment")
	root.Schema = "https://json-schema.org/draft/2020-12/schema"
	root.Title = "adaptlab experiment"
	root.Defs = definitions
	root.Properties["$schema"] = &jsonschema.Schema{Type: "string"}
	root.Properties["view"] = reference("View")
	root.Properties["view"].Description = "How the page shows the experiment. The command line ignores it."
	return root
}

func reference(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func isUnion(d param.Definition) bool { return d.Key != "" }

func unionSchema(union param.Definition) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, variant := range union.Fields {
		s.OneOf = append(s.OneOf, reference(variant.Of))
	}
	return s
}

// tagVariants gives each of a union's objects the field that tells it from the others, such as "algorithm": "lms".
func tagVariants(union param.Definition, definitions map[string]*jsonschema.Schema) {
	for _, variant := range union.Fields {
		object := definitions[variant.Of]
		object.Title = variant.Label
		object.Description = variant.Help
		object.Properties[union.Key] = &jsonschema.Schema{Const: new(any(variant.Name))}
		object.Required = append(object.Required, union.Key)
	}
}

func objectSchema(d param.Definition) *jsonschema.Schema {
	nothing := &jsonschema.Schema{Not: &jsonschema.Schema{}}
	object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: nothing}
	for _, field := range d.Fields {
		s := valueSchema(field, field.Field)
		s.Title = field.Label
		s.Description = field.Help
		s.Default = field.Default
		object.Properties[field.Name] = s
		object.PropertyOrder = append(object.PropertyOrder, field.Name)
		// The command line may supply x.
		if field.Required && field.Default == nil && field.Name != "x" {
			object.Required = append(object.Required, field.Name)
		}
		// A bare number may stand for the object, and is then the value of this field.
		if field.Name == d.Short {
			object.Type = ""
			object.Types = []string{"object", "number"}
			object.Minimum, object.Maximum = s.Minimum, s.Maximum
		}
	}
	return object
}

func valueSchema(shape param.Shape, f param.Field) *jsonschema.Schema {
	switch shape.Type {
	case "object", "union":
		return reference(shape.Of)
	case "any":
		return &jsonschema.Schema{}
	case "array", "list":
		s := arraySchema(shape, f)
		if f.Formula {
			s.OneOf = append(s.OneOf, &jsonschema.Schema{Type: "string"})
		}
		return s
	case "named":
		numberOrList := []*jsonschema.Schema{numberSchema("number", f), arraySchema(shape, f).OneOf[0]}
		return &jsonschema.Schema{Type: "object", AdditionalProperties: &jsonschema.Schema{OneOf: numberOrList}}
	case "number", "integer":
		return numberSchema(shape.Type, f)
	}
	s := &jsonschema.Schema{Type: shape.Type}
	for _, option := range f.Options {
		s.Enum = append(s.Enum, option)
	}
	return s
}

func arraySchema(shape param.Shape, f param.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "array"}
	if f.Length > 0 {
		s.MaxItems = &f.Length
	}
	if shape.Item != nil {
		s.Items = valueSchema(*shape.Item, param.Field{Range: f.Range})
		if f.Required {
			s.MinItems = new(1)
		}
		if shape.AsText {
			s.Type = ""
			s.Types = []string{"array", "string"}
		}
		return s
	}
	// This is a list of numbers, each real or a pair [re, im]. A clip of a recording may stand for it.
	s.MinItems = new(1)
	s.Items = &jsonschema.Schema{
		Types:    []string{"number", "array"},
		Items:    &jsonschema.Schema{Type: "number"},
		MinItems: new(2),
		MaxItems: new(2),
	}
	return &jsonschema.Schema{OneOf: []*jsonschema.Schema{s, reference("Clip")}}
}

func numberSchema(numberType string, f param.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: numberType}
	if f.Range.OpenMin {
		s.ExclusiveMinimum = &f.Range.Min
	} else {
		s.Minimum = &f.Range.Min
	}
	if f.Range.OpenMax {
		s.ExclusiveMaximum = &f.Range.Max
	} else {
		s.Maximum = &f.Range.Max
	}
	return s
}
