package whole

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"adaptlab/api/endpoints"
	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
)

// recordings holds those that were used last, whether they are the page's or the course's.
// One that has been dropped is uploaded or fetched again. There is only one page, so secrets are ignored.
type recordings struct {
	held     *lru.Cache[string, *dataset.Stored]
	ofCourse []string
	fetch    func(name string) ([]byte, error)
}

var _ endpoints.Store = (*recordings)(nil)

func (r *recordings) Put(_, id string, recording *dataset.Stored) error {
	if recording.Bytes() > recordingBytes {
		return param.Errorf("", "its samples take %s MB, and the lab keeps %s in a browser. Use a shorter recording, or adaptlab run",
			param.Brief(float64(recording.Bytes())/1e6), param.Brief(recordingBytes/1e6))
	}
	r.held.Add(id, recording)
	for r.bytes() > recordingBytes {
		r.held.RemoveOldest()
	}
	return nil
}

func (r *recordings) Get(_, id string) *dataset.Stored {
	recording, _ := r.held.Get(id)
	return recording
}

func (r *recordings) bytes() (total int) {
	for _, recording := range r.held.Values() {
		total += recording.Bytes()
	}
	return total
}

func (r *recordings) library(scheduler engine.Scheduler) engine.Library {
	held := dataset.ScheduledLibrary(scheduler, func(id string) *dataset.Stored { return r.Get("", id) })
	return func(clip param.Clip, carried []engine.Recording) (param.List, error) {
		name := clip.Recording
		isCarried := slices.ContainsFunc(carried, func(other engine.Recording) bool { return other.ID == name })
		if slices.Contains(r.ofCourse, name) && !isCarried && !r.held.Contains(name) {
			if err := r.fetchOfCourse(scheduler, name); err != nil {
				return param.List{}, err
			}
		}
		return held(clip, carried)
	}
}

func (r *recordings) fetchOfCourse(scheduler engine.Scheduler, name string) error {
	file, err := r.fetch(RecordingFiles + name)
	if err != nil {
		return param.Errorf("recording", "%s could not be loaded: %v", param.Quote(name), err)
	}
	recording, err := dataset.Store(scheduler, file, "")
	if err != nil {
		return err
	}
	return r.Put("", name, recording)
}
