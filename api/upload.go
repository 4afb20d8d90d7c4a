package api

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"adaptlab/dataset"
)

// Recordings holds what one page has uploaded. It may drop a recording at any time, and the page then uploads it again.
type Recordings interface {
	Put(id string, recording *dataset.Stored) error
	// Get returns nil for a recording that is not held.
	Get(id string) *dataset.Stored
}

// ServeUpload reads a recording, keeps it, and answers with its id.
func ServeUpload(c *Call) error {
	decimal := c.Query.Get("decimal")
	recording, err := dataset.Store(c.Task.Slot, c.Body, decimal)
	if _, ok := errors.AsType[dataset.UnreadableError](err); ok {
		return Refuse(statusBadRequest, err)
	}
	if err != nil {
		return err
	}
	id := recordingID(c.Body, decimal)
	if err := c.Recordings.Put(id, recording); err != nil {
		return err
	}
	return c.RespondJSON(map[string]string{"id": id})
}

// recordingID depends only on the file and how it is read, so opening the same file mends a link that needs it.
// Links hold these ids, so this must never change.
func recordingID(file []byte, decimal string) string {
	return fmt.Sprintf("%.10x", sha256.Sum256(fmt.Appendf(nil, "%x%s", sha256.Sum256(file), decimal)))
}
