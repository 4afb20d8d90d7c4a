//go:build !js

package main

import "time"

// plainProgram returns the loop that the engine is compared with.
func (w workload) plainProgram() program { return w.plainGoProgram() }

var started = time.Now()

// clock returns the time since the program started.
func clock() time.Duration { return time.Since(started) }
