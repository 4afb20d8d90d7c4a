package course

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"adaptlab/engine/param"
)

// Source is some YAML or JSON, and its place in a course: a whole file, or a block of a lesson.
type Source struct {
	File string
	// Line is where a fault of the whole is reported.
	Line int
	// text is padded with empty lines, so that its line numbers are those of the file.
	text string
}

// newSource returns the source whose text follows the given number of lines.
func newSource(file string, linesBefore int, text string) Source {
	return Source{File: file, Line: max(1, linesBefore), text: strings.Repeat("\n", linesBefore) + text}
}

// Decode fills in a struct, and refuses fields that it does not have. Its error joins a Fault for each.
func (s Source) Decode(dst any) error {
	decoder := yaml.NewDecoder(strings.NewReader(s.text))
	decoder.KnownFields(true)
	err := decoder.Decode(dst)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	wrongFields, ok := errors.AsType[*yaml.TypeError](err)
	if !ok {
		fault := s.yamlFault(err.Error())
		fault.Problem += `. Check the indentation, and put single quotes round any text that has ": " or, between braces, a comma`
		return fault
	}
	var faults []error
	for _, message := range wrongFields.Errors {
		faults = append(faults, s.yamlFault(message))
	}
	return errors.Join(faults...)
}

var (
	yamlMessagePattern  = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	unknownFieldPattern = regexp.MustCompile(`^field (.*) not found in type`)
	wrongTypePattern    = regexp.MustCompile("(?s)^cannot unmarshal !!(\\w+)(?: `(.*)`)? into (.*)$")
)

// yamlFault rewords a message of the YAML decoder, which would name Go's types.
func (s Source) yamlFault(message string) Fault {
	parts := yamlMessagePattern.FindStringSubmatch(message)
	line, _ := strconv.Atoi(parts[1]) // A message with no line gets 0.
	fault := Fault{File: s.File, Line: max(line, s.Line), Problem: parts[2]}
	if unknown := unknownFieldPattern.FindStringSubmatch(fault.Problem); unknown != nil {
		fault.Problem = fmt.Sprintf("the field %q is unknown", unknown[1])
		// Between braces, YAML takes the words after a comma for a field that has no value.
		if regexp.MustCompile(`,\s*` + regexp.QuoteMeta(unknown[1]) + `\s*[,}]`).MatchString(s.text) {
			fault.Problem += ". Between braces, put single quotes round any text that has a comma"
		}
	}
	if wrong := wrongTypePattern.FindStringSubmatch(fault.Problem); wrong != nil {
		fault.Problem = "expected " + describeType(wrong[3]) + " here"
	}
	return fault
}

func describeType(goType string) string {
	switch {
	case goType == "string":
		return "text, in single quotes if it starts with [ or {,"
	case goType == "int":
		return "a whole number"
	case goType == "float64":
		return "a number"
	case goType == "bool":
		return "true or false"
	case strings.HasPrefix(goType, "[]") || goType == "question.Guess":
		return "a list, such as [a, b],"
	}
	return "fields, such as {name: value},"
}

// numberSignPattern matches a comment that is more likely the rest of a sentence, as in "What is tap #2?".
var numberSignPattern = regexp.MustCompile(`^#\d`)

// CheckNumberSigns reports a text that a # cuts short.
func (s Source) CheckNumberSigns() error {
	if !strings.Contains(s.text, "#") {
		return nil
	}
	var document yaml.Node
	if err := s.Decode(&document); err != nil {
		return err
	}
	return s.checkNumberSignsIn(&document)
}

func (s Source) checkNumberSignsIn(node *yaml.Node) error {
	isBareText := node.Tag == "!!str" && node.Style == 0
	if isBareText && numberSignPattern.MatchString(node.LineComment) {
		const problem = "%s would be left out, as a comment. Put single quotes round the whole text or, for a comment, a space after the #"
		return Fault{File: s.File, Line: node.Line, Problem: fmt.Sprintf(problem, param.Quote(node.LineComment))}
	}
	for _, child := range node.Content {
		if err := s.checkNumberSignsIn(child); err != nil {
			return err
		}
	}
	return nil
}

// Locate turns an error into a Fault on the line of the field that it names. Nil and faults pass through.
func (s Source) Locate(err error) error {
	if _, hasPlace := errors.AsType[Fault](err); hasPlace || err == nil {
		return err
	}
	line := s.Line
	if inField, ok := errors.AsType[*param.Error](err); ok {
		// The engine's paths start inside the experiment.
		line = s.LineOf("set."+inField.Path, inField.Path, "experiment."+inField.Path, "view."+inField.Path)
	}
	var faults Faults
	faults.Add(s.File, line, err)
	return faults[0]
}

// LineOf returns the line of a field, given by a dotted path such as goals.1.measure. If there is no such field,
// it is the line of the nearest one that would hold it. Of several paths, the one that lacks least is used.
func (s Source) LineOf(paths ...string) int {
	var document yaml.Node
	if yaml.Unmarshal([]byte(s.text), &document) != nil || len(document.Content) == 0 {
		return s.Line
	}
	line := s.Line
	shortestRest := len(slices.MinFunc(paths, func(a, b string) int { return len(a) - len(b) }))
	for _, path := range paths {
		if found, rest := follow(document.Content[0], path); found > 0 && len(rest) < shortestRest {
			line = found
			shortestRest = len(rest)
		}
	}
	return line
}

// follow goes down a path as far as it can. It returns the line that it reached, or 0, and the rest of the path.
func follow(node *yaml.Node, path string) (line int, rest string) {
	for i, child := range node.Content {
		name := strconv.Itoa(i)
		value := child
		if node.Kind == yaml.MappingNode {
			if i%2 == 1 {
				continue // The keys and their values alternate.
			}
			name = child.Value
			value = node.Content[i+1]
		}
		// A key can itself have dots, as those under set do.
		if path == name || strings.HasPrefix(path, name+".") {
			line, rest = follow(value, strings.TrimPrefix(path[len(name):], "."))
			return max(line, child.Line), rest
		}
	}
	return 0, path
}
