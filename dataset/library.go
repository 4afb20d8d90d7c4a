package dataset

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

// Library returns a source of clips for one experiment. It looks among the recordings that the
// experiment carries, then among the lab's own, and then asks uploaded, which may be nil or return nil.
func Library(uploaded func(id string) *Stored) engine.Library {
	return ScheduledLibrary(engine.Immediately{}, uploaded)
}

// ScheduledLibrary is Library for one job, whose scheduler decides when a file is read and holds its samples.
func ScheduledLibrary(scheduler engine.Scheduler, uploaded func(id string) *Stored) engine.Library {
	l := &library{scheduler: scheduler, uploaded: uploaded, opened: map[source]*Recording{}}
	return l.clip
}

type library struct {
	scheduler engine.Scheduler
	uploaded  func(id string) *Stored

	mutex sync.Mutex
	// opened lets each recording be read once, however many clips use it.
	opened map[source]*Recording
}

type source struct {
	id        string
	isCarried bool
}

func (l *library) clip(clip param.Clip, carried []engine.Recording) (param.List, error) {
	own, isBuiltIn := builtIn[clip.Recording]
	i := slices.IndexFunc(carried, func(r engine.Recording) bool { return r.ID == clip.Recording })
	if isBuiltIn && i < 0 {
		clip.Credit = own.credit
		return own.read().Clip(clip)
	}

	l.mutex.Lock()
	defer l.mutex.Unlock()
	key := source{id: clip.Recording, isCarried: i >= 0}
	recording := l.opened[key]
	var err error
	switch {
	case recording != nil:
	case key.isCarried:
		recording, err = l.decode(carried[i])
	default:
		recording, err = l.openUpload(clip)
	}
	if err != nil {
		return param.List{}, err
	}
	l.opened[key] = recording
	return recording.Clip(clip)
}

func (l *library) openUpload(clip param.Clip) (*Recording, error) {
	if l.uploaded != nil {
		if stored := l.uploaded(clip.Recording); stored != nil {
			return stored.Open(l.scheduler)
		}
	}
	name := clip.Recording
	if clip.Name != nil {
		name = *clip.Name
	}
	return nil, param.Within("recording", Missing(clip.Recording, name))
}

func (l *library) decode(carried engine.Recording) (*Recording, error) {
	file, err := base64.StdEncoding.DecodeString(carried.Data)
	if err != nil {
		return nil, param.Errorf("recording", "%s: its data is damaged: %v", param.Quote(carried.ID), err)
	}
	decimal := ""
	if carried.Decimal != nil {
		decimal = *carried.Decimal
	}
	recording, err := readScheduled(l.scheduler, file, decimal)
	if _, ok := errors.AsType[UnreadableError](err); ok {
		return nil, param.Errorf("recording", "%s: %v", param.Quote(carried.ID), err)
	}
	if err != nil {
		return nil, err
	}
	return recording, l.scheduler.Hold(recording, recording.Bytes())
}

// Missing returns the error for a recording that cannot be found.
func Missing(id, name string) error {
	const (
		// The name is whole up to the longest that a file can have, since the user must find that file.
		uploadedFormat = "the recording %.255q is not here, since a link does not hold one. " +
			"Open that file, or the experiment file that carries it"
		unknownFormat = "the recording %s is not here. The experiment does not carry it, and the lab's own are: %s"
	)
	message := fmt.Sprintf(uploadedFormat, name)
	if name == id {
		message = fmt.Sprintf(unknownFormat, param.Quote(id), strings.Join(Shipped(), ", "))
	}
	return &param.Error{Missing: id, Reason: message}
}
