package course

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
)

// recordingFile is a recording from the course's folder.
type recordingFile struct {
	recording *dataset.Recording
	// file is its path in the course's folder.
	file string
	// stamp identifies the file and its state when it was read.
	stamp string
}

// readRecordings reads the files in data/. Each is named by its file, without the extension.
// Reading a long one takes time, so those that are unchanged come from previous, which may be nil.
func (c *Course) readRecordings(previous *Course) {
	c.recordings = map[string]recordingFile{}
	for _, file := range c.files("data", ".csv", ".tsv", ".txt", ".dat", ".wav", ".mat", ".npy") {
		name := stemOf(file)
		if _, isTaken := c.recordings[name]; isTaken || slices.Contains(dataset.Shipped(), name) {
			c.Faults.Add(file, 1, fmt.Errorf("there is already a recording called %q; rename the file", name))
			continue
		}
		stamp := file + stampOf(c.Folder, file)
		if previous != nil && previous.recordings[name].stamp == stamp {
			c.recordings[name] = previous.recordings[name]
			continue
		}
		recording, err := c.readRecording(file)
		if err != nil {
			c.Faults.Add(file, 1, err)
			continue
		}
		c.recordings[name] = recordingFile{recording: recording, file: file, stamp: stamp}
	}
}

func (c *Course) readRecording(file string) (*dataset.Recording, error) {
	content, err := readFile(c.Folder, file, dataset.LargestFile)
	if err != nil {
		return nil, err
	}
	recording, err := dataset.Read(content, "")
	if _, ok := errors.AsType[*dataset.AmbiguityError](err); ok {
		return nil, errors.New("its commas could be decimal marks or could separate columns; give each column a heading")
	}
	return recording, err
}

// RecordingNames lists the recordings that an experiment can name: the lab's own, and then the course's.
func (c *Course) RecordingNames() []string {
	return append(dataset.Shipped(), slices.Sorted(maps.Keys(c.recordings))...)
}

// RecordingFile returns the content of the file that one of the course's own recordings was read from.
func (c *Course) RecordingFile(name string) ([]byte, error) {
	return readFile(c.Folder, c.recordings[name].file, dataset.LargestFile)
}

// WithoutRecordings returns a copy of the course that lacks some of its own recordings.
func (c *Course) WithoutRecordings(names []string) *Course {
	fewer := *c
	fewer.recordings = maps.Clone(c.recordings)
	for _, name := range names {
		delete(fewer.recordings, name)
	}
	return &fewer
}

// WithRecordings adds the course's recordings to a host. One that an experiment carries still comes first.
func (c *Course) WithRecordings(host engine.Host) engine.Host {
	others := host.Library
	host.Library = func(clip param.Clip, carried []engine.Recording) (param.List, error) {
		file, isOwn := c.recordings[clip.Recording]
		isCarried := slices.ContainsFunc(carried, func(r engine.Recording) bool { return r.ID == clip.Recording })
		if isOwn && !isCarried {
			clip.Stamp = file.stamp
			return file.recording.Clip(clip)
		}
		return others(clip, carried)
	}
	return host
}

// RecordingBytes returns the memory that the course's recordings take.
func (c *Course) RecordingBytes() (bytes int) {
	for _, file := range c.recordings {
		bytes += file.recording.Bytes()
	}
	return bytes
}
