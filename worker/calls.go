package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/url"

	"adaptlab/api"
	"adaptlab/session"
)

func (w *Worker) startCall(call Message) {
	ctx, cancel := context.WithCancel(context.Background())
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cancelCall[call.ID] = cancel
	go func() {
		defer w.endCall(call.ID)
		answer := &response{port: w.port, id: call.ID, status: api.StatusOK, headers: map[string]string{}}
		if err := w.answer(ctx, call, answer); err != nil {
			answer.status = api.StatusOf(err)
			refusal := api.NewErrorResponse(err, console{})
			answer.Send(api.JSONType, func(body io.Writer) error { return json.NewEncoder(body).Encode(refusal) })
		}
	}()
}

func (w *Worker) endCall(id int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if cancel, ok := w.cancelCall[id]; ok {
		cancel()
		delete(w.cancelCall, id)
	}
}

func (w *Worker) answer(ctx context.Context, call Message, answer api.Response) error {
	address, err := url.Parse(call.Path)
	if err != nil {
		return err
	}
	handler, ok := w.program.Handlers[address.Path]
	if !ok {
		return session.Refusal("this needs a server, and the lab is published as plain files")
	}
	return w.schedule(ctx, func(slot session.Slot) error {
		return handler(&api.Call{
			Body:     call.Bytes,
			Query:    address.Query(),
			Task:     session.Task{Slot: slot, Host: w.host(slot)},
			Response: answer,
			Log:      console{},
		})
	})
}

// response sends the answer to one call.
type response struct {
	port    Port
	id      int
	status  int
	headers map[string]string
}

func (r *response) SetHeader(name, value string) { r.headers[name] = value }

func (r *response) SendPart(contentType string, part []byte) { r.post(kindPart, contentType, part) }

func (r *response) Send(contentType string, write func(io.Writer) error) {
	body := partWriter{response: r, contentType: contentType}
	_ = write(&body) // Writing fails only if its destination does.
	r.post(kindEnd, contentType, body.unsent.Bytes())
}

func (r *response) post(kind, contentType string, part []byte) {
	r.SetHeader("Content-Type", contentType)
	r.port.Post(Message{Kind: kind, ID: r.id, Status: r.status, Headers: r.headers, Bytes: part})
}

// partWriter sends a long answer in parts, since a worker never gives back memory that it has once taken.
type partWriter struct {
	response    *response
	contentType string
	unsent      bytes.Buffer
}

func (p *partWriter) Write(data []byte) (int, error) {
	const partBytes = 1 << 20
	if p.unsent.Len() >= partBytes {
		p.response.SendPart(p.contentType, p.unsent.Bytes())
		p.unsent.Reset()
	}
	return p.unsent.Write(data)
}
