// Package cli is the adaptlab command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"adaptlab/engine"
	"adaptlab/engine/lanes"
	"adaptlab/engine/param"
	"adaptlab/export"
)

// Streams are the program's standard input and outputs.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

type commands struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve the lab. This is the default."`
	Run     runCommand     `cmd:"" help:"Run an experiment file and print its result."`
	Check   checkCommand   `cmd:"" help:"Compare your own filter's errors or weights with the lab's."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of an experiment file."`
	Health  healthCommand  `cmd:"" help:"Exit with 0 if the lab on this machine answers."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// inputError is the user's to mend, and exits with 2.
type inputError struct{ error }

// Main runs the command line and returns its exit code.
func Main(ctx context.Context, args []string, streams Streams) int {
	exit := -1
	parser := kong.Must(&commands{},
		kong.Name("adaptlab"), kong.Description("An interactive laboratory for adaptive filters."),
		kong.Writers(streams.Out, streams.Err), kong.Exit(func(code int) { exit = code }),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(streams), kong.Vars{"formats": strings.Join(export.Formats(), ", ")})
	command, err := parser.Parse(args)
	switch {
	case exit >= 0: // --help
		return exit
	case err != nil:
		err = inputError{fmt.Errorf("%w (see adaptlab --help)", err)}
	default:
		err = command.Run()
	}
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(streams.Err, "adaptlab:", err)
	if errors.As(err, &inputError{}) || errors.As(err, new(*param.Error)) {
		return 2
	}
	return 1
}

type versionCommand struct{}

func (versionCommand) Run(streams Streams) error {
	version := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	_, err := fmt.Fprintf(streams.Out, "adaptlab %s, format version %d, %s, %s kernels\n", version, engine.Version, runtime.Version(), lanes.Paths()[0])
	return err
}
