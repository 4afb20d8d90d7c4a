package engine

// FromSignals returns a value that depends on nothing but the plan's scenario, seed and length, and on what
// its name says. It calls compute only if the cache does not have it. Compute also returns how many
// numbers the value holds. Other users share the value, so it must not be modified.
func FromSignals[T any](p *Plan, name string, compute func() (value T, numbers int)) T {
	signals := p.signalsKey()
	if signals == nil {
		value, _ := compute()
		return value
	}
	key := signals.with([]byte(name))
	if value, ok := p.cache.get(key).(T); ok {
		return value
	}
	value, numbers := compute()
	p.cache.put(key, value, bytesPerValue*numbers, evictStale)
	return value
}
