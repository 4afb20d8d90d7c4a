package engine

import (
	"crypto/sha256"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"

	"adaptlab/engine/param"
	"adaptlab/engine/scenario"
	"adaptlab/engine/theory"
)

// Cache remembers what does not depend on the filters: a scenario's statistics and modes.
// It is safe for concurrent use, and holds no recordings.
type Cache struct {
	models *lru.Cache[[sha256.Size]byte, *scenario.Model]
}

// NewCache returns a cache of the given number of scenarios, each of at most a few megabytes.
func NewCache(entries int) *Cache {
	models, _ := lru.New[[sha256.Size]byte, *scenario.Model](max(1, entries)) // fails only below 1
	return &Cache{models}
}

func (c *Cache) model(s scenario.Scenario, in scenario.Setting) (*scenario.Model, error) {
	if c == nil || s.Shape().Samples > 0 || in.Taps*in.Planes > theory.ModalTaps {
		return s.Model(in)
	}
	key := sha256.Sum256(fmt.Appendf(param.Encode(s), "%T%v", s, in))
	if model, ok := c.models.Get(key); ok {
		return model, nil
	}
	model, err := s.Model(in)
	if err == nil {
		c.models.Add(key, model)
	}
	return model, err
}
