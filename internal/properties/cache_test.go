package properties

import (
	"bytes"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

// outcomeOf returns all that an experiment gives, as text in which every number is exact, and then its frame.
// It is nil if the experiment is refused.
func outcomeOf(t rapid.TB, experiment []byte, panels []string, cache *engine.Cache, threads int) []byte {
	cached := host()
	cached.Cache = cache
	cached.Budget.Work /= 20
	e, err := engine.Parse(experiment)
	if err != nil {
		return nil
	}
	plan, err := engine.Prepare(e, cached)
	detail := engine.Everything()
	detail.Instants = 16
	detail.Cloud = true
	if err != nil || plan.MemoryWith(detail) > int(cached.Budget.Memory) {
		return nil
	}
	result := run(t, plan, detail, threads)
	text := param.Encode(result)
	for _, f := range result.Filters {
		text = fmt.Append(text, f.Cloud, f.Finding.Sentence(f.Name), f.Remark)
	}
	shown := must(view.Parse(nil))
	shown.Panels = panels
	scene := view.NewScene(plan, shown)
	return append(text, must(scene.Draw(run(t, plan, scene.Detail(), threads), nil).Encode())...)
}

// withOneChange returns an experiment that has one of its declared parameters drawn again.
func (g *generator) withOneChange(experiment []byte) []byte {
	at := pick(g, g.places...)
	changed, err := must(engine.Parse(experiment)).With(at.path, g.value(at))
	if err != nil {
		return experiment
	}
	return param.Encode(changed)
}

// Each experiment runs three times, since the cache stores some things only when they are asked for again.
// Its neighbours then differ from it in one parameter, so a key that left that one out would give a stale result.
func TestTheCacheChangesNoBit(t *testing.T) {
	const neighbours = 2
	forEveryPlan(t, false, func(g *generator, experiment []byte, _ *engine.Plan) {
		limit := pick(g, 0, 3e4, 3e5, 1e8, 1e8, 1e8)
		cache := engine.NewCache(int(limit))
		// The first plots take something from the cache themselves.
		panels := []string{pick(g, "surface", "spectra", "spectrogram"), pick(g, "learning", "weights", "band", "waveforms")}
		check := func(experiment []byte, repeats int) {
			want := outcomeOf(g, experiment, panels, nil, 1)
			for repeat := range repeats {
				if got := outcomeOf(g, experiment, panels, cache, 1+g.below(3)); !bytes.Equal(got, want) {
					g.Fatalf("run %d with a cache of %g bytes gives another result for %s", repeat, limit, experiment)
				}
				if cache.Bytes() > int(limit) {
					g.Fatalf("a cache of %g bytes holds %d", limit, cache.Bytes())
				}
			}
		}
		check(experiment, 3)
		for range neighbours {
			check(g.withOneChange(experiment), 1)
		}
		cache.SetLimit(0)
		if cache.Bytes() != 0 {
			g.Fatalf("%d bytes are still in use after the jobs have ended", cache.Bytes())
		}
	})
}
