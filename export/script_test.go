package export

import (
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/engine/param"
	"adaptlab/examples"
)

const (
	complexFilters = `{"algorithm": "lms", "mu": 0.02}, {"algorithm": "lms", "mu": 0.05, "leak": 0.1, "block": 3},
		{"algorithm": "nlms"}, {"algorithm": "rls"}, {"algorithm": "apa", "order": 3}, {"algorithm": "batch"},
		{"algorithm": "batch", "method": "white"}, {"algorithm": "sd", "mu": 0.05, "momentum": 0.3}`
	realFilters = `{"algorithm": "sign-error"}, {"algorithm": "sign-data"}, {"algorithm": "sign-sign"},
		{"algorithm": "sd"}, {"algorithm": "sd", "lineSearch": true}, {"algorithm": "sd", "estimateFrom": 400},
		{"algorithm": "nlms", "eps": 0}, {"algorithm": "lms", "leak": 0.1}`
	// typedFilters have awkward names, and variables named as the scripts' own, as functions and as another filter's result.
	typedFilters = `{"algorithm": "lms"},
		{"algorithm": "rule", "name": "'); disp(2) %{ \"); print(1) #", "parameters": {"mu": 0.02, "lambda": 0.9, "N": [1, 2]},
			"setup": "start = 0; sum = 1; w_lms = 7; desired = zeros(M, 1); % print(1)",
			"update": "desired = lambda*desired + conj(e)*x; start = start + 1; w = w + mu*desired/N(2)/(sum + 1/start); mu = 0.999*mu;"},
		{"algorithm": "rule", "name": "λ", "parameters": {"mu": 0.05}, "update": "w = w + mu*(p - R*w)/sum(ones(M, 1));"},
		{"algorithm": "rule", "name": "lms", "parameters": {"mu": 0.02}, "setup": "c = 0;", "output": "y = w'*x + c;",
			"update": "w = w + mu*conj(e)*x; c = c + mu*e;"}`
	awkwardName = `a\nprint(1)\u2028'; disp(2) %{ \"\"\" coding: utf-7`
)

// scriptCases returns experiments, by name, that between them take every branch of the templates.
func scriptCases() map[string]string {
	cases := map[string]string{}
	for name, scenario := range map[string]string{
		"coloured": `{"kind": "identify", "input": {"spread": 10}}, "taps": 4, "start": [1, 0, -1, 0.5], "samples": 300`,
		"one tap":  `{"kind": "predict", "input": {"ar": [-0.5]}}, "taps": 1, "samples": 100`,
		"vectors":  `{"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4], "jmin": 5}, "samples": 100`,
		"recorded": `{"kind": "recorded", "x": [0, 0, 1, 2, -1, 0.5, 3, -2, 1, 0], "d": [1, 1, 2, 0, 1, -1, 2, 0, 1, 1]}, "taps": 3`,
		"secondary path": `{"kind": "anc", "secondary": [1, 0.3], "primary": [0, 1, 0.5]}, "samples": 60,
			"events": [{"at": 30, "parameter": "scenario.estimate", "value": [0.9, 0.2, 0.1]}]`,
		"cleared and frozen": `{"kind": "identify", "plant": [1, 0.5, -0.3]}, "start": [0.2, 0, 1], "samples": 120,
			"events": [{"at": 21, "parameter": "weights", "value": "freeze"}, {"at": 30, "parameter": "scenario.input", "value": 2},
				{"at": 40, "parameter": "weights", "value": "release"}, {"at": 71, "parameter": "weights", "value": "clear"}]`,
		"events": `{"kind": "identify", "plant": [1, 0.5]}, "samples": 200,
			"events": [{"at": 50, "parameter": "filters.0.mu", "value": 0.003}, {"at": 120, "parameter": "scenario.plant", "value": [-1, 0.2]}]`,
	} {
		cases[name] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, complexFilters)
		cases[name+", other filters"] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, realFilters)
		addRuleCases(cases, name, scenario)
	}
	for name, scenario := range map[string]string{
		"complex": `{"kind": "equalise", "channel": [1, [0.3, 0.4]], "symbols": "qpsk", "delay": 1}, "taps": 4, "samples": 300`,
		"decisions": `{"kind": "equalise", "symbols": "16qam", "snr": 15, "training": 60, "trainingSymbols": "qpsk"},
			"taps": 4, "samples": 150`,
		"complex array": `{"kind": "beamform", "sources": [{"angle": 10}, {"angle": -40}], "noise": 0.1}, "taps": 3, "samples": 200`,
	} {
		cases[name] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, complexFilters)
		addRuleCases(cases, name, scenario)
	}
	cases["events that change a rule"] = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 3, "samples": 60,
		"filters": [{"algorithm": "lms"}, {"algorithm": "sd"}, {"algorithm": "kwong"}, {"algorithm": "lms-newton"},
			{"algorithm": "rule", "parameters": {"h": [1, 2]}, "update": "w = w + h(1)*e*x/(h(2) + x'*x)"}],
		"events": [{"at": 10, "parameter": "filters.0.leak", "value": 0.5}, {"at": 15, "parameter": "filters.1.momentum", "value": 0.5},
			{"at": 20, "parameter": "filters.2.mu", "value": 0.01}, {"at": 25, "parameter": "scenario.input.spread", "value": 3},
			{"at": 30, "parameter": "filters.4.parameters.h", "value": [0.5, 1]}, {"at": 50, "parameter": "filters.1.lineSearch", "value": true}]}`
	cases["plant in n"] = `{"scenario": {"kind": "identify", "plant": "[1; exp(j*n/20)]", "input": {"spread": 4}}, "samples": 80,
		"filters": [` + complexFilters + `], "events": [{"at": 50, "parameter": "scenario.plant", "value": [1, 2]},
			{"at": 20, "parameter": "weights", "value": "freeze"}, {"at": 33, "parameter": "weights", "value": "release"}]}`
	cases["frozen through a secondary path"] = strings.Replace(string(examples.Experiment("anc-plain-lms")), "{", `{"events": [
		{"at": 20, "parameter": "weights", "value": "freeze"}, {"at": 50, "parameter": "weights", "value": "release"},
		{"at": 80, "parameter": "weights", "value": "clear"}],`, 1)
	cases["SD frozen before a secondary path"] = `{"scenario": {"kind": "anc"}, "samples": 40, "filters": [{"algorithm": "sd"}],
		"events": [{"at": 20, "parameter": "weights", "value": "freeze"}]}`
	cases["awkward name"] = `{"scenario": {"kind": "recorded", "x": {"recording": "sunspots", "name": "` + awkwardName + `"}},
		"filters": [{"algorithm": "nlms"}]}`
	for _, name := range []string{"three-filters", "equaliser", "race", "tracking", "sunspots", "ecg-hum"} {
		cases[name] = string(examples.Experiment(name))
	}
	return cases
}

// addRuleCases adds the typed rules on a scenario, and each algorithm that runs as a rule and that the scenario allows.
func addRuleCases(cases map[string]string, name, scenario string) {
	const format, mostFilters = `{"scenario": %s, "filters": [%s]}`, 8
	cases[name+", typed rules"] = fmt.Sprintf(format, scenario, typedFilters)
	var filters []string
	for _, variant := range filter.Catalogue.Variants {
		_, isTuned := variant.Zero.(filter.Tuned)
		one := fmt.Sprintf(`{"algorithm": %q}`, variant.Name)
		experiment, err := engine.Parse(fmt.Appendf(nil, format, scenario, one))
		if err == nil {
			_, err = engine.Prepare(experiment, engine.Host{})
		}
		if err == nil && !isTuned {
			filters = append(filters, one)
		}
	}
	for group := range slices.Chunk(filters, mostFilters) {
		cases[name+", from "+group[0]] = fmt.Sprintf(format, scenario, strings.Join(group, ", "))
	}
}

// A command needs brackets, and those of a name must not get past its comment. A rule's comments are not printed at all.
func TestARulesNameAndTextCarryNoCommand(t *testing.T) {
	experiment := `{"scenario": {"kind": "identify"}, "samples": 5, "filters": [` + typedFilters + `]}`
	for format, comment := range map[string]string{"python": "#", "matlab": "%"} {
		found := 0
		for line := range strings.Lines(written(t, experiment, Request{Format: format})) {
			if !strings.Contains(line, "print(1)") && !strings.Contains(line, "disp(2)") {
				continue
			}
			found++
			if !strings.HasPrefix(line, comment) {
				t.Errorf("%s: %s", format, line)
			}
		}
		if found == 0 {
			t.Errorf("%s: the name is nowhere", format)
		}
	}
}

func TestUsersTextStaysInItsComment(t *testing.T) {
	isLineEnd := func(r rune) bool { return strings.ContainsRune("\n\r\u2028", r) }
	for format, comment := range map[string]string{"python": "# ", "matlab": "% "} {
		script := written(t, scriptCases()["awkward name"], Request{Format: format})
		found := 0
		for i, line := range strings.FieldsFunc(script, isLineEnd) {
			hasName := strings.Contains(line, "print(1)") || strings.Contains(line, "disp(2)") || strings.Contains(line, "utf-7")
			if !hasName {
				continue
			}
			found++
			// Python reads an encoding from a comment on its first two lines.
			if i < 2 || !strings.HasPrefix(line, comment+"Experiment: ") {
				t.Errorf("%s, line %d: %s", format, i+1, line)
			}
		}
		if found != 1 {
			t.Errorf("%s: the name is on %d lines", format, found)
		}
	}
}

// interpreter runs scripts in one language.
type interpreter struct {
	// programVariable is the environment variable that names the program.
	programVariable string
	flags           []string
	fileName        string
	// printFormat, given a variable's name, is code that prints the name and then each entry as a+bi.
	printFormat string
}

var interpreters = map[string]interpreter{
	"python": {
		programVariable: "ADAPTLAB_PYTHON",
		flags:           []string{"-W", "error"},
		fileName:        "reproduce.py",
		printFormat:     "print(%[1]q, *(repr(complex(v)).replace('j', 'i') for v in %[1]s))\n",
	},
	"matlab": {
		programVariable: "ADAPTLAB_OCTAVE",
		flags:           []string{"--no-init-file", "--quiet"},
		fileName:        "reproduce.m",
		printFormat:     "fprintf('%[1]s'); fprintf(' %%.17g%%+.17gi', [real(%[1]s(:)), imag(%[1]s(:))].'); fprintf('\\n');\n",
	},
}

// run runs a script, and returns the entries of the wanted variables as it printed them.
func (in interpreter) run(t *testing.T, script string, wanted map[string][]complex128) map[string][]string {
	t.Helper()
	for variable := range wanted {
		script += fmt.Sprintf(in.printFormat, variable)
	}
	path := filepath.Join(t.TempDir(), in.fileName)
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), os.Getenv(in.programVariable), append(in.flags, path)...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.1000s", err, output)
	}
	printed := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		if fields := strings.Fields(line); len(fields) > 0 {
			printed[fields[0]] = fields[1:]
		}
	}
	return printed
}

// labVariables returns the lab's value of each variable that a script computes.
func labVariables(result *engine.Result) map[string][]complex128 {
	variables := map[string][]complex128{}
	for i, f := range result.Filters {
		name := variableSuffixes(result.Plan.Names)[i]
		variables["w_"+name] = f.FirstRun.Weights.Values()
		if f.FirstRun.E.IsZero() {
			variables["J_"+name] = param.Real(f.MSE...).Values()
		} else {
			variables["e_"+name] = f.FirstRun.E.Values()
		}
	}
	return variables
}

func expectEntries(t *testing.T, variable string, printed []string, want []complex128) {
	t.Helper()
	if len(printed) != len(want) {
		t.Fatalf("%s has %d entries, and the lab has %d", variable, len(printed), len(want))
	}
	for i, value := range want {
		gap := cmplx.Abs(must(strconv.ParseComplex(printed[i], 128)) - value)
		if math.IsNaN(gap) || gap > 1e-9 {
			t.Fatalf("%s[%d] = %s, and the lab has %v", variable, i, printed[i], value)
		}
	}
}

// ADAPTLAB_PYTHON must name a Python that has NumPy, and ADAPTLAB_OCTAVE must name Octave.
func TestScriptsGiveTheLabsErrorsAndWeights(t *testing.T) {
	for format, in := range interpreters {
		t.Run(format, func(t *testing.T) {
			if os.Getenv(in.programVariable) == "" {
				t.Skip(in.programVariable + " is not set")
			}
			tried := map[string]bool{}
			for name, experiment := range scriptCases() {
				t.Run(name, func(t *testing.T) {
					result := firstRun(t, experiment)
					want := labVariables(result)
					printed := in.run(t, written(t, experiment, Request{Format: format}), want)
					for variable, values := range want {
						expectEntries(t, variable, printed[variable], values)
					}
					for _, algorithm := range result.Experiment.Filters {
						tried[filter.Catalogue.Of(algorithm).Name] = true
					}
				})
			}
			for _, algorithm := range filter.Catalogue.Variants {
				if !tried[algorithm.Name] {
					t.Errorf("the script for %s was not tried", algorithm.Name)
				}
			}
		})
	}
}
