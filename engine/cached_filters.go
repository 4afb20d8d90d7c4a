package engine

import (
	"slices"

	"adaptlab/engine/diagnose"
)

// reuse is what an ensemble takes from the cache. The zero value takes nothing.
type reuse struct {
	// signalsKey is nil if nothing of the plan may be cached.
	signalsKey *cacheKey
	// These have an entry for each filter, or are nil if the filters' results are not cached.
	// A filter whose result was found does not run.
	filterKeys []cacheKey
	results    []*FilterResult
}

// findReusable looks up the results of the filters whose settings have run before.
func (p *Plan) findReusable(detail Detail) reuse {
	r := reuse{signalsKey: p.signalsKey()}
	// The runs at this depth are trials, each of which is made once.
	if r.signalsKey == nil || detail.Diagnosis == diagnose.Unfinished {
		return r
	}
	r.filterKeys = p.filterKeys(*r.signalsKey, detail)
	for _, key := range r.filterKeys {
		result, _ := p.cache.get(key).(*FilterResult)
		r.results = append(r.results, result)
	}
	return r
}

// result returns a filter's finished result, with its finding, or nil if the filter must run.
func (r reuse) result(index int) *FilterResult {
	if r.results == nil {
		return nil
	}
	return r.results[index]
}

// restoreDrift takes the optimum's path from a filter that will not run, since those that do may diverge before the end.
func (e *ensemble) restoreDrift() {
	for _, result := range e.reuse.results {
		if result != nil && result.Trace != nil {
			copy(e.kept.drift, result.Trace.Drift.Values)
		}
	}
}

// keepFilters stores the results of the filters that have run.
func (e *ensemble) keepFilters(result *Result) {
	p := e.plan
	// A new experiment's filters are wanted again when just one of them changes. That one's results are not.
	isNew := !slices.ContainsFunc(e.reuse.results, func(f *FilterResult) bool { return f != nil })
	rule := evictStaleIfRepeated
	if isNew && len(p.Names) > 1 {
		rule = evictStale
	}
	bytes := int(p.ownMemory(e.detail).run) / len(p.Names)
	for i, key := range e.reuse.filterKeys {
		f := result.Filters[i]
		// After a divergence, how much of the optimum's path is traced depends on the other filters.
		dependsOnOthers := e.kept.drift != nil && f.DivergedRuns > 0
		if e.reuse.result(i) == nil && !dependsOnOthers {
			p.cache.put(key, &f, bytes, rule)
		}
	}
}
