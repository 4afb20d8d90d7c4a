// Package api is how a single request is answered, whether it came over HTTP or from a page to its worker.
//
// Package endpoints has the table of all that can be asked. This package is also part of the small program
// that a published site loads first, so it must not import packages course, dataset, export or checker.
package api

import (
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"strings"

	"adaptlab/engine/param"
	"adaptlab/session"
)

// JSONType is the content type of most answers, and of every refusal.
const JSONType = "application/json"

// Call is one request, with the means to compute and send its answer.
type Call struct {
	Body  []byte
	Query url.Values
	Task  session.Task
	// Secret is the one under which the caller's recordings are filed.
	Secret   string
	Response Response
	Log      session.Logger
}

// Response carries an answer to the caller. Writing fails only if the caller has gone, so no method returns an error.
type Response interface {
	// SetHeader must come before anything is sent.
	SetHeader(name, value string)
	// SendPart sends the next part of the answer at once. The job keeps its core.
	SendPart(contentType string, part []byte)
	// Send sends the rest of the answer. If a long one is read slowly, write may be stopped by an error,
	// and the whole call made again later. It must then write the same bytes.
	Send(contentType string, write func(io.Writer) error)
}

// Handler answers a call, once its body has been read and it has a core.
// It either calls one of the call's Respond methods, or returns an error.
type Handler func(*Call) error

// WithRequest makes a Handler of a function that takes the body as a value of its own type.
func WithRequest[Request any](answer func(*Call, Request) error) Handler {
	return func(c *Call) error {
		request, err := Decode[Request](c.Body)
		if err != nil {
			return err
		}
		return answer(c, request)
	}
}

// Decode reads a request. Its errors name no Go types, as those of package json do.
func Decode[Request any](text []byte) (Request, error) {
	var request Request
	err := json.Unmarshal(text, &request)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		part := "it"
		if wrongType.Field != "" {
			part = param.Quote(wrongType.Field[strings.LastIndex(wrongType.Field, ".")+1:])
		}
		return request, param.Errorf("", "the message is not a valid request: %s cannot be a JSON %s", part, wrongType.Value)
	}
	if err != nil {
		return request, param.Errorf("", "the message is not a valid request: %v", err)
	}
	return request, nil
}

// Respond sends the answer that write writes. It returns nil, for its handler to return.
func (c *Call) Respond(contentType string, write func(io.Writer) error) error {
	c.Response.Send(contentType, write)
	return nil
}

// RespondJSON answers with a value.
func (c *Call) RespondJSON(value any) error {
	return c.Respond(JSONType, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

// RespondBytes answers with binary data.
func (c *Call) RespondBytes(content []byte) error {
	return c.Respond("application/octet-stream", func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
