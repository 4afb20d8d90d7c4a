package plots

import (
	"adaptlab/engine"
	"adaptlab/engine/diagnose"
	"adaptlab/engine/param"
	"adaptlab/engine/view/readout"
)

// TableRow returns a filter's numbers for any table. It says so if the misadjustment is largely a transient.
func TableRow(result *engine.Result, i int) readout.Readout {
	const leastWorthSaying = 0.001
	row := readout.Of(result, i)
	finding := result.Filters[i].Finding
	excess := finding.Misadjustment()
	if finding.Cause == diagnose.Transient && param.Finite(excess.Value) && excess.Value > max(leastWorthSaying, 2*excess.Error) {
		row.Misadjustment.Measured = param.Percent(excess.Value) + ", falling"
	}
	return row
}
