package endpoints

import (
	"encoding/json"

	"adaptlab/api"
	"adaptlab/checker"
	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
)

// Upload names a file that the page has uploaded.
type Upload struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// PreviewRequest asks what the lab understood of one or two files.
type PreviewRequest struct {
	Files []Upload `json:"files"`
}

// CheckRequest asks how a student's numbers, in the first of Files, compare with the first of Filters.
type CheckRequest struct {
	Experiment json.RawMessage `json:"experiment" ts:"Experiment"`
	Files      []Upload        `json:"files"`
	// Filters are counted from 0. Without any, the first filter that works on samples is used, or else the first.
	Filters []int `json:"filters,omitzero"`
}

func (h recordingHandlers) preview(c *api.Call, request PreviewRequest) error {
	files, err := h.lookUp(c, request.Files)
	if err != nil {
		return err
	}
	return c.RespondJSON(dataset.NewPreview(files))
}

func (h recordingHandlers) check(c *api.Call, request CheckRequest) error {
	experiment, err := engine.Parse(request.Experiment)
	if err != nil {
		return err
	}
	files, err := h.lookUp(c, request.Files)
	if err != nil {
		return err
	}
	host := c.Task.Host
	host.Budget.Work /= checker.Runs
	plan, err := engine.Prepare(experiment.FirstRun(), host)
	if err != nil {
		return err
	}
	filterNumber := 0
	if len(request.Filters) > 0 {
		filterNumber = request.Filters[0] + 1
	}
	filter, err := checker.FilterIndex(plan, filterNumber)
	if err != nil {
		return err
	}
	release, err := c.Task.Slot.Reserve(checker.Memory(plan))
	if err != nil {
		return err
	}
	defer release()
	report, err := checker.Check(plan, filter, files[0].Recording, c.Task.Slot.Pause)
	if err != nil {
		return err
	}
	return c.RespondJSON(report)
}

func (h recordingHandlers) lookUp(c *api.Call, wanted []Upload) ([]dataset.File, error) {
	if len(wanted) < 1 || len(wanted) > 2 {
		return nil, param.Errorf("", "there are %d files; give one, or one each for x and d", len(wanted))
	}
	var files []dataset.File
	for _, upload := range wanted {
		stored := h.store.Get(c.Secret, upload.ID)
		if stored == nil {
			return nil, dataset.Missing(upload.ID, upload.Name)
		}
		recording, err := stored.Open(c.Task.Slot)
		if err != nil {
			return nil, err
		}
		files = append(files, dataset.File{Name: upload.Name, Recording: recording})
	}
	return files, nil
}
