// Package cli is the adaptlab command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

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
	Course  courseCommand  `cmd:"" help:"Start or check a course of your own."`
	Mark    markCommand    `cmd:"" help:"Mark the homework that students have handed in."`
	Publish publishCommand `cmd:"" help:"Write the lab as plain files, for any web host."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of an experiment file."`
	Health  healthCommand  `cmd:"" help:"Exit with 0 if the lab on this machine answers."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

const (
	exitSuccess = 0
	exitFailure = 1
	// exitBadInput is for a flag, a file or an experiment that the user must correct.
	exitBadInput = 2
)

// inputError marks an error that exits with exitBadInput. A *param.Error needs no such mark.
type inputError struct{ error }

// Main runs the command line and returns its exit code.
func Main(ctx context.Context, args []string, streams Streams) int {
	err := runCommandLine(ctx, args, streams)
	if err == nil {
		return exitSuccess
	}
	_, _ = fmt.Fprintln(streams.Err, "adaptlab:", err)
	if errors.As(err, new(inputError)) || errors.As(err, new(*param.Error)) {
		return exitBadInput
	}
	return exitFailure
}

func runCommandLine(ctx context.Context, args []string, streams Streams) error {
	helpWasShown := false
	parser := kong.Must(&commands{},
		kong.Name("adaptlab"),
		kong.Description("An interactive laboratory for adaptive filters."),
		kong.Vars{"formats": strings.Join(append(export.Formats(), export.Pgfplots), ", ")},
		// Each flag can also be given as a variable: --max-work is ADAPTLAB_MAX_WORK.
		kong.DefaultEnvars("ADAPTLAB"),
		kong.Writers(streams.Out, streams.Err),
		// Kong would end the process after --help.
		kong.Exit(func(int) { helpWasShown = true }),
		// These become the arguments of each command's Run method.
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(streams, startedFromDesktop(args)),
	)
	command, err := parser.Parse(args)
	if helpWasShown {
		return nil
	}
	if err != nil {
		return inputError{fmt.Errorf("%w (see adaptlab --help)", err)}
	}
	return command.Run()
}
