package cli

import (
	_ "embed"
	"fmt"
	"runtime"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/lanes"
	"adaptlab/export"
)

// These commands print something about the program itself.

type schemaCommand struct{}

func (schemaCommand) Run(streams Streams) error {
	_, err := streams.Out.Write(export.Schema())
	return err
}

// version is that of the release. The script that builds the archives reads the same file.
//
//go:embed VERSION
var version string

type versionCommand struct{}

func (versionCommand) Run(streams Streams) error {
	_, err := fmt.Fprintf(streams.Out, "adaptlab %s, format version %d, %s, %s kernels\n",
		strings.TrimSpace(version), engine.Version, runtime.Version(), lanes.InstructionSets()[0])
	return err
}
