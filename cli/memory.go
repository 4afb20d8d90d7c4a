package cli

import (
	"cmp"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// All sizes in this file are in megabytes.
const (
	leastCeiling = 192
	// Outside a container, the ceiling is this share of the machine, up to mostDefaultCeiling.
	machineShare       = 0.25
	mostDefaultCeiling = 1000

	// programMemory is for the program's code, which Go's limit does not count, and for moments when Go passes that limit.
	programMemory = 42
	// idleMemory is for the pages, the lessons and the rooms.
	idleMemory = 20
	// garbageShare of the ceiling is left for garbage, so that the collector need not run all the time.
	garbageShare = 1.0 / 12

	// These are the defaults where there is room for them.
	usualMaxMemory     = 256
	usualMaxRecordings = 512
	usualConnections   = 2000
	// A smaller server allows this many connections for each megabyte.
	connectionsPerMegabyte = 2
)

// hardware is the memory that the program finds itself with. Either size is 0 if it is not known.
type hardware struct{ container, machine float64 }

func findHardware() hardware {
	// An error means that there is no limit to be found.
	container, _ := memlimit.FromCgroup()
	machine, _ := memlimit.FromSystem()
	return hardware{container: float64(container) / 1e6, machine: float64(machine) / 1e6}
}

// memoryBudgets are the flags on memory, with every default filled in.
type memoryBudgets struct {
	// ceiling is for the whole process, and pool is the part of it that the server shares out. Headroom is for garbage.
	ceiling, pool, headroom   float64
	request, jobs, recordings float64
	connections               int
}

// memoryBudgets derives from the ceiling whatever the flags leave open. No flag can pass a ceiling that
// is given or is the container's, but the share of a machine grows to hold what they ask for.
func (c *serveCommand) memoryBudgets(has hardware) memoryBudgets {
	share := min(mostDefaultCeiling, cmp.Or(machineShare*has.machine, mostDefaultCeiling))
	var b memoryBudgets
	b.ceiling = cmp.Or(c.Memory, has.container, max(leastCeiling, share, c.ceilingForFlags()))
	b.headroom = garbageShare * b.ceiling
	b.pool = b.ceiling - b.headroom - programMemory - idleMemory
	b.jobs = cmp.Or(c.ServerMemory, max(b.ceiling, c.MaxMemory))
	b.request = cmp.Or(c.MaxMemory, min(usualMaxMemory, b.jobs, b.pool))
	b.recordings = min(cmp.Or(c.MaxRecordings, usualMaxRecordings), b.pool/2)
	b.connections = cmp.Or(c.MaxConnections, int(min(usualConnections, connectionsPerMegabyte*b.ceiling)))
	return b
}

// ceilingForFlags returns a ceiling under which jobs and recordings can have all that their flags allow.
func (c *serveCommand) ceilingForFlags() float64 {
	// Jobs need this margin for the bodies of their requests, and for the share that is kept for small jobs.
	const margin = 1.25
	jobs := margin * max(2*c.MaxMemory, c.ServerMemory)
	pool := max(jobs, c.MaxRecordings) + c.MaxRecordings
	return (pool + programMemory + idleMemory) / (1 - garbageShare)
}

// setCollector has Go hold the process under the ceiling. Below that it collects seldom, since a class's frames are mostly garbage.
func (b memoryBudgets) setCollector() (restore func()) {
	const growthPercent = 300
	previousLimit := debug.SetMemoryLimit(-1) // This only reads it. GOMEMLIMIT may have set a lower one.
	debug.SetMemoryLimit(min(previousLimit, b.goLimit()))
	previousPercent := debug.SetGCPercent(growthPercent)
	return func() {
		debug.SetMemoryLimit(previousLimit)
		debug.SetGCPercent(previousPercent)
	}
}

// goLimit returns the bytes to which Go's collector should hold the process.
func (b memoryBudgets) goLimit() int64 { return int64(toBytes(b.ceiling - programMemory)) }
