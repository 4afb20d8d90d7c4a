package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/term"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/scenario"
)

type runCommand struct {
	File    string `arg:"" help:"The experiment, or - for standard input."`
	Summary bool   `env:"ADAPTLAB_SUMMARY" help:"Leave out the arrays that run over time."`
	Data    string `placeholder:"FILE" env:"ADAPTLAB_DATA" help:"A CSV file with the samples of a recorded scenario."`
	X       string `placeholder:"COLUMN" env:"ADAPTLAB_X" help:"The column of x, by name or by number from 1."`
	D       string `placeholder:"COLUMN" env:"ADAPTLAB_D" help:"The column of d, by name or by number from 1."`
}

func (c *runCommand) Run(ctx context.Context, streams Streams) error {
	plan, notes, err := c.prepare(streams.In)
	if err != nil {
		return inputError{err}
	}
	job := engine.NewJob(plan, engine.ReportDetail(c.Summary))
	stop := showProgress(streams.Err, job)
	result, err := job.Run(ctx, runtime.GOMAXPROCS(0))
	if stop(); err != nil {
		return err
	}
	result.Notes = append(result.Notes, notes...)
	return result.Report(streams.Out, c.Summary)
}

func (c *runCommand) prepare(stdin io.Reader) (*engine.Plan, []string, error) {
	text, err := readText(c.File, stdin)
	if err != nil {
		return nil, nil, err
	}
	experiment, err := engine.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	notes, err := c.addData(experiment, stdin)
	if err != nil {
		return nil, nil, err
	}
	plan, err := engine.Prepare(experiment, engine.Host{})
	return plan, notes, err
}

func (c *runCommand) addData(experiment engine.Experiment, stdin io.Reader) ([]string, error) {
	recorded, isRecorded := experiment.Scenario.(*scenario.Recorded)
	switch {
	case c.Data == "" && c.X+c.D != "":
		return nil, errors.New("--x and --d choose columns of the file given with --data, which is missing")
	case c.Data == "":
		return nil, nil
	case !isRecorded:
		return nil, errors.New(`--data needs an experiment whose scenario.kind is "recorded"`)
	}
	text, err := readText(c.Data, stdin)
	if err != nil {
		return nil, err
	}
	pair, err := dataset.ReadCSV(text, c.X, c.D)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Data, err)
	}
	recorded.X, recorded.D = pair.X, pair.D
	return pair.Notes, nil
}

func readText(path string, stdin io.Reader) ([]byte, error) {
	if path == "-" {
		return dataset.ReadText(stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	text, err := dataset.ReadText(file)
	return text, errors.Join(err, file.Close())
}

// showProgress keeps a percentage on the terminal, if there is one, until it is stopped.
func showProgress(w io.Writer, job *engine.Job) (stop func()) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	done := make(chan struct{})
	var display sync.WaitGroup
	display.Go(func() {
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-tick:
				_, _ = fmt.Fprintf(w, "\rrunning: %3.0f%%", 100*job.Progress())
			case <-done:
				_, _ = fmt.Fprint(w, "\r             \r")
				return
			}
		}
	})
	return func() {
		close(done)
		display.Wait()
	}
}
