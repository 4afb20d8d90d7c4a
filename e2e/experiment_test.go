package e2e

// This file reads the experiment in a page's address bar, and compares the page's plots with the engine's numbers.

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
)

// linkTo returns the fragment that opens an experiment, which is given as JSON.
func linkTo(experiment string) string {
	content := fmt.Appendf(nil, `{"version": 1, "experiment": %s, "view": {}}`, experiment)
	return "#" + base64.RawURLEncoding.EncodeToString(content)
}

// experiment is the part of a link that the tests read.
type experiment struct {
	Scenario struct {
		Kind   string
		Input  struct{ Spread float64 }
		Spread float64
		R      [][]float64
		Plant  []any
	}
	Taps, Samples int
	Filters       []struct{ Mu float64 }
	Start         []float64
	Window        struct{ From int }
	Events        []struct {
		At        int
		Parameter string
		Value     float64
	}
	text []byte
}

// experiment reads the address bar.
func (p page) experiment() experiment {
	p.t.Helper()
	content := must(base64.RawURLEncoding.DecodeString(value[string](p, `location.hash.slice(1)`)))
	var link struct{ Experiment json.RawMessage }
	if err := json.Unmarshal(content, &link); err != nil {
		p.t.Fatal(err)
	}
	e := experiment{text: link.Experiment}
	if err := json.Unmarshal(link.Experiment, &e); err != nil {
		p.t.Fatal(err)
	}
	return e
}

type result struct {
	Wiener  struct{ Spread float64 }
	Filters []struct {
		Name  string
		MSE   []float64
		Trace struct{ FirstRun [][]float64 }
	}
}

// result runs the address bar's experiment through the HTTP interface.
func (p page) result() result {
	p.t.Helper()
	body := bytes.NewReader(p.experiment().text)
	request := must(http.NewRequestWithContext(p.ctx, http.MethodPost, "http://"+p.server.addr+"/api/run", body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	var r result
	if err := json.NewDecoder(response.Body).Decode(&r); err != nil || response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s: %v", response.Status, err)
	}
	return r
}

// curve is a line as it is drawn, in the units of its axes.
type curve struct {
	Points [][2]float64
	// Pixel is the width and the height of one pixel.
	Pixel [2]float64
}

func (p page) curve(plot, name string) curve {
	p.t.Helper()
	return value[curve](p, `probe.curve(%q, %q)`, plot, name)
}

// everyPixel returns points along the line that are at most a pixel apart.
func (c curve) everyPixel() (points [][2]float64) {
	for i, to := range c.Points[1:] {
		from := c.Points[i]
		dx, dy := to[0]-from[0], to[1]-from[1]
		steps := math.Ceil(math.Hypot(dx/c.Pixel[0], dy/c.Pixel[1]))
		for step := 0.0; step < steps; step++ {
			points = append(points, [2]float64{from[0] + dx*step/steps, from[1] + dy*step/steps})
		}
	}
	return points
}

// pixelsFrom returns the distance from a point to the line.
func (c curve) pixelsFrom(point [2]float64) float64 {
	least := math.Inf(1)
	for _, on := range c.everyPixel() {
		least = min(least, math.Hypot((on[0]-point[0])/c.Pixel[0], (on[1]-point[1])/c.Pixel[1]))
	}
	return least
}

// pixelTolerance is how well a value can be read from a plot, whose ticks are drawn on whole pixels.
const pixelTolerance = 2

// checkPlots compares what is drawn with the engine's numbers for the address bar's experiment.
func (p page) checkPlots() result {
	p.t.Helper()
	r := p.result()
	for _, filter := range r.Filters {
		p.checkLearningCurve(filter.Name, filter.MSE)
		weights := filter.Trace.FirstRun
		p.checkLastWeight(filter.Name+" w[0]", weights[len(weights)-1][0])
	}
	return r
}

func (p page) checkLearningCurve(name string, mse []float64) {
	p.t.Helper()
	drawn := p.curve("learning", name)
	// near returns the engine's values, in decibels, at the samples that may be drawn at x.
	near := func(x float64) (levels []float64) {
		first := max(0, int(x-pixelTolerance*drawn.Pixel[0]))
		last := min(len(mse)-1, int(math.Ceil(x+pixelTolerance*drawn.Pixel[0])))
		for _, value := range mse[first : last+1] {
			levels = append(levels, 10*math.Log10(value))
		}
		return levels
	}
	slack := pixelTolerance * drawn.Pixel[1]
	for _, corner := range drawn.Points {
		if !slices.ContainsFunc(near(corner[0]), func(level float64) bool { return math.Abs(level-corner[1]) <= slack }) {
			p.t.Fatalf("%s has a corner at %.2f, which is not on the engine's curve", name, corner)
		}
	}
	line := drawn.everyPixel()
	if len(line) < 100 {
		p.t.Fatalf("the curve of %s is only %d pixels long", name, len(line))
	}
	for _, point := range line {
		levels := near(point[0])
		if point[1] < slices.Min(levels)-slack || point[1] > slices.Max(levels)+slack {
			p.t.Fatalf("%s is drawn through %.2f, away from the engine's curve", name, point)
		}
	}
}

func (p page) checkLastWeight(name string, want float64) {
	p.t.Helper()
	drawn := p.curve("weights", name)
	got := drawn.Points[len(drawn.Points)-1][1]
	if math.Abs(got-want) > pixelTolerance*drawn.Pixel[1] {
		p.t.Fatalf("%s ends at %v, want %v", name, got, want)
	}
}
