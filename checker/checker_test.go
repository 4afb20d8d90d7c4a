package checker

import (
	"fmt"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const taps, samples, mu = 4, 3000, 0.02

// student is an LMS loop written here, apart from the lab's. Each field left out is the right one.
type student struct {
	mu          float64
	lag, from   int
	oldestFirst bool
	output      func(w, x complex128) complex128
	update      func(u []complex128, i int, e complex128) complex128
	store       func(before, after complex128) complex128
}

func (s student) run(x, d []complex128) (errors []complex128, history [][]complex128) {
	if s.output == nil {
		s.output = func(w, x complex128) complex128 { return cmplx.Conj(w) * x }
	}
	if s.update == nil {
		s.update = func(u []complex128, i int, e complex128) complex128 { return u[i] * cmplx.Conj(e) }
	}
	if s.mu == 0 {
		s.mu = mu
	}
	w := make([]complex128, taps)
	errors = make([]complex128, len(x))
	for n := s.from; n < len(x); n++ {
		u := make([]complex128, taps)
		for i := range u {
			if k := n - i - s.lag; k >= 0 && k < len(x) {
				u[i] = x[k]
			}
		}
		if s.oldestFirst {
			slices.Reverse(u)
		}
		miss := func() (e complex128) {
			for i := range w {
				e -= s.output(w[i], u[i])
			}
			return e + d[n]
		}
		errors[n] = miss()
		for i := range w {
			w[i] += complex(s.mu, 0) * s.update(u, i, errors[n])
		}
		if history = append(history, slices.Clone(w)); s.store != nil {
			errors[n] = s.store(errors[n], miss())
		}
	}
	return errors, history
}

func table(format string, rows ...[]complex128) string {
	var text strings.Builder
	for _, row := range rows {
		var cells []string
		for _, v := range row {
			if cells = append(cells, fmt.Sprintf(format, real(v))); imag(v) != 0 {
				cells[len(cells)-1] = fmt.Sprintf(format, v)
			}
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.String()
}

func column(format string, values []complex128) string {
	return table(format, slices.Collect(slices.Chunk(values, 1))...)
}

func planOf(isComplex bool, filter string) *engine.Plan {
	return must(engine.Prepare(must(engine.Parse(fmt.Appendf(nil, `{"scenario": {"kind": "identify", "input": {"ar": [-0.5], "complex": %v}}, "taps": %d, "samples": %d, "runs": 1, "filters": [%s]}`, isComplex, taps, samples, filter))), engine.Host{}))
}

func check(p *engine.Plan, file string) (Report, error) {
	return Check(p, 0, must(dataset.Read([]byte(file), "")), func() error { return nil })
}

var lms = fmt.Sprintf(`{"algorithm": "lms", "mu": %v}`, mu)

func TestARightFilterPassesHoweverItIsWritten(t *testing.T) {
	for _, isComplex := range []bool{false, true} {
		p := planOf(isComplex, lms)
		in := p.Inputs(samples)
		e, history := student{}.run(in.X.Values(), in.D.Values())
		late, _ := student{from: taps - 1}.run(in.X.Values(), in.D.Values())
		for name, file := range map[string]string{
			"errors": column("%v", e), "a row": table("%v", e), "csvwrite": column("%.5g", e), "four places": "e\n" + column("%.4f", e),
			"final": column("%v", history[samples-1]), "final row": table("%.4f", history[samples-1]),
			"history": table("%v", history...), "history from the start": "0,0,0,0\n" + table("%v", history...),
			"waits for a full line": column("%v", late), "and keeps only those": column("%v", late[taps-1:]),
		} {
			if r, err := check(p, file); err != nil || !r.Right {
				t.Errorf("%s, complex %v: %+v, %v", name, isComplex, r, err)
			}
		}
	}
}

func TestStartingFromZeroIsNoSlip(t *testing.T) {
	e := planOf(false, lms).Experiment
	e.Start = param.Real(1, -1, 0.5, 2)
	p := must(engine.Prepare(e, engine.Host{}))
	in := p.Inputs(samples)
	right, _ := student{}.run(in.X.Values(), in.D.Values())
	if r, err := check(p, column("%v", right)); err != nil || !r.Right || !strings.Contains(r.Text, "start from zero") {
		t.Errorf("%+v, %v", r, err)
	}
	doubled, _ := student{mu: 2 * mu}.run(in.X.Values(), in.D.Values())
	if r, err := check(p, column("%v", doubled)); err != nil || r.Slip != "2μ" {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestTheClassicSlipsAreNamed(t *testing.T) {
	plain := func(w, x complex128) complex128 { return w * x }
	unconjugated := func(u []complex128, i int, e complex128) complex128 { return u[i] * e }
	for _, c := range []struct {
		slip, first        string
		isComplex, weights bool
		student
	}{
		{"2μ", "e(1)", false, false, student{mu: 2 * mu}},
		{"2μ", "w[0]", false, true, student{mu: 2 * mu}},
		{"μ/2", "e(1)", true, false, student{mu: mu / 2}},
		{"reversed taps", "w[0]", false, true, student{oldestFirst: true}},
		{"reversed taps", "e(1)", false, false, student{update: func(u []complex128, i int, e complex128) complex128 { return u[taps-1-i] * e }}},
		{"error after the update", "e(0)", false, false, student{store: func(_, after complex128) complex128 { return after }}},
		{"wrong sign", "e(0)", false, false, student{store: func(e, _ complex128) complex128 { return -e }}},
		{"wrong sign", "e(1)", false, false, student{mu: -mu}},
		{"off by one", "e(1)", false, false, student{lag: 1}},
		{"off by one", "w[0]", false, true, student{lag: -1}},
		{"off by one", "", false, false, student{lag: 1, from: taps}},
		{"missing conjugate", "e(1)", true, false, student{update: unconjugated}},
		{"missing conjugate", "e(1)", true, false, student{output: plain}},
		{"missing conjugate", "e(1)", true, false, student{output: plain, update: unconjugated}},
		{"", "e(1)", false, false, student{mu: 1.3 * mu}},
	} {
		p := planOf(c.isComplex, lms)
		in := p.Inputs(samples)
		values, history := c.run(in.X.Values(), in.D.Values())
		if c.weights {
			values = history[len(history)-1]
		}
		r, err := check(p, column("%v", values))
		if err != nil || r.Right || r.Slip != c.slip || !strings.Contains(r.Text, "first difference is at "+c.first) || !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Differs }) {
			t.Errorf("want %q at %s, got %+v, %v", c.slip, c.first, r, err)
		}
	}
}

func TestTheFirstDifferenceIsShown(t *testing.T) {
	p := planOf(false, lms)
	in := p.Inputs(samples)
	e, _ := student{}.run(in.X.Values(), in.D.Values())
	right := e[1234]
	e[1234] += 0.01
	r := must(check(p, column("%v", e)))
	if want := (Row{"e(1234)", fmt.Sprintf("%.9g", real(e[1234])), fmt.Sprintf("%.9g", real(right)), true}); r.Right || len(r.Rows) != 5 || r.Rows[2] != want || r.Rows[1].Differs {
		t.Errorf("%+v", r)
	}
	if r := must(check(p, "0\n"+column("%v", append(e[:1234], right))+column("%v", e[1235:]))); r.Slip != "off by one" {
		t.Errorf("%+v", r)
	}
}

// The stepper must be the lab's filter, whichever that is.
func TestEveryFiltersOwnErrorsPass(t *testing.T) {
	for _, filter := range []string{`"nlms"`, `"rls"`, `"apa", "order": 3`, `"lms", "block": 4, "leak": 0.1`, `"sign-sign"`, `"batch"`} {
		p := planOf(false, `{"algorithm": `+filter+`}`)
		e := must(engine.NewJob(p, engine.Everything()).Run(t.Context(), 1)).Filters[0].FirstRun.E
		if r, err := check(p, column("%v", e.Values())); err != nil || !r.Right || !strings.Contains(r.Text, "full delay line") {
			t.Errorf("%s: %+v, %v", filter, r, err)
		}
	}
}

func TestAFileOfTheWrongShapeSaysWhatToGive(t *testing.T) {
	for file, want := range map[string]string{"1\n2\n": "Give the 3000 errors", "1\n2\nNaN\n4\n": "row 3, column 1"} {
		if _, err := check(planOf(false, lms), file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
