package dataset

import (
	"bytes"
	"sync"
	"weak"

	"adaptlab/engine"
)

// Stored is an uploaded recording in the smaller of two forms. A sound's file is usually a quarter
// of the size of its samples, and quick to read, so it is read again when no job has the samples.
type Stored struct {
	// Either file or samples is nil.
	file    []byte
	samples *Recording

	mu sync.Mutex
	// inUse finds the samples of the file for as long as anything else refers to them.
	inUse weak.Pointer[Recording]
}

// Store reads a file as Read does, when the scheduler allows it. It may keep the file, which must not change afterwards.
func Store(scheduler engine.Scheduler, file []byte, decimal string) (*Stored, error) {
	recording, err := readScheduled(scheduler, file, decimal)
	if err != nil {
		return nil, err
	}
	if !recording.isSound || len(file) >= recording.Bytes() {
		return &Stored{samples: recording}, nil
	}
	if cap(file) > len(file)+len(file)/8 {
		file = bytes.Clone(file)
	}
	return &Stored{file: file, inUse: weak.Make(recording)}, nil
}

// Bytes returns the memory that it takes while no job uses it.
func (s *Stored) Bytes() int {
	if s.samples != nil {
		return s.samples.Bytes()
	}
	return cap(s.file)
}

// Open returns the samples. If they are more than Bytes counts, the scheduler is told to hold them.
func (s *Stored) Open(scheduler engine.Scheduler) (*Recording, error) {
	if s.samples != nil {
		return s.samples, nil
	}
	recording := s.share(nil)
	if recording == nil {
		read, err := readScheduled(scheduler, s.file, "")
		if err != nil {
			return nil, err
		}
		recording = s.share(read)
	}
	return recording, scheduler.Hold(recording, recording.Bytes())
}

// share returns the samples that are in use. If there are none, it takes those that are offered, which may be nil.
func (s *Stored) share(offered *Recording) *Recording {
	s.mu.Lock()
	defer s.mu.Unlock()
	if recording := s.inUse.Value(); recording != nil {
		return recording
	}
	s.inUse = weak.Make(offered)
	return offered
}

// UnreadableError says why a file is not a recording, as opposed to why it was not read.
type UnreadableError struct{ error }

func (e UnreadableError) Unwrap() error { return e.error }

func readScheduled(scheduler engine.Scheduler, file []byte, decimal string) (*Recording, error) {
	var recording *Recording
	var fault error
	err := scheduler.RunSolve(workToRead(file), memoryToRead(file), func() { recording, fault = Read(file, decimal) })
	if fault != nil {
		return nil, UnreadableError{fault}
	}
	return recording, err
}
