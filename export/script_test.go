package export

import (
	"fmt"
	"math/cmplx"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"adaptlab/engine"
	"adaptlab/engine/filter"
	"adaptlab/examples"
)

const (
	complexFilters = `{"algorithm": "lms", "mu": 0.02}, {"algorithm": "lms", "mu": 0.05, "leak": 0.1, "block": 3}, {"algorithm": "nlms"}, {"algorithm": "rls"},
		{"algorithm": "apa", "order": 3}, {"algorithm": "batch"}, {"algorithm": "batch", "method": "white"}, {"algorithm": "sd", "mu": 0.05, "momentum": 0.3}`
	realFilters = `{"algorithm": "sign-error"}, {"algorithm": "sign-data"}, {"algorithm": "sign-sign"}, {"algorithm": "sd"}, {"algorithm": "sd", "lineSearch": true},
		{"algorithm": "sd", "estimateFrom": 400}, {"algorithm": "nlms", "eps": 0}, {"algorithm": "lms", "leak": 0.1}`
	gngd        = `{"algorithm": "gngd"}`
	awkwardName = `a\nprint(1)\u2028'; disp(2) %{ \"\"\" coding: utf-7`
)

func scriptCases() map[string]string {
	cases := map[string]string{}
	for name, scenario := range map[string]string{
		"coloured": `{"kind": "identify", "input": {"spread": 10}}, "taps": 4, "start": [1, 0, -1, 0.5], "samples": 300`,
		"one tap":  `{"kind": "predict", "input": {"ar": [-0.5]}}, "taps": 1, "samples": 100`,
		"vectors":  `{"kind": "quadratic", "R": [[2, 1], [1, 2]], "p": [6, 4], "jmin": 5}, "samples": 100`,
		"recorded": `{"kind": "recorded", "x": [0, 0, 1, 2, -1, 0.5, 3, -2, 1, 0], "d": [1, 1, 2, 0, 1, -1, 2, 0, 1, 1]}, "taps": 3`,
		"events": `{"kind": "identify", "plant": [1, 0.5]}, "samples": 200,
			"events": [{"at": 50, "parameter": "filters.0.mu", "value": 0.003}, {"at": 120, "parameter": "scenario.plant", "value": [-1, 0.2]}]`,
	} {
		cases[name] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, complexFilters)
		cases[name+", other filters"] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, realFilters)
		cases[name+", GNGD"] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, gngd)
	}
	for name, scenario := range map[string]string{
		"complex":       `{"kind": "equalise", "channel": [1, [0.3, 0.4]], "symbols": "qpsk", "delay": 1}, "taps": 4, "samples": 300`,
		"complex array": `{"kind": "beamform", "sources": [{"angle": 10}, {"angle": -40}], "noise": 0.1}, "taps": 3, "samples": 200`,
	} {
		cases[name] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, complexFilters)
		cases[name+", GNGD"] = fmt.Sprintf(`{"scenario": %s, "filters": [%s]}`, scenario, gngd)
	}
	cases["awkward name"] = `{"scenario": {"kind": "recorded", "x": {"recording": "sunspots", "name": "` + awkwardName + `"}}, "filters": [{"algorithm": "nlms"}]}`
	for _, name := range []string{"three-filters", "equaliser", "race", "tracking", "sunspots", "ecg-hum"} {
		cases[name] = string(examples.Experiment(name))
	}
	return cases
}

func TestUsersTextStaysInItsComment(t *testing.T) {
	for format, comment := range map[string]string{"python": "# ", "matlab": "% "} {
		lines := strings.FieldsFunc(written(t, scriptCases()["awkward name"], Request{Format: format}), func(r rune) bool { return strings.ContainsRune("\n\r\u2028", r) })
		found := 0
		for i, line := range lines {
			// Python reads an encoding from a comment on its first two lines.
			if strings.Contains(line, "print(1)") || strings.Contains(line, "disp(2)") || strings.Contains(line, "utf-7") {
				if found++; i < 2 || !strings.HasPrefix(line, comment+"Experiment: ") {
					t.Errorf("%s, line %d: %s", format, i+1, line)
				}
			}
		}
		if found != 1 {
			t.Errorf("%s: the name is on %d lines", format, found)
		}
	}
}

// The programs are named by ADAPTLAB_PYTHON, which must have NumPy, and ADAPTLAB_OCTAVE.
func TestScriptsGiveTheLabsErrorsAndWeights(t *testing.T) {
	for format, language := range map[string]struct {
		*template.Template
		variable, file, print string
		flags                 []string
	}{
		"python": {python.Template, "ADAPTLAB_PYTHON", "reproduce.py", "print(%[1]q, *(repr(complex(v)).replace('j', 'i') for v in %[1]s))\n", []string{"-W", "error"}},
		"matlab": {matlab.Template, "ADAPTLAB_OCTAVE", "reproduce.m", "fprintf('%[1]s'); fprintf(' %%.17g%%+.17gi', [real(%[1]s(:)), imag(%[1]s(:))].'); fprintf('\\n');\n", []string{"--no-init-file", "--quiet"}},
	} {
		t.Run(format, func(t *testing.T) {
			program := os.Getenv(language.variable)
			if program == "" {
				t.Skip(language.variable + " is not set")
			}
			proved, worst := map[string]bool{}, 0.0
			for name, experiment := range scriptCases() {
				result := must(engine.NewJob(must(engine.Prepare(must(engine.Parse([]byte(experiment))), host())), engine.Everything()).Run(t.Context(), 2))
				script, want := written(t, experiment, Request{Format: format}), map[string][]complex128{}
				for i, f := range result.Filters {
					variable := variableFor(f.Name)
					if want["w_"+variable] = f.FirstRun.Weights.Values(); f.FirstRun.E.IsZero() {
						for _, cost := range f.MSE {
							want["J_"+variable] = append(want["J_"+variable], complex(cost, 0))
						}
					} else {
						want["e_"+variable] = f.FirstRun.E.Values()
					}
					proved[filter.Catalogue.Of(result.Experiment.Filters[i]).Name] = true
				}
				for variable := range want {
					script += fmt.Sprintf(language.print, variable)
				}
				path := filepath.Join(t.TempDir(), language.file)
				if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
					t.Fatal(err)
				}
				output, err := exec.CommandContext(t.Context(), program, append(language.flags, path)...).CombinedOutput()
				if err != nil {
					t.Errorf("%s: %v\n%.1000s", name, err, output)
					continue
				}
				for line := range strings.Lines(string(output)) {
					fields := append(strings.Fields(line), "")
					values, wanted := want[fields[0]]
					if !wanted || len(fields) != len(values)+2 {
						continue
					}
					delete(want, fields[0])
					for i, value := range values {
						gap := cmplx.Abs(must(strconv.ParseComplex(fields[i+1], 128)) - value)
						if worst = max(worst, gap); !(gap <= 1e-9) {
							t.Errorf("%s: %s[%d] = %s, and the lab has %v", name, fields[0], i, fields[i+1], value)
							break
						}
					}
				}
				for variable := range want {
					t.Errorf("%s: the script did not give all of %s", name, variable)
				}
			}
			t.Logf("the worst gap is %.2g", worst)
			for _, algorithm := range filter.Catalogue.Variants {
				if language.Lookup(algorithm.Name+" step") != nil && !proved[algorithm.Name] {
					t.Errorf("the script for %s was not tried", algorithm.Name)
				}
			}
		})
	}
}
