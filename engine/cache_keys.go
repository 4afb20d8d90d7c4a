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
