package export

import (
	"io"
	"slices"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
	"adaptlab/engine/view/chart"
	"adaptlab/export/pgfplots"
)

// PlotFormat is a kind of file that holds one plot.
type PlotFormat struct {
	ContentType string
	NewScene    func(*engine.Plan, view.View) *view.Scene
	// Write writes the first plot of the first frame. Any further frames are those of pinned experiments.
	Write func(io.Writer, []*view.Frame) error
}

// Pgfplots names the one format that only a plot has.
const Pgfplots = "pgfplots"

// PlotFormatNamed returns the format csv or pgfplots.
func PlotFormatNamed(name string) (PlotFormat, error) {
	switch name {
	case "csv":
		return PlotFormat{ContentType: CSVType, NewScene: view.NewWholeScene, Write: writePlotTable}, nil
	case Pgfplots:
		// TeX has memory for some tens of thousands of points, so curves are thinned as on the page.
		return PlotFormat{ContentType: pgfplots.ContentType, NewScene: view.NewScene, Write: writePicture}, nil
	}
	return PlotFormat{}, param.Errorf("format", "is %s, but a plot is written as pgfplots or csv", param.Quote(name))
}

func writePlotTable(w io.Writer, frames []*view.Frame) error {
	var pinned []chart.Plot
	for _, frame := range frames[1:] {
		pinned = append(pinned, frame.Plots[0])
	}
	return Plot(w, frames[0].Plots[0], pinned...)
}

func writePicture(w io.Writer, frames []*view.Frame) error {
	plot := frames[0].Plots[0]
	for _, frame := range frames[1:] {
		curves := pinnedCurves(frame.Plots[0].Charts[0])
		for i := range curves {
			curves[i] = chart.Mark{Kind: chart.Line, Role: "pinned", Style: curves[i].Style, Legend: "pinned", X: curves[i].X, Y: curves[i].Y}
		}
		plot.Charts[0].Marks = slices.Concat(curves, plot.Charts[0].Marks)
	}
	names := map[string]string{}
	for _, filter := range frames[0].Filters {
		names[filter.Style] = filter.Name
	}
	return pgfplots.Write(w, plot, names, frames[0].Caption, plot.Caption)
}
