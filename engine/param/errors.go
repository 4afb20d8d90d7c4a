package param

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Error says what is wrong with a parameter. Its Error method is for someone who writes JSON,
// and its Sentence method is for someone who uses the page's controls.
type Error struct {
	// Path is the dotted name of the field at fault, such as "filters.0.mu".
	Path string
	// Reason follows the path: "1.5 is out of range; it must be from 0 to 1".
	Reason string
	// Subject names the field by its labels: "step size of LMS 2". Label fills it in.
	Subject string
	// Predicate follows the subject: "must be 0 or more". Without one, Sentence uses Reason.
	Predicate string
	// Missing is the id of a recording, if its absence is all that is wrong.
	Missing string
	// BadPath is set by Set if the path leads nowhere, so that no value would have done.
	BadPath bool
	// Detail is an error that says more to a program, such as where in a rule's text the fault is.
	Detail error

	// cause is the error elsewhere that this field's value led to.
	cause *Error
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Reason
	}
	return e.Path + ": " + e.Reason
}

// Unwrap returns the Detail.
func (e *Error) Unwrap() error { return e.Detail }

// Sentence says what is wrong in the words of the page, with no path.
func (e *Error) Sentence() string {
	subject := cmp.Or(e.Subject, lastName(e.Path))
	var text string
	switch {
	case e.Missing != "" && e.cause == nil:
		text = e.Reason
	case e.cause != nil:
		text = subject + ": " + e.cause.Sentence()
	case e.Predicate != "":
		text = cmp.Or(subject, "this") + " " + e.Predicate
	case e.Path == "":
		text = e.Reason
	default:
		text = subject + ": " + e.Reason
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

// lastName returns the last step of a path that is not an index.
func lastName(path string) string {
	path = strings.TrimRight(path, ".0123456789")
	return path[strings.LastIndex(path, ".")+1:]
}

// Errorf returns an Error for the field at path.
func Errorf(path, format string, args ...any) error {
	return &Error{Path: path, Reason: fmt.Sprintf(format, args...)}
}

// Predicatef is Errorf for words that can follow the field's label as well as its path, such as
// "must be square".
func Predicatef(path, format string, args ...any) error {
	text := fmt.Sprintf(format, args...)
	return &Error{Path: path, Reason: text, Predicate: text}
}

// Within places an Error under a parent field. Other errors, and nil, pass through.
func Within(parent string, err error) error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	outer := *inner
	outer.Path = joinPath(parent, inner.Path)
	return &outer
}

// Blame returns an Error for the field at path, whose value led to err elsewhere.
func Blame(path string, err error) error {
	blamed := &Error{Path: path, Reason: err.Error()}
	if cause, ok := errors.AsType[*Error](err); ok {
		blamed.cause = cause
		blamed.Missing = cause.Missing
	}
	return blamed
}

func joinPath(parent, child string) string {
	if parent == "" || child == "" {
		return parent + child
	}
	return parent + "." + child
}

// wrongType returns the error for a value that is not of the wanted type, such as "a number".
func wrongType(value any, wanted string) error {
	return &Error{
		Reason:    Quote(value) + " is not " + wanted,
		Predicate: "must be " + wanted,
	}
}

func unknownField(name string, known []string) error {
	return &Error{
		Path:      truncate(name),
		Reason:    "unknown field " + Quote(name) + listChoices(name, known),
		Predicate: "has no setting called " + Quote(name) + Suggest(name, known),
	}
}

// listChoices lists what is allowed, after any suggestion.
func listChoices(got string, allowed []string) string {
	return Suggest(got, allowed) + "; allowed: " + strings.Join(allowed, ", ")
}

// Suggest names the nearest choice if got looks like a misspelling of it, and is otherwise "".
func Suggest(got string, allowed []string) string {
	got = strings.ToLower(truncate(got))
	suggestion := ""
	nearest := 1 + min(2, len(got)/2)
	for _, name := range allowed {
		distance := levenshtein.ComputeDistance(got, strings.ToLower(name))
		if distance < nearest {
			nearest = distance
			suggestion = fmt.Sprintf(" (did you mean %q?)", name)
		}
	}
	return suggestion
}
