package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"adaptlab/course"
	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/scenario"
)

// experimentInput is an experiment file, and the files that hold its samples.
type experimentInput struct {
	File    string   `arg:"" help:"The experiment, or - for standard input."`
	Data    []string `placeholder:"FILE" sep:"none" help:"A table, or a WAV, MAT or .npy file, with the samples of a recorded scenario. Give it twice for one file each for x and d."`
	X       string   `placeholder:"COLUMN" help:"The column or channel of x, by name or by number from 1. A,B gives several inputs, which share the taps evenly."`
	D       string   `placeholder:"COLUMN" help:"The column or channel of d, by name or by number from 1."`
	From    *int     `placeholder:"SAMPLE" help:"The first sample to use, counted from 0."`
	Decimal string   `placeholder:"MARK" default:"" enum:",point,comma" help:"The tables' decimal mark, point or comma, where their numbers leave it ambiguous."`
	Course  string   `placeholder:"DIR" help:"A course whose recordings the experiment names."`
}

func (in *experimentInput) readRecording(path string, stdin io.Reader) (dataset.File, error) {
	if path == "-" && in.File == "-" {
		return dataset.File{}, errors.New("only one file can come from standard input")
	}
	content, err := readFile(path, stdin)
	if err != nil {
		return dataset.File{}, err
	}
	recording, err := dataset.Read(content, in.Decimal)
	if err != nil {
		return dataset.File{}, fmt.Errorf("%s: %w", path, withHint(err))
	}
	return dataset.File{Name: path, Recording: recording}, nil
}

// withHint names the flags that settle how an ambiguous file is read.
func withHint(err error) error {
	if ambiguity, ok := errors.AsType[*dataset.AmbiguityError](err); ok {
		return fmt.Errorf("%w (%s)", err, ambiguity.Hint())
	}
	return err
}

// readInput is an experiment with its samples.
type readInput struct {
	experiment engine.Experiment
	// text is that of the experiment's file.
	text []byte
	// notes say how the samples were read.
	notes []string
	// host has the recordings that the experiment may name, and none of a server's limits.
	host engine.Host
}

func (in *experimentInput) read(stdin io.Reader) (input readInput, err error) {
	input.host, err = in.host()
	if err != nil {
		return input, err
	}
	content, err := readFile(in.File, stdin)
	if err != nil {
		return input, err
	}
	input.text, err = dataset.ReadText(bytes.NewReader(content))
	if err != nil {
		return input, err
	}
	input.experiment, err = engine.Parse(input.text)
	if err != nil {
		return input, err
	}
	if in.Data == nil {
		if in.X != "" || in.D != "" || in.From != nil {
			return input, errors.New("--x, --d and --from choose from the file given with --data, which is missing")
		}
		return input, nil
	}
	recorded, ok := input.experiment.Scenario.(*scenario.Recorded)
	if !ok {
		return input, errors.New(`--data needs an experiment whose scenario.kind is "recorded"`)
	}
	input.notes, err = in.readSamples(recorded, stdin)
	return input, err
}

func (in *experimentInput) host() (engine.Host, error) {
	host := engine.Host{Library: dataset.Library(nil)}
	if in.Course == "" {
		return host, nil
	}
	folder, err := courseFolder(in.Course)
	if err != nil {
		return host, err
	}
	return course.Read(folder).WithRecordings(host), nil
}

// readSamples gives a scenario its x and d from the files of --data, and their sample rate if it has none.
func (in *experimentInput) readSamples(recorded *scenario.Recorded, stdin io.Reader) (notes []string, err error) {
	var files []dataset.File
	for _, path := range in.Data {
		file, err := in.readRecording(path, stdin)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	pair, err := dataset.FindPair(files, in.X, in.D)
	if err != nil {
		return nil, withHint(err)
	}
	signals, err := pair.Signals(files, in.From)
	if err != nil {
		return nil, err
	}
	recorded.X = signals.X
	recorded.D = signals.D
	recorded.MoreInputs = signals.MoreInputs

	notes = signals.Notes
	fileRate := signals.Rate
	switch {
	case fileRate <= 0:
		// The files state no rate.
	case recorded.Rate == nil:
		recorded.Rate = &fileRate
	case *recorded.Rate != fileRate:
		notes = append(notes, fmt.Sprintf("The experiment's rate, %g Hz, is used, and not the file's %g Hz.", *recorded.Rate, fileRate))
	}
	return notes, nil
}
