package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"log"
	"os"
	"os/exec"
)

//go:embed peers.py
var peersScript string

// timePeers runs the Python programs on a workload, each on one thread.
func timePeers(python string, w workload) (timings []timing) {
	if python == "" {
		return nil
	}
	request, err := json.Marshal(map[string]any{"work": w, "plant": w.plant(), "noise": noise, "eps": eps, "delta": delta})
	if err != nil {
		log.Fatal(err)
	}
	command := exec.CommandContext(context.Background(), python, "-c", peersScript, string(request))
	command.Env, command.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "NUMBA_NUM_THREADS=1"), os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &timings)
	}
	if err != nil {
		log.Fatal("the Python peers: ", err)
	}
	return timings
}
