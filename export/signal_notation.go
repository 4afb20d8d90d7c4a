package export

import "strings"

// signalNotation is how a language makes signals. A signal is a column with an entry for each of the
// L instants in t. The fields that are strings are formats for fmt.
type signalNotation struct {
	// arithmetic turns MATLAB's notation for arithmetic on entries into the language's.
	arithmetic *strings.Replacer
	// These take a number of columns, and have a row for each instant.
	normal, uniform func(columns string) string
	zeros           string

	// These take their coefficients, and then the signal.
	fir, allPole, delayed string
	// phases takes their number, and phase takes an index from 0 and then one from 1.
	phases, phase string
	// splice takes a variable, an instant, and the value that it is to have from then on.
	splice string

	// delayLine takes a signal and a length. The next two take those, joined by betweenLines.
	delayLine, oneLine, severalLines, betweenLines string
	// vectors takes a matrix with a row for each instant, and so do the two parts of a snapshot.
	vectors, snapshotInputs, snapshotDesired string
	// squareRoot takes a variable and R. It sets the variable to the transpose of the Hermitian root of R.
	squareRoot string
	product    string
	// dropLead cuts the samples before n = 0 from desired.
	dropLead string

	// plantLoop takes a variable, its number of taps, the type of its numbers, and lines that set h from n.
	plantLoop string
	// driftLoop takes what is kept of the drift at each sample.
	driftLoop string
}

// withColumns returns a function that gives the first text for one column, and fills in the second for more.
func withColumns(column, matrix string) func(string) string {
	return func(columns string) string {
		if columns == "1" {
			return column
		}
		return strings.Replace(matrix, "%s", columns, 1)
	}
}

var pythonSignals = signalNotation{
	arithmetic: strings.NewReplacer(".*", " * ", "./", " / ", "*", " * ", "/", " / ", "pi", "np.pi", "sqrt", "np.sqrt", "cos", "np.cos",
		"exp", "np.exp", "log", "np.log", "sign", "np.sign", "floor", "np.floor", "conj", "np.conj"),
	normal:  withColumns("rng.standard_normal(L)", "rng.standard_normal((L, %s))"),
	uniform: withColumns("rng.random(L)", "rng.random((L, %s))"),
	zeros:   "np.zeros(L)",

	fir:     "fir(%s, %s)",
	allPole: "all_pole(%s, %s)",
	delayed: "np.roll(%[2]s, %[1]d)",
	phases:  "phases = rng.uniform(0, 2 * np.pi, %d)",
	phase:   "phases[%[1]d]",
	splice:  "later = %[3]s\n%[1]s = np.concatenate([%[1]s[t < %[2]d], later[t >= %[2]d]])",

	delayLine:       "delay_line(%s, %s)",
	oneLine:         "regressors = %s",
	severalLines:    "regressors = np.hstack([%s])",
	betweenLines:    ", ",
	vectors:         "regressors = %s[lead:]",
	snapshotInputs:  "%s[:, :M]",
	snapshotDesired: "%s[:, M]",
	squareRoot:      "%s = square_root(%s).T",
	product:         "%s @ %s",
	dropLead:        "desired = desired[lead:]",

	plantLoop: `%[1]s = np.zeros((L, %[2]d), %[3]s)  # a row for each instant
for n in range(N):
%[4]s
    %[1]s[lead + n] = h`,
	driftLoop: `drift = np.zeros(M)
for n in range(1, N):
    drift = %s + steps[lead + n]
    desired[n] += np.vdot(drift, regressors[n])`,
}

var matlabSignals = signalNotation{
	arithmetic: strings.NewReplacer(),
	normal:     withColumns("randn(L, 1)", "randn(L, %s)"),
	uniform:    withColumns("rand(L, 1)", "rand(L, %s)"),
	zeros:      "zeros(L, 1)",

	fir:     "filter(%s, 1, %s)",
	allPole: "filter(1, [1; %s], %s)",
	delayed: "circshift(%[2]s, %[1]d)",
	phases:  "phases = 2*pi*rand(%d, 1);",
	phase:   "phases(%[2]d)",
	splice:  "later = %[3]s;\n%[1]s(t >= %[2]d, :) = later(t >= %[2]d, :);",

	delayLine:       "%s(lead + n + 1 - (0:%s - 1)')",
	oneLine:         "regressors = @(n) %s;",
	severalLines:    "regressors = @(n) [%s];",
	betweenLines:    "; ",
	vectors:         "regressors = @(n) %s(lead + n + 1, :).';",
	snapshotInputs:  "%s(:, 1:M)",
	snapshotDesired: "%s(:, M + 1)",
	squareRoot:      "[Q, D] = eig(%[2]s);\n%[1]s = (Q*sqrt(max(real(D), 0))*Q').';",
	product:         "%s*%s",
	dropLead:        "desired = desired(lead + 1:end);",

	plantLoop: `%[1]s = zeros(L, %[2]d);  %% a row for each instant
for n = 0:N-1
%[4]s
    %[1]s(lead + n + 1, :) = h;
end`,
	driftLoop: `drift = zeros(M, 1);
for n = 1:N-1
    drift = %s + steps(lead + n + 1, :).';
    desired(n + 1) = desired(n + 1) + drift'*regressors(n);
end`,
}
