package session

import (
	"context"
	"errors"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/engine/view/chart"
)

// Failure answers a request that could not be carried out.
type Failure struct {
	Type string `json:"type" ts:"'error'"`
	ID   int    `json:"id"`
	// Error is a sentence, to be shown as it is.
	Error string `json:"error"`
	// Path is the field at fault, if there is one.
	Path string `json:"path"`
	// Missing is the id of a recording that the page should upload again.
	Missing string `json:"missing,omitzero"`
	// Rule says where the fault is, if it is in the text of a typed rule.
	Rule *rule.Fault `json:"rule,omitzero"`
}

// Refusal is an error that is worded for the user, but is no fault of their experiment. A full server gives one.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// NewFailure tells a page, in a plain sentence, why the request with this id failed.
func NewFailure(id int, err error, log Logger) Failure {
	explained := Explain(err, log)
	return Failure{
		Type:    "error",
		ID:      id,
		Error:   explained.Sentence(),
		Path:    explained.Path,
		Missing: explained.Missing,
		Rule:    RuleFault(explained),
	}
}

// RuleFault returns the fault in a typed rule that an error is about, or nil. A fault in the rule of a
// catalogue algorithm does not count, since the user has no text in which to mark it.
func RuleFault(err *param.Error) *rule.Fault {
	fault, ok := errors.AsType[*rule.Fault](err)
	if !ok || !strings.HasSuffix(err.Path, "."+fault.Field) {
		return nil
	}
	return fault
}

// Explain returns what a user may be told of an error. An error that is the lab's own fault is logged, and its details are not told.
func Explain(err error, log Logger) *param.Error {
	if invalid, ok := errors.AsType[*param.Error](err); ok {
		return invalid
	}
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return &param.Error{Reason: refusal.Error()}
	}
	if errors.Is(err, context.Canceled) {
		return &param.Error{Reason: "the server is shutting down"}
	}
	log.Error("a job failed", "error", err)
	return &param.Error{Reason: "the lab failed on this experiment, which is a fault in the lab; the server's log has the details"}
}

// Post encodes a message that has no plots, and puts it in an outbox.
// The message must hold only text and whole numbers, which always encode.
func Post(outbox *Outbox, message any) {
	if encoded, err := chart.Encode(message); err == nil {
		outbox.Put(encoded)
	}
}

// Logger is the part of a *slog.Logger that a session needs. That package would add much to a published site's download.
type Logger interface {
	Error(message string, attributes ...any)
}
