package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/export"
)

type runCommand struct {
	Input   experimentInput `embed:""`
	Summary bool            `help:"Leave out the arrays that run over time."`
	Format  string          `default:"json" enum:"${formats}" help:"What to write: ${formats}."`
	Plot    string          `placeholder:"NAME" help:"Write this plot, such as learning, in the format pgfplots or csv."`
	Signals string          `placeholder:"LETTERS" help:"The channels of a wav, from x, d, y and e. The default is xd."`
	Filter  int             `placeholder:"NUMBER" help:"The filter whose y and e a wav holds, counted from 1."`
	Output  string          `placeholder:"FILE" help:"Write to this file, and not to standard output."`
}

// formatFor gives the format that a user probably wants in a file with some extension.
var formatFor = map[string]string{
	".csv": "signals for x, d, y and e",
	".wav": "wav --signals e for the error as sound",
	".py":  "python for a script",
	".tex": "pgfplots for a figure",
	".m":   "matlab for a script",
}

func (c *runCommand) Run(ctx context.Context, streams Streams) error {
	if err := checkOutput(c.Output, append([]string{c.Input.File}, c.Input.Data...)); err != nil {
		return inputError{err}
	}
	input, err := c.Input.read(streams.In)
	if err != nil {
		return inputError{err}
	}
	if c.Plot != "" || c.Format == export.Pgfplots {
		return c.runPlot(ctx, input, streams)
	}
	wanted := export.Request{Format: c.Format, Summary: c.Summary, Signals: c.Signals, Filter: c.Filter}
	plan, file, err := export.Prepare(input.experiment, input.host, wanted)
	if err != nil {
		return inputError{err}
	}
	file.Detail.Diagnosis = diagnose.WithAdvice
	result, err := runWithProgress(ctx, engine.NewJob(plan, file.Detail), streams)
	if err != nil {
		return err
	}
	result.Notes = append(result.Notes, input.notes...)
	// Only JSON has a place for notes.
	if c.Format != "json" {
		tell(streams.Err, result.Notes)
	}
	if note := file.Note(result); note != "" {
		tell(streams.Err, []string{note})
	}
	if extension := strings.ToLower(filepath.Ext(c.Output)); c.Format == "json" && formatFor[extension] != "" {
		tell(streams.Err, []string{fmt.Sprintf("%s gets JSON, whatever its name. Add --format %s.", c.Output, formatFor[extension])})
	}
	return c.write(streams, func(w io.Writer) error { return file.Write(w, result) })
}

func runWithProgress(ctx context.Context, job *engine.Job, streams Streams) (*engine.Result, error) {
	hideProgress := showProgress(streams.Err, job)
	defer hideProgress()
	return job.Run(ctx, runtime.GOMAXPROCS(0))
}

// write sends the output where --output says.
func (c *runCommand) write(streams Streams, write func(io.Writer) error) error {
	if c.Output == "" || c.Output == "-" {
		return write(streams.Out)
	}
	return writeFile(c.Output, write)
}
