package plots

import (
	"testing"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/examples"
)

func TestEveryPlotOfEveryPresetFitsAServersDefaultMemory(t *testing.T) {
	host := engine.Host{Library: dataset.Library(nil), Budget: engine.Budget{Memory: 256e6}}
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			plan := must(engine.Prepare(must(engine.Parse(examples.Experiment(preset.Name))), host))
			s := NewSubject(plan, Options{})
			for _, name := range s.Offered() {
				if detail := s.Detail([]string{name, "learning"}); !plan.Affords(detail) {
					t.Errorf("%s with %s needs %d MB", preset.Name, name, plan.MemoryWith(detail)/1e6)
				}
			}
		}
	}
}
