package filter_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine"
	"adaptlab/engine/internal/expect"
	"adaptlab/engine/internal/simulate"
	"adaptlab/engine/param"
)

var freezeOctave = flag.Bool("freeze", false, "write the answers of ADAPTLAB_OCTAVE to "+octaveAnswers)

const octaveAnswers = "testdata/octave.json"

// octaveProgram is what a rule means. The rule's text goes in as it was written, and not through the lab's parser.
// It prints the final weights, the last error and the sum of the squared errors.
const octaveProgram = `clear all;
dctmtx = @(m) sqrt((1 + ((0:m-1)' > 0))/m).*cos(pi*(0:m-1)'*((0:m-1) + 0.5)/m);
M = %d; w = zeros(M, 1); s_hat = 1; R = [%s]; p = %s; the_line = %s; the_desired = %s; the_total = 0;
%s
for n = 0:numel(the_desired) - 1
  x = the_line(n + (M:-1:1)); d = the_desired(n + 1);
  %s
  e = d - y; the_last = e; the_total = the_total + abs(e)^2;
  %s
end
the_answer = [w; the_last; the_total];
fprintf('%%.17g ', [real(the_answer), imag(the_answer)].'); fprintf('\n');
`

func octaveColumn(values []complex128) string {
	entries := make([]string, len(values))
	for i, v := range values {
		entries[i] = fmt.Sprintf("%.17g%+.17gi", real(v), imag(v))
	}
	return "[" + strings.Join(entries, "; ") + "]"
}

func octaveProgramFor(plan *engine.Plan) string {
	typed, problem, in := plan.AsTypedRules(0)[0], plan.Problem(), plan.Inputs(plan.Samples)
	var rows []string
	for i := range plan.Taps {
		rows = append(rows, octaveColumn(problem.R.List(i).Values())+".'")
	}
	var setup strings.Builder
	for name, list := range typed.Parameters {
		setup.WriteString(name + " = " + octaveColumn(list.Values()) + ";\n")
	}
	return fmt.Sprintf(octaveProgram, plan.Taps, strings.Join(rows, "; "),
		octaveColumn(param.Separate(problem.P, plan.Components).Values()),
		octaveColumn(append(in.Past.Values(), in.X.Values()...)), octaveColumn(in.D.Values()),
		setup.String()+typed.Setup, cmp.Or(typed.Output, "y = w'*x;"), typed.Update)
}

// askOctave returns the answer for each plan, with real and imaginary parts in turn.
func askOctave(t *testing.T, octave string, plans map[string]*engine.Plan) map[string][]float64 {
	t.Helper()
	names := slices.Sorted(maps.Keys(plans))
	var programs strings.Builder
	for _, name := range names {
		programs.WriteString(octaveProgramFor(plans[name]))
	}
	command := exec.CommandContext(t.Context(), octave, "--no-init-file", "--quiet")
	command.Stdin = strings.NewReader(programs.String())
	output, err := command.Output()
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	if err != nil || len(lines) != len(names) {
		t.Fatalf("%v: %d answers for %d programs", err, len(lines), len(names))
	}
	answers := map[string][]float64{}
	for i, line := range lines {
		for field := range strings.FieldsSeq(line) {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatalf("%s: %v", names[i], err)
			}
			answers[names[i]] = append(answers[names[i]], param.Round(number, 13))
		}
	}
	return answers
}

func writeAnswers(t *testing.T, answers map[string][]float64) {
	t.Helper()
	text, err := json.Marshal(answers)
	if err == nil {
		err = os.WriteFile(octaveAnswers, []byte(strings.ReplaceAll(string(text), "],", "],\n")+"\n"), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func readAnswers(t *testing.T, file string) (answers map[string][]float64) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &answers)
	}
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

// The answers are frozen ones, unless ADAPTLAB_OCTAVE names Octave.
func TestEveryRuleGivesOctavesNumbers(t *testing.T) {
	t.Parallel()
	plans := map[string]*engine.Plan{}
	forEachCase(t, 1, func(name string, plan *engine.Plan) { plans[name] = plan })
	if octave := os.Getenv("ADAPTLAB_OCTAVE"); octave != "" {
		answers := askOctave(t, octave, plans)
		if *freezeOctave {
			writeAnswers(t, answers)
		}
		expectAnswers(t, plans, answers)
	}
	expectAnswers(t, plans, readAnswers(t, octaveAnswers))
}

func expectAnswers(t *testing.T, plans map[string]*engine.Plan, answers map[string][]float64) {
	t.Helper()
	for name, plan := range plans {
		want, ok := answers[name]
		if !ok {
			t.Errorf("%s has no frozen answer: run this test with ADAPTLAB_OCTAVE=octave-cli and -freeze", name)
			continue
		}
		run := simulate.RunPlan(t, plan, engine.Everything()).Filters[0].FirstRun
		got := run.Weights.Values()
		if plan.Descriptions[0].Deterministic {
			want = want[:2*plan.Taps] // It has no errors.
		} else {
			errors := run.E.Values()
			got = append(got, errors[len(errors)-1], cmplxs.Dot(errors, errors))
		}
		expect.AllNear(t, name, param.Interleave(got, 2), want, 1e-9)
	}
}
