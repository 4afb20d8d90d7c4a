package cli

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"

	"adaptlab/checker"
	"adaptlab/engine"
	"adaptlab/export"
)

type checkCommand struct {
	Input  experimentInput `embed:""`
	Yours  string          `arg:"" help:"A table of your errors e(n), your final weights, or your weights at each sample."`
	Filter int             `placeholder:"NUMBER" env:"ADAPTLAB_FILTER" help:"The filter to compare with, counted from 1."`
}

func (c *checkCommand) Run(ctx context.Context, streams Streams) error {
	report, err := c.check(ctx, streams)
	if err != nil {
		return inputError{err}
	}
	table := tabwriter.NewWriter(streams.Out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, report.Text) // Flush reports a failure to write
	for i, row := range report.Rows {
		if i == 0 {
			_, _ = fmt.Fprint(table, "\n\tyours\tthe lab's\n")
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s%s\n", row.Where, row.Yours, row.Lab, map[bool]string{true: "  *"}[row.Differs])
	}
	if err := table.Flush(); err != nil || report.Right {
		return err
	}
	return errors.New("the numbers differ")
}

func (c *checkCommand) check(ctx context.Context, streams Streams) (report checker.Report, err error) {
	experiment, notes, err := c.Input.read(streams.In)
	if err != nil {
		return report, err
	}
	yours, err := c.Input.readRecording(c.Yours, streams.In)
	if err != nil {
		return report, err
	}
	tell(streams.Err, append(notes, yours.Notes...))
	plan, err := engine.Prepare(experiment.FirstRun(), commandHost())
	if err != nil {
		return report, err
	}
	filter, err := export.SampledFilter(plan, c.Filter)
	if err != nil {
		return report, err
	}
	return checker.Check(plan, filter, yours.Recording, ctx.Err)
}
