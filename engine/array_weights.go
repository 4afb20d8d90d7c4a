package engine

import "adaptlab/engine/param"

// arrayWeights returns those that a filter's weights give the elements of a constrained array.
// It returns an absent list in any other scenario, or if the filter's are absent.
func (p *Plan) arrayWeights(w param.List) param.List {
	array := p.Steady().Model.Array
	if array == nil || !array.IsConstrained() || w.IsZero() {
		return param.List{}
	}
	return param.Separate(param.Interleave(array.Weights(param.Interleave(w.Values(), 2)), 2), 2)
}
