// Command generate writes what derives from the Go declarations: the browser's types and the
// manual's parameter tables.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"reflect"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

func main() {
	types, reference := flag.String("types", "", "TypeScript file to write"), flag.String("reference", "", "Markdown file to write")
	flag.Parse()
	schema := param.Describe(reflect.TypeFor[engine.Experiment](), reflect.TypeFor[view.View]())
	if err := errors.Join(os.WriteFile(*types, typeScript(schema), 0o644), os.WriteFile(*reference, markdown(schema), 0o644)); err != nil {
		log.Fatal(err)
	}
}

// variantOf returns the union that a definition belongs to, and its entry there.
func variantOf(schema param.Schema, name string) (key string, variant param.Shape) {
	for _, union := range schema.Definitions {
		for _, variant := range union.Fields {
			if union.Key != "" && variant.Of == name {
				return union.Key, variant
			}
		}
	}
	return "", param.Shape{}
}
