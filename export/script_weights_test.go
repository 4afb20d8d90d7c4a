package export

import (
	"strings"
	"testing"
)

// Steepest descent has no output, which is where a rule with a secondary path saves its weights.
func TestFrozenDescentSkipsItsUpdateBehindASecondaryPath(t *testing.T) {
	const experiment = `{"scenario": {"kind": "anc"}, "samples": 20, "filters": [{"algorithm": "sd"}],
		"events": [{"at": 10, "parameter": "weights", "value": "freeze"}]}`
	for format, condition := range map[string]string{"python": "if not frozen:", "matlab": "if ~frozen"} {
		script := written(t, experiment, Request{Format: format})
		if !strings.Contains(script, condition) || strings.Contains(script, "held") {
			t.Errorf("the script should skip the update, and restore nothing:\n%s", script)
		}
	}
}
