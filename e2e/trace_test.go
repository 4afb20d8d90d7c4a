package e2e

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// stageOfEvent says which of the events in Chromium's trace are the page's own work, and of what kind.
var stageOfEvent = map[string]string{
	"FunctionCall":     "script",
	"UpdateLayoutTree": "layout",
	"Layout":           "layout",
	"PrePaint":         "paint",
	"Paint":            "paint",
	"Layerize":         "paint",
}

// traceEvent is one stretch of work. Its times are in microseconds.
type traceEvent struct {
	Name       string
	Start      float64 `json:"ts"`
	Duration   float64 `json:"dur"`
	ThreadTime float64 `json:"tdur"`
}

// ownTime returns the milliseconds of processor time that the page takes during an action: in script, in style and
// layout, and in painting.
func (p page) ownTime(action func()) map[string]float64 {
	events := p.trace(action)
	slices.SortFunc(events, func(a, b traceEvent) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Duration, a.Duration))
	})
	times := map[string]float64{}
	countedUntil := 0.0
	for _, event := range events {
		stage, isOwn := stageOfEvent[event.Name]
		// The time of an event includes that of the events within it.
		if isOwn && event.Start >= countedUntil {
			times[stage] += event.ThreadTime / 1000
			countedUntil = event.Start + event.Duration
		}
	}
	return times
}

func (p page) trace(action func()) []traceEvent {
	completions := chromedp.Events(p.ctx, tracing.TracingComplete)
	must(chromedp.Call(p.ctx, tracing.Start, tracing.StartParams{
		TransferMode: tracing.StartTransferModeReturnAsStream,
		TraceConfig:  &tracing.TraceConfig{IncludedCategories: []string{"devtools.timeline"}},
	}))
	action()
	must(chromedp.Call(p.ctx, tracing.End, cdp.Empty{}))
	var trace struct{ TraceEvents []traceEvent }
	for completion, err := range completions {
		if err := json.Unmarshal(p.readStream(must(completion, err).Stream), &trace); err != nil {
			p.t.Fatal(err)
		}
		break
	}
	return trace.TraceEvents
}

func (p page) readStream(handle io.StreamHandle) (content []byte) {
	for {
		chunk := must(chromedp.Call(p.ctx, io.Read, io.ReadParams{Handle: handle}))
		content = append(content, chunk.Data...)
		if chunk.EOF {
			return content
		}
	}
}
