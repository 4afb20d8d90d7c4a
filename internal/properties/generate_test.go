package properties

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"pgregory.net/rapid"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/theory"
	"adaptlab/engine/view"
	"adaptlab/engine/view/plots"
)

var schema = param.Describe(reflect.TypeFor[engine.Experiment](), reflect.TypeFor[view.View]())

type object = map[string]any

// generator makes JSON trees. A tame one keeps to ordinary values, and a wild one mixes in the
// ends of each range, and what lies beyond them.
type generator struct {
	*rapid.T
	wild bool
	taps int
	// places are the fields that an event or a sweep could name.
	places []place
}

// place is a field of an experiment or a view. It is live if an event may change it.
type place struct {
	path  string
	shape param.Shape
	live  bool
}

// oneIn is true once in n times. When rapid simplifies a failing case, it becomes false.
func (g *generator) oneIn(n int) bool {
	return g.below(n) == n-1
}

// below returns one of 0 … n−1. It draws single bits, because rapid's own integers favour the ends of their range.
func (g *generator) below(n int) int {
	value := 0
	for bit := 1; bit < 8*n; bit *= 2 {
		if rapid.Bool().Draw(g.T, "") {
			value += bit
		}
	}
	return value % n
}

func pick[T any](g *generator, choices ...T) T { return choices[g.below(len(choices))] }

// anyNumber is the range of a field that declares none.
var anyNumber = param.Interval{Min: -param.Largest, Max: param.Largest}

func (g *generator) number(r param.Interval) float64 {
	if g.wild && g.oneIn(3) {
		if g.oneIn(12) {
			return pick(g, 1e308, -1e308, -1, r.Max*2, r.Min-1)
		}
		extreme := pick(g, 0, r.Min, r.Max, 1e-320, 1e-300, 1e-160, 1e-100, 1e-30, -1e-30, 1e-15, 1e15, 1e30, 1-1e-15, -1+1e-15, 1+1e-15)
		return max(r.Min, min(r.Max, extreme))
	}
	low := max(r.Min, -2)
	high := min(r.Max, max(r.Min, 0)+2)
	share := pick(g, 0.5, 0.003, 0.03, 0.1, 0.25, 0.6, 0.9, 0.99, 1)
	if r.Min >= 1 {
		high = min(r.Max, 100)
	}
	return low + share*(high-low)
}

func (g *generator) integer(r param.Interval) float64 {
	if g.wild && g.oneIn(12) {
		return pick(g, r.Max, r.Max, r.Max, r.Max+1, r.Min-1)
	}
	return min(r.Max, r.Min+pick(g, 0, 1, 2, 3, 6, 7, 40.0))
}

// finite keeps a product within what JSON can hold.
func finite(v float64) float64 { return max(-1e308, min(1e308, v)) }

// entries returns n numbers from draw. One list in eight is complex.
func (g *generator) entries(n int, draw func() float64) []any {
	isComplex := g.oneIn(8)
	list := make([]any, n)
	for i := range list {
		if isComplex {
			list[i] = []any{draw(), draw()}
		} else {
			list[i] = draw()
		}
	}
	return list
}

func (g *generator) list(n int, scale float64) []any {
	return g.entries(n, func() float64 { return scale * g.number(anyNumber) })
}

// recording takes only a seed and a level from rapid, which would be too slow to draw every sample.
func (g *generator) recording(n int) []any {
	random := rand.New(rand.NewPCG(uint64(g.below(16)), 0))
	level := g.number(param.Interval{Max: 1e29})
	return g.entries(n, func() float64 { return finite(level * random.NormFloat64()) })
}

// correlations returns AAᵀ for a random A. Sometimes A has one column, so that the product is singular.
func (g *generator) correlations() []any {
	columns := pick(g, g.taps+1, g.taps+1, g.taps+1, 1)
	a := make([][]float64, g.taps)
	for i := range a {
		for k := range columns {
			a[i] = append(a[i], g.number(param.Interval{Min: -1e14, Max: 1e14})*math.Cos(float64(i*k)))
		}
	}
	rows := make([]any, g.taps)
	for i := range rows {
		row := make([]any, g.taps)
		for j := range row {
			sum := 0.0
			for k := range columns {
				sum = finite(sum + finite(a[i][k]*a[j][k]))
			}
			row[j] = sum
		}
		rows[i] = row
	}
	return rows
}

// value returns a value for a place. It treats specially the few fields whose declarations do not say enough.
func (g *generator) value(at place) any {
	shape := at.shape
	if g.wild && g.oneIn(200) {
		return pick[any](g, "x", true, []any{}, object{}, []any{nil}, 0.5)
	}
	switch {
	case shape.Type == "list" && g.oneIn(30):
		return object{"recording": pick(g, "sunspots", "sunspots", "room", "absent"), "from": g.below(3), "to": pick(g, 3, 92, 300)}
	case shape.Name == "R" && g.taps <= theory.ModalTaps:
		return g.correlations()
	case shape.Type == "list" && shape.Field.Length > 1e6:
		return g.recording(pick(g, 90, 90, 90, 90, 90, 90, 1, 700))
	case shape.Name == "p" || shape.Name == "start":
		return g.list(g.taps, 1)
	case shape.Name == "ar" || shape.Name == "feedback" && shape.Type == "list":
		return g.list(1+g.below(3), pick(g, 0.15, 0.15, 0.15, 1))
	case shape.Name == "panels":
		return []any{pick(g, plots.Catalogue()...).Name, pick(g, plots.Catalogue()...).Name}
	case shape.Name == "x" && shape.Item != nil, shape.Name == "y":
		// These are the ends of a zoomed axis.
		return []any{g.number(anyNumber), finite(20 * g.number(anyNumber))}
	}
	return g.declaredValue(at)
}

// declaredValue returns a value from the place's declaration alone.
func (g *generator) declaredValue(at place) any {
	shape := at.shape
	switch shape.Type {
	case "number":
		return g.number(shape.Field.Range)
	case "integer":
		return g.integer(shape.Field.Range)
	case "boolean":
		return g.oneIn(2)
	case "list":
		return g.list(1+g.below(5), 1)
	case "array":
		items := make([]any, 1+g.below(3))
		item := *shape.Item
		item.Field = shape.Field
		for i := range items {
			items[i] = g.child(at, fmt.Sprint(i), item)
		}
		return items
	case "union":
		definition := schema.Definitions[shape.Of]
		variant := pick(g, definition.Fields...)
		var fields object
		if variant.Name == "rule" {
			fields = g.rule(at)
		} else {
			fields = g.object(at, variant.Of)
		}
		fields[definition.Key] = variant.Name
		return fields
	case "object":
		return g.object(at, shape.Of)
	}
	if len(shape.Options) > 0 {
		return pick(g, shape.Options...)
	}
	return "text"
}

// rule returns one of a few typed rules. Package rule has its own tests of generated text.
func (g *generator) rule(at place) object {
	step := param.Shape{Type: "number", Live: true, Field: param.Field{Range: param.Interval{Max: 1e30}}}
	return object{
		"parameters": object{"mu": g.child(at, "parameters.mu", step)},
		"setup":      "v = zeros(M, 1);",
		"output":     pick(g, "", "", "y = w'*x + mean(v)"),
		"update": pick(g,
			"w = w + mu*x*conj(e)/(1e-9 + x'*x)",
			"v = 0.5*v + x*conj(e); if abs(e) > 0.1, w = w + mu*v; end",
			"k = mod(n, M) + 1; w(k) = w(k) + mu*x(k)*conj(e)",
			"w = w + mu*(p - R*w)"),
	}
}

func (g *generator) child(parent place, name string, shape param.Shape) any {
	return g.value(g.addPlace(parent, name, shape))
}

// addPlace records a field of the parent, and returns its place.
func (g *generator) addPlace(parent place, name string, shape param.Shape) place {
	at := place{path: name, shape: shape, live: parent.live || shape.Live}
	if parent.path != "" {
		at.path = parent.path + "." + name
	}
	g.places = append(g.places, at)
	return at
}

// skippedFields are those that object leaves out, because they must agree with the rest of the experiment.
var skippedFields = []string{"taps", "runs", "window", "events", "sweep", "recordings"}

func (g *generator) object(at place, definition string) object {
	fields := object{}
	for _, f := range schema.Definitions[definition].Fields {
		odds := 3
		if f.Name == "samples" {
			// Recorded sources are rare, because each cuts its experiment down to one run.
			odds = 12
		}
		child := g.addPlace(at, f.Name, f)
		if !slices.Contains(skippedFields, f.Name) && (f.Required || g.oneIn(odds)) {
			for _, other := range f.Replaces {
				delete(fields, other)
			}
			fields[f.Name] = g.value(child)
		}
	}
	return fields
}

func (g *generator) experiment() object {
	g.taps = pick(g, 2, 1, 3, 4, 9, 17)
	if g.oneIn(30) {
		g.taps = theory.ModalTaps + 1
	}
	e := g.object(place{}, "Experiment")
	samples := pick(g, 90, 90, 90, 1, 2, 65, 700, 1300)
	scenario, _ := e["scenario"].(object)
	if scenario["kind"] == "landscape" && !g.oneIn(8) {
		// A landscape takes only steepest descent on two weights, which chance would seldom give.
		g.taps = 2
		e["filters"] = []any{object{"algorithm": "sd", "mu": g.number(param.Interval{Max: 1e30})}}
		e["start"] = g.list(2, 1)
	}
	if scenario["kind"] == "mvdr" && !g.oneIn(8) {
		// The elements and the constraints fix the taps.
		scenario["elements"] = g.taps + 1
		delete(scenario, "nulls")
		delete(scenario, "steering")
	}
	if filters, ok := e["filters"].([]any); ok && scenario["kind"] == "equalise" && !g.oneIn(4) {
		// These algorithms take no other scenario, and training symbols need a training length.
		e["filters"] = append(filters, object{"algorithm": pick(g, "dfe", "dfe-nlms", "dfe-rls", "cma")})
		if scenario["training"] == nil {
			delete(scenario, "trainingSymbols")
		}
	}
	if scenario["kind"] == "recorded" && !g.oneIn(4) {
		delete(scenario, "moreInputs") // Chance would seldom give inputs that fit the other fields.
	}
	e["taps"] = g.taps
	e["samples"] = samples
	e["runs"] = pick(g, 2, 1, 5, 33, 70)
	if g.oneIn(3) {
		delete(e, "samples")
	} else if g.oneIn(4) {
		to := 1 + g.below(samples)
		e["window"] = object{"from": g.below(to), "to": to}
	}
	sweepable := slices.DeleteFunc(slices.Clone(g.places), func(p place) bool {
		return p.shape.Name == "events" || p.shape.Name == "recordings"
	})
	e["events"] = g.events(sweepable, samples)
	if g.oneIn(5) {
		at := pick(g, sweepable...)
		e["sweep"] = object{"parameter": at.path, "values": []any{g.value(at), g.value(at)}}
	}
	return e
}

// events returns up to four changes to those of the places that are live.
func (g *generator) events(places []place, samples int) (events []any) {
	live := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !p.live })
	for len(live) > 0 && len(events) < 4 && g.oneIn(3) {
		changed := pick(g, live...)
		instant := pick(g, 0, 1, samples/2, samples-1, samples)
		events = append(events, object{"at": instant, "parameter": changed.path, "value": g.value(changed)})
	}
	return events
}

func (g *generator) view() object { return g.object(place{}, "View") }

func jsonOf(tree any) []byte { return must(json.Marshal(tree)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
