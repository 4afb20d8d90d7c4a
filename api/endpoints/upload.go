package endpoints

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"adaptlab/api"
	"adaptlab/dataset"
)

// Store holds what pages have uploaded, each page's under its secret. It may drop a recording at any time,
// and the page then uploads it again.
type Store interface {
	Put(secret, id string, recording *dataset.Stored) error
	// Get returns nil for a recording that is not held.
	Get(secret, id string) *dataset.Stored
}

// recordingHandlers are the endpoints for users' files.
type recordingHandlers struct {
	store Store
}

// upload reads a recording, keeps it, and answers with its id.
func (h recordingHandlers) upload(c *api.Call) error {
	decimal := c.Query.Get("decimal")
	recording, err := dataset.Store(c.Task.Slot, c.Body, decimal)
	if _, ok := errors.AsType[dataset.UnreadableError](err); ok {
		return api.Refuse(api.StatusBadRequest, err)
	}
	if err != nil {
		return err
	}
	id := recordingID(c.Body, decimal)
	if err := h.store.Put(c.Secret, id, recording); err != nil {
		return err
	}
	return c.RespondJSON(map[string]string{"id": id})
}

// recordingID depends only on the file and how it is read, so opening the same file mends a link that needs it.
// Links hold these ids, so this must never change.
func recordingID(file []byte, decimal string) string {
	return fmt.Sprintf("%.10x", sha256.Sum256(fmt.Appendf(nil, "%x%s", sha256.Sum256(file), decimal)))
}
