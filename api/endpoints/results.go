package endpoints

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"strconv"

	"adaptlab/api"
	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/export"
	"adaptlab/session"
)

// These endpoints run an experiment, and answer with some form of its result.

// serveRun answers an experiment file with what `adaptlab run` would print.
func serveRun(c *api.Call) error {
	wanted, err := parseExportQuery(c.Query)
	if err != nil {
		return err
	}
	text, err := dataset.ReadText(bytes.NewReader(c.Body))
	if err != nil {
		return param.Errorf("", "the request could not be read: %v", err)
	}
	experiment, err := engine.Parse(text)
	if err != nil {
		return err
	}
	plan, file, err := export.Prepare(experiment, c.Task.Host, wanted)
	if err != nil {
		return err
	}
	return c.Task.RunPlan(plan, file.Detail, file.Memory, func(result *engine.Result) error {
		if note := file.Note(result); note != "" {
			c.Response.SetHeader("Adaptlab-Note", note)
		}
		return c.Respond(file.ContentType, func(w io.Writer) error { return file.Write(w, result) })
	})
}

func parseExportQuery(query url.Values) (export.Request, error) {
	summary, err := strconv.ParseBool(cmp.Or(query.Get("summary"), "0"))
	if err != nil {
		return export.Request{}, param.Errorf("summary", "%s is not 1 or 0", param.Quote(query.Get("summary")))
	}
	filter, err := strconv.Atoi(cmp.Or(query.Get("filter"), "0"))
	if err != nil {
		return export.Request{}, param.Errorf("filter", "%s is not a whole number", param.Quote(query.Get("filter")))
	}
	return export.Request{Format: query.Get("format"), Signals: query.Get("signals"), Summary: summary, Filter: filter}, nil
}

// servePlot answers with the view's first plot, as CSV unless the query names another format.
func servePlot(c *api.Call, request session.SceneRequest) error {
	format, err := export.PlotFormatNamed(cmp.Or(c.Query.Get("format"), "csv"))
	if err != nil {
		return err
	}
	return c.Task.Plot(request, format.NewScene, func(frames []*view.Frame) error {
		return c.Respond(format.ContentType, func(w io.Writer) error { return format.Write(w, frames) })
	})
}

func serveSound(c *api.Call, request session.SoundRequest) error {
	return c.Task.Sound(request, c.RespondBytes)
}

// serveValidate answers with an empty object if the scene could be shown, and otherwise with what is wrong in it.
func serveValidate(c *api.Call, request session.SceneRequest) error {
	if err := c.Task.Validate(request); err != nil {
		return err
	}
	return c.RespondJSON(struct{}{})
}
