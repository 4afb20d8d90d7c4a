package course

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"adaptlab/examples"
)

//go:embed builtin starter
var embedded embed.FS

var (
	readBuiltin sync.Once
	builtin     *Course
)

// Builtin returns the course that comes with the lab. Its presets are the files in examples/.
// It is a function, and not a variable, so that the linker leaves the files out of a program that never calls it.
// A published site's worker must not carry the homework and the decks.
func Builtin() *Course {
	readBuiltin.Do(func() { builtin = read(embeddedFolder("builtin"), &Course{Presets: examples.Groups()}, nil) })
	if len(builtin.Faults) > 0 {
		panic(fmt.Sprintf("course: the built-in course is faulty:\n%v", builtin.Faults))
	}
	return builtin
}

// Starter returns the files of a small course for an instructor to start from.
func Starter() fs.FS { return embeddedFolder("starter") }

// ExampleSheets returns the files of the homework that comes with the lab, for an instructor to adapt.
func ExampleSheets() fs.FS { return embeddedFolder("builtin/homework") }

func embeddedFolder(name string) fs.FS {
	folder, err := fs.Sub(embedded, name)
	if err != nil {
		panic(err) // Sub fails only on a malformed name.
	}
	return folder
}
