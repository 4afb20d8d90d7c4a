package engine

import (
	"crypto/sha256"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
)

// Cache remembers what does not depend on the filters: a scenario's statistics and modes.
// It is safe for concurrent use.
type Cache struct {
	small, large *lru.Cache[[sha256.Size]byte, *scenario.Model]
}

// NewCache returns a cache for some scenarios of a few megabytes at most, and some on recordings.
func NewCache(generated, recorded int) *Cache {
	small, _ := lru.New[[sha256.Size]byte, *scenario.Model](max(1, generated)) // fails only below 1
	large, _ := lru.New[[sha256.Size]byte, *scenario.Model](max(1, recorded))
	return &Cache{small, large}
}

// RecordedBytes returns roughly the memory that the scenarios on recordings take.
func (c *Cache) RecordedBytes() (bytes int) {
	for _, model := range c.large.Values() {
		bytes += model.Bytes()
	}
	return bytes
}

// cacheFor keeps what derives from a user's recording out of the cache that everyone shares.
func (h Host) cacheFor(p *Plan, e *Experiment) *lru.Cache[[sha256.Size]byte, *scenario.Model] {
	const mostSharedTaps = 2048
	switch private := slices.ContainsFunc(p.Clips, func(c param.Clip) bool { return c.Credit == "" }); {
	case e.Recordings != nil: // their ids say nothing of their contents
	case private && h.Private != nil:
		return h.Private.large
	case private || h.Cache == nil:
	case p.Clips != nil && p.Size() <= mostSharedTaps:
		return h.Cache.large
	case p.Clips == nil && e.Scenario.Shape().Samples == 0 && p.Size() <= theory.ModalTaps:
		return h.Cache.small
	}
	return nil
}

func (h Host) model(p *Plan, e *Experiment) (*scenario.Model, error) {
	s, cache := e.Scenario, h.cacheFor(p, e)
	if cache == nil {
		return s.Model(p.Setting)
	}
	key := sha256.Sum256(fmt.Appendf(param.Encode(s), "%T%v", s, p.Setting))
	if model, ok := cache.Get(key); ok {
		return model, nil
	}
	model, err := s.Model(p.Setting)
	if err == nil {
		cache.Add(key, model)
	}
	return model, err
}
