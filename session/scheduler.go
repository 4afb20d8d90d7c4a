package session

import (
	"bytes"
	"context"

	"adaptlab/engine"
	"adaptlab/internal/memory"
)

// Scheduler runs a job on the calling goroutine once a core is free for it, and returns the job's error.
// If the job is refused memory for now, the Scheduler lets it fail, waits for that memory, and calls it again.
type Scheduler func(ctx context.Context, job func(Slot) error) error

// Slot is a running job's claim on a core and on memory.
type Slot interface {
	engine.Scheduler
	// Context ends when the job is no longer wanted.
	Context() context.Context
	// Pause may block to let other jobs run. It returns an error if this job is no longer wanted.
	Pause() error
	// Reserve takes bytes that the job is about to allocate. They stay the job's until it ends,
	// but after release it may reserve them for something else.
	Reserve(bytes int) (release func(), err error)
	// ReserveIfFree is Reserve for something that the job can do without.
	ReserveIfFree(bytes int) (release func(), ok bool)
	// Held returns all that Hold has been told of.
	Held() []memory.Object
	// Share calls work at least once, and perhaps on several cores at a time. It returns when all the calls have.
	Share(work func(pause func() error) error) error
}

// HelpedSlot is a Slot whose other cores are in other copies of the program, as a browser's are.
type HelpedSlot interface {
	// ShareWithHelpers is Share, but each call of work after the first is given a helper for its blocks.
	ShareWithHelpers(work func(pause func() error, helper engine.Helper) error) error
}

// share spreads work over all the cores that a slot can reach.
func share(slot Slot, work func(pause func() error, helper engine.Helper) error) error {
	if helped, ok := slot.(HelpedSlot); ok {
		return helped.ShareWithHelpers(work)
	}
	return slot.Share(func(pause func() error) error { return work(pause, nil) })
}

func holdAll(slot Slot, objects []memory.Object) error {
	for _, object := range objects {
		if err := slot.Hold(object.Pointer, object.Bytes); err != nil {
			return err
		}
	}
	return nil
}

// BytesToParseEntry is the memory that an entry of a JSON list takes while it is parsed, however short it is.
const BytesToParseEntry = 72

// ReserveToParse reserves the memory to parse some JSON, and to hold what it says until the job ends.
func ReserveToParse(slot Slot, text []byte) error {
	const shortText, copiesOfText, bytesPerEntry = 16 << 10, 3, 8
	if len(text) <= shortText {
		return nil
	}
	entries := bytes.Count(text, []byte(","))
	if _, err := slot.Reserve(copiesOfText*len(text) + bytesPerEntry*entries); err != nil {
		return err
	}
	release, err := slot.Reserve((BytesToParseEntry - bytesPerEntry) * entries)
	if err != nil {
		return err
	}
	// Parsing comes first, so whatever the job reserves next can use these bytes again.
	release()
	return nil
}
