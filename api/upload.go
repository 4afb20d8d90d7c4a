package api

import (
	"crypto/sha256"
	"fmt"

	"adaptlab/dataset"
)

// Recordings holds what one page has uploaded. It may drop a recording at any time, and the page then uploads it again.
type Recordings interface {
	Put(id string, recording *dataset.Recording) error
	// Get returns nil for a recording that is not held.
	Get(id string) *dataset.Recording
}

// ServeUpload reads a recording, keeps its samples, and answers with its id.
func ServeUpload(c *Call) error {
	release, err := c.Task.Slot.Reserve(dataset.MemoryToRead(c.Body))
	if err != nil {
		return err
	}
	defer release()
	decimal := c.Query.Get("decimal")
	recording, err := dataset.Read(c.Body, decimal)
	if err != nil {
		return Refuse(statusBadRequest, err)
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
