package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/engine/view/plots"
	"adaptlab/export"
)

// runPlot writes one plot of an experiment, with the choices that its file's view has made.
func (c *runCommand) runPlot(ctx context.Context, input readInput, streams Streams) error {
	format, err := export.PlotFormatNamed(c.Format)
	if err != nil {
		return err
	}
	var file struct{ View json.RawMessage }
	_ = json.Unmarshal(input.text, &file) // The text has been read as an experiment.
	shown, err := view.Parse(file.View)
	if err != nil {
		return err
	}
	if c.Plot != "" {
		shown.Panels = []string{c.Plot}
	}
	plan, err := engine.Prepare(input.experiment, input.host)
	if err != nil {
		return inputError{err}
	}
	scene := format.NewScene(plan, shown.FirstPanel())
	if c.Plot != "" && !scene.Shows(c.Plot) {
		return param.Errorf("plot", "%s is not a plot of this experiment; it has %s", param.Quote(c.Plot), strings.Join(scene.Offered(), ", "))
	}
	result, err := runWithProgress(ctx, engine.NewJob(plan, scene.Detail()), streams)
	if err != nil {
		return err
	}
	var stabilityMap *plots.StabilityMap
	if scene.Shows("stability") {
		stabilityMap = view.NewStabilityMap(scene, input.experiment, input.host)
		if err := measureMap(ctx, stabilityMap); err != nil {
			return fmt.Errorf("measuring the map: %w", err)
		}
	}
	tell(streams.Err, input.notes)
	// A plot may be refused, and that must not empty the file of --output.
	var written bytes.Buffer
	if err := format.Write(&written, []*view.Frame{scene.Draw(result, stabilityMap)}); err != nil {
		return err
	}
	return c.write(streams, func(w io.Writer) error {
		_, err := written.WriteTo(w)
		return err
	})
}

func measureMap(ctx context.Context, stabilityMap *plots.StabilityMap) error {
	var workers errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error { return stabilityMap.Work(ctx.Err) })
	}
	return workers.Wait()
}
