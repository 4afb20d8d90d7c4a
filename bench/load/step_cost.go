package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"adaptlab/examples"
)

const (
	// The two servers take turns this many times, so that a busy spell of the machine falls on both.
	turns = 8
	// A turn makes changes until it has lasted this long, and at least fewestChanges.
	turnTime      = 50 * time.Millisecond
	fewestChanges = 2
)

// compareServers starts two programs, and compares them on the presets whose names match a regular expression.
func compareServers(olderBinary, binary, presets string) error {
	names, err := regexp.Compile(presets)
	if err != nil {
		return err
	}
	return withProcess(olderBinary, func(older process) error {
		return withProcess(binary, func(newer process) error { return compareStepCost(older, newer, names) })
	})
}

// compareStepCost prints the processor time that a change of μ takes in two servers, on each preset whose name matches.
func compareStepCost(older, newer process, names *regexp.Regexp) error {
	var ratios []float64
	for _, preset := range draggedPresets() {
		if !names.MatchString(preset.Name) {
			continue
		}
		before, after, err := stepCosts(older, newer, preset.Experiment, string(preset.View))
		if err != nil {
			fmt.Printf("%-22s left out: %.70s\n", preset.Name, err)
			continue
		}
		ratios = append(ratios, after/before)
		fmt.Printf("%-22s %8.2f ms before, %8.2f ms now: %.2f×\n", preset.Name, before, after, after/before)
	}
	if len(ratios) == 0 {
		return fmt.Errorf("no preset that matches %q runs on both servers", names)
	}
	slices.Sort(ratios)
	last := len(ratios) - 1
	fmt.Printf("%d presets: least %.2f×, median %.2f×, most %.2f×\n", len(ratios), ratios[0], ratios[last/2], ratios[last])
	return nil
}

// draggedPresets returns the presets, and then one filter at several sizes with the opening page's plots.
func draggedPresets() (presets []examples.Preset) {
	for _, group := range examples.Groups() {
		presets = append(presets, group.Presets...)
	}
	const format = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": %d, "runs": %d, "samples": %d,
		"filters": [{"algorithm": %q, "mu": %v}]}`
	for _, sized := range []struct {
		algorithm           string
		mu                  float64
		taps, runs, samples int
	}{
		{"lms", 0.01, 11, 200, 1500},
		{"lms", 0.005, 32, 100, 2000},
		{"nlms", 0.5, 64, 100, 5000},
		{"nlms", 0.5, 512, 1, 160000},
	} {
		presets = append(presets, examples.Preset{
			Name:       fmt.Sprintf("%s-%d-taps", sized.algorithm, sized.taps),
			Experiment: fmt.Appendf(nil, format, sized.taps, sized.runs, sized.samples, sized.algorithm, sized.mu),
			View:       []byte("{}"),
		})
	}
	return presets
}

// stepCosts returns the milliseconds of processor time that each server takes for a change.
func stepCosts(older, newer process, experiment []byte, view string) (before, after float64, err error) {
	var drags []*drag
	for _, server := range []process{older, newer} {
		page, err := dial(server.addr)
		if err != nil {
			return 0, 0, err
		}
		defer page.close()
		if _, err := page.timeFrames(string(experiment), view, 1); err != nil {
			return 0, 0, err
		}
		drags = append(drags, &drag{server: server, page: page, experiment: experiment, view: view})
	}
	for range turns {
		for _, d := range drags {
			if err := d.takeTurn(); err != nil {
				return 0, 0, err
			}
		}
	}
	return drags[0].cost(), drags[1].cost(), nil
}

// drag is a page that keeps moving its step-size slider.
type drag struct {
	server     process
	page       *client
	experiment []byte
	view       string

	changes int
	used    time.Duration
}

func (d *drag) cost() float64 { return milliseconds(d.used) / float64(d.changes) }

func (d *drag) takeTurn() error {
	usedBefore, err := d.server.processorTime()
	if err != nil {
		return err
	}
	end := time.Now().Add(turnTime)
	for i := 0; i < fewestChanges || time.Now().Before(end); i++ {
		// No step is ever repeated, so the server cannot answer with an earlier result.
		changed, err := withScaledStep(d.experiment, math.Pow(0.8, rand.Float64()))
		if err != nil {
			return err
		}
		if _, err := d.page.timeFrames(changed, d.view, 1); err != nil {
			return err
		}
		d.changes++
	}
	usedAfter, err := d.server.processorTime()
	d.used += usedAfter - usedBefore
	return err
}

// withScaledStep moves the first step size that an experiment states, with all that equal it, as the page's main slider does.
func withScaledStep(experiment []byte, factor float64) (string, error) {
	var tree map[string]any
	if err := json.Unmarshal(experiment, &tree); err != nil {
		return "", err
	}
	var shared any
	for _, entry := range tree["filters"].([]any) {
		filter := entry.(map[string]any)
		if shared == nil {
			shared = filter["mu"]
		}
		if mu, ok := filter["mu"].(float64); ok && mu == shared {
			filter["mu"] = factor * mu
		}
	}
	if shared == nil {
		return "", errors.New("it states no step size")
	}
	text, err := json.Marshal(tree)
	return string(text), err
}

// processorTime returns the time for which the process's threads have run. It needs Linux.
func (p process) processorTime() (total time.Duration, err error) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.pid)) // Only a malformed pattern fails.
	if files == nil {
		return 0, fmt.Errorf("/proc has no times for process %d", p.pid)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return 0, err
		}
		var running time.Duration
		if _, err := fmt.Sscan(string(text), &running); err != nil {
			return 0, err
		}
		total += running
	}
	return total, nil
}
