package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"adaptlab/checker"
	"adaptlab/engine"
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
	if err := printReport(streams.Out, report); err != nil {
		return err
	}
	if !report.Right {
		return errors.New("the numbers differ")
	}
	return nil
}

func (c *checkCommand) check(ctx context.Context, streams Streams) (checker.Report, error) {
	input, err := c.Input.read(streams.In)
	if err != nil {
		return checker.Report{}, err
	}
	yours, err := c.Input.readRecording(c.Yours, streams.In)
	if err != nil {
		return checker.Report{}, err
	}
	tell(streams.Err, append(input.notes, yours.Notes...))
	plan, err := engine.Prepare(input.experiment.FirstRun(), input.host)
	if err != nil {
		return checker.Report{}, err
	}
	index, err := checker.FilterIndex(plan, c.Filter)
	if err != nil {
		return checker.Report{}, err
	}
	return checker.Check(plan, index, yours.Recording, ctx.Err)
}

// printReport prints the verdict, and a table in which a star marks each number that differs.
func printReport(out io.Writer, report checker.Report) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	// Flush reports any failure to write.
	_, _ = fmt.Fprintln(table, report.Text)
	if len(report.Rows) > 0 {
		_, _ = fmt.Fprint(table, "\n\tyours\tthe lab's\n")
	}
	for _, row := range report.Rows {
		star := ""
		if row.Differs {
			star = "  *"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s%s\n", row.Where, row.Yours, row.Lab, star)
	}
	return table.Flush()
}
