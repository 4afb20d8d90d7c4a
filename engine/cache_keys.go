package engine

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
)

// This file says what each cached value depends on. A key hashes whole declared structs, never a
// choice of their fields, so a parameter that is added later is part of it.

// modelKey hashes every declared parameter of a scenario, with its setting. It returns nil if the model may not be cached.
func (p *Plan) modelKey(s scenario.Scenario, owner string) *cacheKey {
	// The ids of the recordings that an experiment carries say nothing of their contents.
	if p.cache == nil || s == nil || p.Experiment.Recordings != nil {
		return nil
	}
	key := &cacheKey{}
	text := fmt.Appendf(param.Encode(s), "%T%s", s, asJSON(p.Setting))
	for _, clip := range p.Clips {
		if clip.IsPrivate() && owner == "" {
			return nil
		}
		if clip.IsPrivate() {
			key.owner = owner
		}
		text = fmt.Appendf(text, "%q", clip.Stamp)
	}
	key.digest = sha256.Sum256(text)
	return key
}

// asJSON writes every exported field of a plain value, following pointers.
func asJSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("engine: a %T cannot be part of a cache key: %v", value, err))
	}
	return text
}

// signalsKey covers all that the signals of the plan's runs depend on, but for the block. It returns nil if they may not be cached.
func (p *Plan) signalsKey() *cacheKey {
	var key cacheKey
	text := fmt.Appendf(nil, "signals %d %d", p.Experiment.Seed, p.Samples)
	for i, stage := range p.Stages {
		if stage.key == nil {
			return nil
		}
		key.owner = stage.key.owner
		if i == 0 || stage.Model != p.Stages[i-1].Model {
			text = append(fmt.Appendf(text, " %d ", stage.From), stage.key.digest[:]...)
		}
	}
	return new(key.with(text))
}

// filterKeys covers all that each filter's result depends on, but for its name.
func (p *Plan) filterKeys(signals cacheKey, detail Detail) []cacheKey {
	rest := p.Experiment
	rest.Scenario, rest.Filters, rest.Sweep = nil, nil, nil
	// The other filters decide how the runs are cut into blocks and slices, and so how sums are rounded.
	width := p.blockWidth()
	layout := []float64{float64(width), p.filterWork(1, false), p.filterWork(width, false), p.filterWork(width, true)}
	// Advice on a recording comes from runs of the experiment as it was written, within the budget.
	written := p.written
	written.Filters = nil
	if !p.IsRecorded() {
		written = Experiment{}
	}
	shared := signals.with(param.Encode(rest), param.Encode(written), asJSON([]any{detail, layout, p.budget}))

	keys := make([]cacheKey, len(p.Names))
	for i := range keys {
		// An event at n = 0 hides the filter's first settings from the stages, but the diagnosis may still cite them.
		settings := [][]byte{param.Encode(p.Experiment.Filters[i : i+1])}
		for _, stage := range p.Stages {
			settings = append(settings, param.Encode(stage.Filters[i:i+1]))
		}
		if written.Scenario != nil {
			settings = append(settings, param.Encode(p.written.Filters[i:i+1]))
		}
		keys[i] = shared.with(settings...)
		keys[i].part[0] = i
	}
	return keys
}
