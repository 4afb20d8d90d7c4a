package engine

import "adaptlab/engine/param"

// The summary of each case of a sweep is cached, so that loading one case does not run the others again.

// summaryKey covers all that the summary of a case depends on. It returns nil if that may not be cached.
func (p *Plan) summaryKey(detail Detail) *cacheKey {
	signals := p.signalsKey()
	if signals == nil {
		return nil
	}
	rest := p.Experiment
	rest.Scenario = nil // It may hold long recordings, and the key of the signals covers it.
	return new(signals.with([]byte("summary"), param.Encode(rest), asJSON(detail)))
}

// cachedSummary returns the summary of the plan's result, or nil if it is not in the cache.
func (p *Plan) cachedSummary(detail Detail) *Result {
	key := p.summaryKey(detail)
	if key == nil {
		return nil
	}
	result, ok := p.cache.get(*key).(Result)
	if !ok {
		return nil
	}
	result.Plan = p
	result.Experiment = p.Experiment
	return result.Summary()
}

// cacheSummary stores a summary without its plan, which would keep the models in memory.
func (p *Plan) cacheSummary(detail Detail, summary Result) {
	if key := p.summaryKey(detail); key != nil {
		summary.Plan = nil
		summary.Experiment = Experiment{}
		p.cache.put(*key, summary, int(p.summaryMemory()), evictAny)
	}
}
