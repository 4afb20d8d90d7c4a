package server

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"time"

	"adaptlab/api"
	"adaptlab/dataset"
	"adaptlab/server/schedule"
	"adaptlab/server/uploads"
)

// httpResponse sends a call's answer. Writing fails only if the client has gone, and then there is nobody to tell.
type httpResponse struct {
	writer http.ResponseWriter
	slot   *schedule.Slot
}

func (r httpResponse) SetHeader(name, value string) { r.writer.Header().Set(name, value) }

func (r httpResponse) SendPart(contentType string, part []byte) {
	// Without this, nginx would hold the parts back until the last.
	r.SetHeader("X-Accel-Buffering", "no")
	r.write(contentType, func(w io.Writer) error {
		_, err := w.Write(part)
		return err
	})
}

func (r httpResponse) Send(contentType string, write func(io.Writer) error) {
	r.slot.Release()
	r.write(contentType, write)
}

// write allows the client a limited time to take what is written.
func (r httpResponse) write(contentType string, write func(io.Writer) error) {
	r.SetHeader("Content-Type", contentType)
	controller := http.NewResponseController(r.writer)
	_ = controller.SetWriteDeadline(time.Now().Add(transferTime))
	_ = write(r.writer)
	_ = controller.Flush()
	_ = controller.SetWriteDeadline(time.Time{})
}

// pageRecordings are those in the store that are filed under one page's secret.
type pageRecordings struct {
	store  *uploads.Store
	secret string
}

func (p pageRecordings) Put(id string, recording *dataset.Recording) error {
	return p.store.Put(p.secret, id, recording)
}

func (p pageRecordings) Get(id string) *dataset.Recording { return p.store.Get(p.secret, id) }

// writeJSON answers a request that needs no core.
func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", api.JSONType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if the client has gone.
}

func writeError(w http.ResponseWriter, err error, log *slog.Logger) {
	writeJSON(w, api.StatusOf(err), api.NewErrorResponse(err, log))
}
