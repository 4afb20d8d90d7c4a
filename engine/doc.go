// Package engine runs adaptive-filter experiments.
//
// Parse or New gives an Experiment, and Run gives its Result. A caller that wants to schedule the
// work, or to watch it, uses the steps in between: Prepare makes a Plan, from which NewJob runs the
// whole ensemble and NewSimulation steps through its first runs.
//
// Results do not depend on the number of threads or on how time is cut into pieces, and agree
// across processors to rounding.
package engine
