package homework

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"adaptlab/course"
)

// placeholder is one {{name}} or {{name[2]}} that stands for a hidden value.
//
// A hidden value is never written into the sheet's text, so nothing that is made from the text can hold it.
// The text gets a token instead, and only an experiment or a measure exchanges that for the value.
type placeholder struct {
	// written is what stood between the braces.
	written string
	value   any
	line    int
	isUsed  bool
}

// hiddenTokens maps each token to its placeholder.
type hiddenTokens map[string]*placeholder

var (
	placeholderPattern   = regexp.MustCompile(`\{\{ *(([A-Za-z]\w*)(?:\[(\d+)\])?) *\}\}`)
	tokenPattern         = regexp.MustCompile(`hiddenvalue\d+x`)
	checkedNumberPattern = regexp.MustCompile(`\{\{[-−]?[\d.]+\s+[=~]\s`)
	// powerInMeasurePattern finds {{a}}^2, which for a = −1 would be read as −(1²).
	powerInMeasurePattern = regexp.MustCompile(`\b(answer|measure|when):[^$]*\}\} *(\^|\*\*)`)
	// argumentsPattern finds placeholders that stand where TeX may read an argument, as in z^{{k}} or \frac{1}{{M}}.
	argumentsPattern = regexp.MustCompile(`(?:\\[A-Za-z]+|[\^_}\]])(?:` + placeholderPattern.String() + `)+`)
)

// fillIn replaces each placeholder in a sheet's body by its given value, or by a token for its hidden one.
func fillIn(file, body string, given, hidden values) (string, hiddenTokens, course.Faults) {
	var faults course.Faults
	tokens := hiddenTokens{}
	lines := strings.Split(course.ReplaceFormulae(body, groupArguments), "\n")
	for i, line := range lines {
		faults.Add(file, i+1, checkBraces(line))
		lines[i] = placeholderPattern.ReplaceAllStringFunc(line, func(match string) string {
			parts := placeholderPattern.FindStringSubmatch(match)
			written, name, index := parts[1], parts[2], parts[3]
			if _, isHidden := hidden[name]; !isHidden {
				value, err := given.lookUp(name, index)
				faults.Add(file, i+1, err)
				return strings.ReplaceAll(writeValue(value), "\n", " ")
			}
			value, err := hidden.lookUp(name, index)
			faults.Add(file, i+1, err)
			token := fmt.Sprintf("hiddenvalue%dx", len(tokens))
			tokens[token] = &placeholder{written: written, value: value, line: i + 1}
			return token
		})
	}
	return strings.Join(lines, "\n"), tokens, faults
}

// groupArguments puts braces round each placeholder that is an argument. Without them, TeX would take only the
// first digit of its value.
func groupArguments(formula string) string {
	return argumentsPattern.ReplaceAllStringFunc(formula, func(arguments string) string {
		return placeholderPattern.ReplaceAllString(arguments, "{$0}")
	})
}

func checkBraces(line string) error {
	switch {
	case checkedNumberPattern.MatchString(line):
		return errors.New("a sheet has no checked numbers, since its results differ between students")
	case powerInMeasurePattern.MatchString(line):
		return errors.New("in a measure, write a value's bare name, as in a^2; with braces, a negative one would lose its brackets")
	}
	return nil
}

// lookUp returns a value or, if there is an index, one entry of it.
func (v values) lookUp(name, index string) (any, error) {
	value, ok := v[name]
	if !ok {
		return nil, fmt.Errorf("{{%s}} names no value; add it under values or hidden, at the top of the sheet", name)
	}
	if index == "" {
		return value, nil
	}
	list, _ := value.([]any)
	i, err := strconv.Atoi(index)
	if err != nil || i >= len(list) {
		return nil, fmt.Errorf("%s has no entry %s; the entries of a list are counted from 0", name, index)
	}
	return list[i], nil
}

// inMeasure gives each hidden value in a measure its name back. A measure never leaves the server.
func (t hiddenTokens) inMeasure(measure string) string {
	return tokenPattern.ReplaceAllStringFunc(measure, func(token string) string {
		found, ok := t[token]
		if !ok {
			return token
		}
		found.isUsed = true
		return found.written
	})
}

// inExperiment exchanges the tokens in part of an experiment for their values, in place, and reports whether it had any.
// It does so only where mayHide allows. A token that is left elsewhere is reported as unused.
func (t hiddenTokens) inExperiment(node any, path string) (filled any, hadAny bool) {
	fill := func(child any, name string) any {
		filledChild, childHadAny := t.inExperiment(child, strings.TrimPrefix(path+"."+name, "."))
		hadAny = hadAny || childHadAny
		return filledChild
	}
	switch node := node.(type) {
	case string:
		if found, ok := t[node]; ok && mayHide(path) {
			found.isUsed = true
			return found.value, true
		}
	case []any:
		for i := range node {
			node[i] = fill(node[i], strconv.Itoa(i))
		}
	case map[string]any:
		for name := range node {
			node[name] = fill(node[name], name)
		}
	}
	return node, hadAny
}

var (
	mayHidePattern  = regexp.MustCompile(`^(scenario\.|events\.\d+\.(at|value))`)
	maySlidePattern = regexp.MustCompile(`^(filters\..*|taps|scenario\.delay)$`)
)

// maySlide reports whether a slider may set this parameter of a hidden problem. The page is sent its value.
func maySlide(path string) bool { return maySlidePattern.MatchString(path) }

// mayHide reports whether this parameter may take a hidden value.
func mayHide(path string) bool { return mayHidePattern.MatchString(path) && !maySlide(path) }

// misplaced reports each hidden value that stands where a student could see it.
func (t hiddenTokens) misplaced(file string) (faults course.Faults) {
	for _, found := range t {
		if !found.isUsed {
			const problem = "{{%s}} is hidden, so it can only be used in a measure, as an event's time or value, " +
				"or as a whole value in the scenario (other than its delay)"
			faults.Add(file, found.line, fmt.Errorf(problem, found.written))
		}
	}
	return faults
}
