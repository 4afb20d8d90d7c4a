package engine

// Charged returns the work and the bytes that Prepare counts against a budget.
func Charged(e Experiment, host Host) (work, memory float64, err error) {
	meter := &meter{}
	plan, err := outline(e, host, meter, nil)
	if err == nil && e.Sweep != nil {
		err = plan.outlineSweep(e, host, meter)
	}
	return meter.work.total(), meter.memory.total(), err
}
