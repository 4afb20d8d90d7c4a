package param

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error says what is wrong with an experiment. Path is the dotted name of the field at fault.
type Error struct {
	Path, Problem string
	// Missing is the id of a recording, if the want of it is all that is wrong.
	Missing string
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Problem
	}
	return e.Path + ": " + e.Problem
}

// Errorf returns an Error for the field at path.
func Errorf(path, format string, args ...any) error {
	return &Error{Path: path, Problem: fmt.Sprintf(format, args...)}
}

// Within places an Error under a parent field. Other errors, and nil, pass through.
func Within(parent string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{join(parent, e.Path), e.Problem, e.Missing}
	}
	return err
}

// Blame returns an Error for the field at path, whose setting led to err elsewhere.
func Blame(path string, err error) error {
	blamed := &Error{Path: path, Problem: err.Error()}
	if cause, ok := errors.AsType[*Error](err); ok {
		blamed.Missing = cause.Missing
	}
	return blamed
}

func join(parent, child string) string {
	if parent == "" || child == "" {
		return parent + child
	}
	return parent + "." + child
}

// Quote writes a value for a message, cut short if it is long.
func Quote(value any) string {
	text, _ := json.Marshal(value) // what cannot be written is left out of the message
	return clip(string(text))
}

func clip(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// choices lists what is allowed, after the nearest choice if got looks like a slip.
func choices(got string, allowed []string) string {
	got = strings.ToLower(clip(got))
	hint, nearest := "", 1+min(2, len(got)/2)
	for _, name := range allowed {
		if distance := levenshtein.ComputeDistance(got, strings.ToLower(name)); distance < nearest {
			hint, nearest = fmt.Sprintf(" (did you mean %q?)", name), distance
		}
	}
	return hint + "; allowed: " + strings.Join(allowed, ", ")
}
