package engine

import (
	"fmt"

	"adaptlab/engine/filter"
	"adaptlab/engine/param"
)

// guardRules compiles again each rule that has safeguards, or terms that an event turns on. They depend
// on the filter as it is set in every stage, which is known only once the plan is solved.
func (p *Plan) guardRules() error {
	for i, d := range p.Descriptions {
		if _, isGuarded := p.Stages[0].Filters[i].(filter.Guarded); !isGuarded || d.Program == nil {
			continue
		}
		stages := make([]filter.Algorithm, len(p.Stages))
		for k, stage := range p.Stages {
			stages[k] = stage.Filters[i]
		}
		program, err := filter.CompileGuarded(stages, d.Program)
		if err != nil {
			return param.Within(fmt.Sprint("filters.", i), err)
		}
		p.Descriptions[i].Program = program
	}
	return nil
}
