package api

import (
	"context"
	"errors"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
	"adaptlab/session"
)

// These are named here because package net/http would make a published site much larger.
const (
	StatusOK                  = 200
	StatusBadRequest          = 400
	StatusInternalServerError = 500
	StatusServiceUnavailable  = 503
)

// ErrorResponse is the body of an answer that refuses a request.
type ErrorResponse struct {
	// Error is for programs and their authors. It starts with the path, if there is one.
	Error string `json:"error"`
	// Sentence says the same in the words of the page's controls.
	Sentence string `json:"sentence"`
	// Path is the field at fault, if there is one.
	Path string `json:"path,omitzero"`
	// Missing is the id of a recording that the page should upload again.
	Missing string `json:"missing,omitzero"`
	// Rule says where the fault is, if it is in the text of a typed rule.
	Rule *rule.Fault `json:"rule,omitzero"`
	// Ambiguous names the setting that is needed before an uploaded file can be read.
	Ambiguous string `json:"ambiguous,omitzero"`
}

// ambiguityError is a *dataset.AmbiguityError.
type ambiguityError interface {
	error
	NeededSetting() string
}

// statusError is a refusal with an HTTP status of its own.
type statusError struct {
	status int
	cause  error
}

func (e statusError) Error() string   { return e.cause.Error() }
func (e statusError) Unwrap() []error { return []error{session.Refusal(e.Error()), e.cause} }

// Refuse marks an error as worded for the user, and gives it a status.
func Refuse(status int, err error) error {
	return statusError{status: status, cause: err}
}

// StatusOf returns the HTTP status that goes with an error.
func StatusOf(err error) int {
	if refused, ok := errors.AsType[statusError](err); ok {
		return refused.status
	}
	if _, ok := errors.AsType[*param.Error](err); ok {
		return StatusBadRequest
	}
	if _, ok := errors.AsType[session.Refusal](err); ok || errors.Is(err, context.Canceled) {
		return StatusServiceUnavailable
	}
	return StatusInternalServerError
}

// NewErrorResponse says what a user may be told of an error.
func NewErrorResponse(err error, log session.Logger) ErrorResponse {
	explained := session.Explain(err, log)
	response := ErrorResponse{
		Error:    explained.Error(),
		Sentence: explained.Sentence(),
		Path:     explained.Path,
		Missing:  explained.Missing,
		Rule:     session.RuleFault(explained),
	}
	if ambiguity, ok := errors.AsType[ambiguityError](err); ok {
		response.Ambiguous = ambiguity.NeededSetting()
	}
	return response
}
