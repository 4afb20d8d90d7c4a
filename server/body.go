package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"adaptlab/api"
	"adaptlab/engine/param"
)

const (
	largestBody = 32 << 20
	// A body of smallBody bytes or more is read only once it has its memory.
	smallBody = 64 << 10
	bodyWait  = 5 * time.Minute

	// A request may take transferTime to arrive, and a client may leave its answer unread for as long.
	transferTime = 2 * time.Minute
	// A request's body may not stop for stallTime, since it holds memory that others wait for.
	stallTime = 15 * time.Second
)

// readBody returns a request's body, and the bytes that it has taken for it. The caller gives those back, even after an error.
func readBody(ctx context.Context, w http.ResponseWriter, r *http.Request, largest int64, memory transferMemory) (body []byte, taken int, err error) {
	size := r.ContentLength
	if size > largest {
		return nil, 0, bodyTooLarge(largest)
	}
	if size < 0 {
		// The client has not said how much it will send.
		size = largest
	}
	controller := http.NewResponseController(w)
	// The job may wait long for its turn, and its response sets a deadline of its own.
	_ = controller.SetWriteDeadline(time.Time{})
	defer func() { _ = controller.SetReadDeadline(time.Time{}) }()
	reader := deadlineReader{body: http.MaxBytesReader(w, r.Body, largest), controller: controller, end: time.Now().Add(transferTime)}

	var text bytes.Buffer
	_, err = io.CopyN(&text, reader, smallBody)
	if errors.Is(err, io.EOF) {
		return text.Bytes(), 0, nil
	}
	if err != nil {
		return nil, 0, unreadBody(err, largest)
	}
	// If that was the whole body, a deadline that passed during the wait would end the request.
	_ = controller.SetReadDeadline(time.Time{})
	if err := memory.take(ctx, int(size)); err != nil {
		return nil, 0, err
	}
	text.Grow(int(size) - smallBody + bytes.MinRead)
	reader.end = time.Now().Add(transferTime)
	if _, err := text.ReadFrom(reader); err != nil {
		return nil, int(size), unreadBody(err, largest)
	}
	return text.Bytes(), int(size), nil
}

func unreadBody(err error, largest int64) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return bodyTooLarge(largest)
	}
	return param.Errorf("", "the request could not be read: it stalled, or was cut short")
}

func bodyTooLarge(largest int64) error {
	return api.Refuse(http.StatusRequestEntityTooLarge,
		fmt.Errorf("the request is larger than %d MB; use fewer samples, or run it with adaptlab run", largest>>20))
}

// deadlineReader fails once the body has stalled, or the time for all of it has ended.
type deadlineReader struct {
	body       io.Reader
	controller *http.ResponseController
	end        time.Time
}

func (r deadlineReader) Read(data []byte) (int, error) {
	allowed := min(stallTime, time.Until(r.end))
	_ = r.controller.SetReadDeadline(time.Now().Add(allowed)) // Only a test's recorder has no deadlines.
	return r.body.Read(data)
}
