package main

import (
	_ "embed"
	"encoding/json"
	"syscall/js"
	"time"
)

//go:embed plain.js
var plainSource string

var plainJavaScript = js.Global().Call("eval", plainSource)

// plainProgram returns the loop that the engine is compared with. In WebAssembly that is the one in
// JavaScript, if it has the algorithm.
func (w workload) plainProgram() program {
	if !w.isBuiltIn() {
		return w.plainGoProgram()
	}
	given, plant := inJavaScript(w), inJavaScript(w.plant())
	run := func() float64 {
		return plainJavaScript.Invoke(given, plant, noiseVariance, nlmsEps, rlsDelta).Float()
	}
	return program{name: "plain JavaScript loop", run: run}
}

func inJavaScript(value any) js.Value {
	text, _ := json.Marshal(value) // It holds only text and finite numbers.
	return js.Global().Get("JSON").Call("parse", string(text))
}

// clock returns the processor time that Node has used.
func clock() time.Duration {
	used := js.Global().Get("process").Call("cpuUsage")
	return time.Duration(used.Get("user").Int()+used.Get("system").Int()) * time.Microsecond
}
