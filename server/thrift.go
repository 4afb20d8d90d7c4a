package server

import (
	"runtime/debug"
	"sync"
)

const (
	// Go lets garbage grow to the size of the live heap. Beside a job of this many bytes, it is held to
	// thriftyPercent of it instead. That costs little, since such a job's arrays hold no pointers to trace.
	largeMemory    = 64 << 20
	thriftyPercent = 25
)

// thrift is one for the process, as the collector is.
var thrift struct {
	sync.Mutex
	jobs, usualPercent int
}

// beThrifty lasts until the function that it returns is called.
func beThrifty(bytes int) (done func()) {
	if bytes < largeMemory {
		return func() {}
	}
	thrift.Lock()
	defer thrift.Unlock()
	if thrift.jobs++; thrift.jobs == 1 {
		thrift.usualPercent = debug.SetGCPercent(thriftyPercent)
	}
	return func() {
		thrift.Lock()
		defer thrift.Unlock()
		if thrift.jobs--; thrift.jobs == 0 {
			debug.SetGCPercent(thrift.usualPercent)
		}
	}
}
