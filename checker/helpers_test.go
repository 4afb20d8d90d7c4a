package checker

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adaptlab/dataset"
	"adaptlab/engine"
)

const samples = 120

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planOf(experiment string) *engine.Plan {
	return must(engine.Prepare(must(engine.Parse([]byte(experiment))).FirstRun(), engine.Host{}))
}

// task is an experiment that a student is asked to reproduce.
type task struct {
	// filter is the filter's fields, as JSON without the braces.
	filter              string
	taps, seed          int
	isComplex, hasStart bool
	// equalises sets a channel, and a short training, in place of the plant.
	equalises bool
}

const plainLMS = `"algorithm": "lms", "mu": 0.05`

var startingWeights = []string{"1", "-1.5", "0.25", "2", "-0.75"}

func (k task) plan() *engine.Plan {
	start := ""
	if k.hasStart {
		start = `"start": [` + strings.Join(startingWeights[:k.taps], ", ") + `], `
	}
	scenario := fmt.Sprintf(`"identify", "input": {"ar": [-0.5], "complex": %v}, "plant": [0.9, -0.6, 0.3], "noise": 0.1`, k.isComplex)
	if k.equalises {
		scenario = `"equalise", "training": 20`
	}
	return planOf(fmt.Sprintf(`{"scenario": {"kind": %s},
		%s"taps": %d, "samples": %d, "seed": %d, "filters": [{%s}]}`, scenario, start, k.taps, samples, k.seed, k.filter))
}

// shown returns a setting as the student reads it in the filter's caption, or 0 if it is not there.
func shown(p *engine.Plan, symbol string) float64 {
	match := regexp.MustCompile(symbol + ` (?:= )?([-+\d.e]+)`).FindStringSubmatch(p.FilterCaption(0))
	if match == nil {
		return 0
	}
	return must(strconv.ParseFloat(match[1], 64))
}

// carefulStudent copies the settings that the checker shows, and makes no slip.
func (k task) carefulStudent(p *engine.Plan) student {
	return student{
		algorithm:  strings.Split(k.filter, `"`)[3],
		taps:       k.taps,
		start:      p.Experiment.Start.Values(),
		mu:         shown(p, "μ"),
		leak:       shown(p, "γ"),
		eps:        shown(p, "ε"),
		forgetting: shown(p, "β"),
		delta:      shown(p, "δ"),
		block:      int(shown(p, "block")),
	}
}

func (s student) runOn(p *engine.Plan) work {
	in := p.Inputs(p.Samples)
	return s.run(in.X.Values(), in.D.Values())
}

func check(p *engine.Plan, file string) (Report, error) {
	recording, err := dataset.Read([]byte(file), "point")
	if err != nil {
		return Report{}, err
	}
	return Check(p, 0, recording, func() error { return nil })
}

// format writes one real number.
type format func(float64) string

func printf(verb string) format { return func(v float64) string { return fmt.Sprintf(verb, v) } }

var everyDigit = printf("%v")

func (f format) cell(v complex128) string {
	if imag(v) == 0 {
		return f(real(v))
	}
	return strings.Replace(f(real(v))+"+"+f(imag(v))+"j", "+-", "-", 1)
}

func (f format) row(values []complex128, separator string) string {
	var cells []string
	for _, v := range values {
		cells = append(cells, f.cell(v))
	}
	return strings.Join(cells, separator) + "\n"
}

func (f format) column(values []complex128) string { return f.row(values, "\n") }

func (f format) table(rows [][]complex128) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(f.row(row, ","))
	}
	return text.String()
}

// each returns the three files that a student may give.
func (f format) each(w work) map[string]string {
	return map[string]string{"errors": f.column(w.errors), "final weights": f.column(w.final()), "history": f.table(w.history)}
}

func asColumn(values []complex128) [][]complex128 { return slices.Collect(slices.Chunk(values, 1)) }

func transposed(rows [][]complex128) [][]complex128 {
	columns := make([][]complex128, len(rows[0]))
	for _, row := range rows {
		for i, v := range row {
			columns[i] = append(columns[i], v)
		}
	}
	return columns
}

// counting returns count whole numbers from first on.
func counting(first, count int) []complex128 {
	numbers := make([]complex128, count)
	for i := range numbers {
		numbers[i] = scalar(float64(first + i))
	}
	return numbers
}

// indexed puts each row's number in front of it.
func indexed(first int, rows [][]complex128) [][]complex128 {
	return transposed(append([][]complex128{counting(first, len(rows))}, transposed(rows)...))
}
