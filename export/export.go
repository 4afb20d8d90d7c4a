// Package export writes an experiment's results as files for other programs.
package export

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// Request says what to write.
type Request struct {
	// Format is one of Formats; empty is json.
	Format string
	// Summary leaves the arrays that run over time out of json and csv.
	Summary bool
	// Signals lists the channels of a wav, from the letters x, d, y and e; empty is xd.
	Signals string
	// Filter is the one whose y and e a wav holds, counted from 1; 0 is the first that has them.
	Filter int
}

// File is a request that has been checked against a plan.
type File struct {
	ContentType string
	// Detail is what the job must record.
	Detail engine.Detail
	// Memory is the bytes that writing takes, besides the job's.
	Memory int
	Write  func(w io.Writer, r *engine.Result) error

	note func(r *engine.Result) string
}

// Note says, in ASCII, how the file's values differ from the result's. It is "" if they do not.
func (f File) Note(r *engine.Result) string {
	if f.note == nil {
		return ""
	}
	return f.note(r)
}

// format is one kind of file.
type format struct {
	name    string
	prepare func(*engine.Plan, Request) (File, error)
	// reduce, if it is set, leaves out of the experiment what the format has no use for.
	reduce func(engine.Experiment) engine.Experiment
}

var formats = []format{
	{name: "json", prepare: jsonFile},
	{name: "csv", prepare: curvesFile},
	{name: "signals", prepare: signalsFile, reduce: engine.Experiment.FirstRun},
	{name: "inputs", prepare: inputsFile, reduce: engine.Experiment.FirstRun},
	{name: "statistics", prepare: statisticsFile, reduce: engine.Experiment.FirstRun},
	{name: "wav", prepare: wavFile, reduce: engine.Experiment.FirstRun},
	{name: "python", prepare: python.scriptFile, reduce: engine.Experiment.FirstRun},
	{name: "matlab", prepare: matlab.scriptFile, reduce: engine.Experiment.FirstRun},
	{name: "python-curve", prepare: python.curveScriptFile, reduce: withoutSweep},
	{name: "matlab-curve", prepare: matlab.curveScriptFile, reduce: withoutSweep},
}

func withoutSweep(e engine.Experiment) engine.Experiment {
	e.Sweep = nil
	return e
}

// Formats names what can be written.
func Formats() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// Prepare returns the plan to run for a request, and the file to write from its result.
// It refuses a request that cannot be met, before anything is run or written.
func Prepare(e engine.Experiment, host engine.Host, r Request) (*engine.Plan, File, error) {
	names := Formats()
	i := slices.Index(names, cmp.Or(r.Format, "json"))
	if i < 0 {
		return nil, File{}, param.Errorf("format", "%s is unknown; allowed: %s", param.Quote(r.Format), strings.Join(names, ", "))
	}
	if formats[i].reduce != nil {
		e = formats[i].reduce(e)
	}
	plan, err := engine.Prepare(e, host)
	if err != nil {
		return nil, File{}, err
	}
	file, err := formats[i].prepare(plan, r)
	return plan, file, err
}

func jsonFile(_ *engine.Plan, r Request) (File, error) {
	return File{
		ContentType: "application/json",
		Detail:      engine.ReportDetail(r.Summary),
		Write:       func(w io.Writer, result *engine.Result) error { return result.Report(w, r.Summary) },
	}, nil
}

// SampledFilter returns the index of a filter that works on samples, given its number from 1, or 0 for the first.
func SampledFilter(p *engine.Plan, number int) (int, error) {
	if number < 0 || number > len(p.Names) {
		return 0, param.Errorf("filter", "is %d, but must be from 1 to %d", number, len(p.Names))
	}
	index := number - 1
	if number == 0 {
		index = slices.IndexFunc(p.Descriptions, func(d filter.Description) bool { return !d.Deterministic })
	}
	if index < 0 || p.Descriptions[index].Deterministic {
		return 0, param.Errorf("", "steepest descent works on R and p, and has no signals; "+
			"choose a filter that works on samples, such as lms")
	}
	return index, nil
}
