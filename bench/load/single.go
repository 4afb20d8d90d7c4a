package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"adaptlab/engine"
	"adaptlab/examples"
)

const repeats = 10

func reseeded(experiment []byte, seed int) (string, error) {
	e, err := engine.Parse(experiment)
	if err != nil {
		return "", err
	}
	e.Seed = seed
	text, err := json.Marshal(e)
	return string(text), err
}

// timeLargeJobs times the first picture of a large job, and of a small change that interrupts it.
func timeLargeJobs(url string) error {
	page, err := dial(url)
	if err != nil {
		return err
	}
	for _, large := range [][2]string{{"10,000 runs of 256 taps", manyRuns}, {"600 runs of 2 million samples", manySamples}, {"8 runs of 15 million", longestRuns}} {
		var firsts, interruptions []time.Duration
		for seed := range repeats {
			first, _, _, err := page.time(large[1], "{}", 0)
			small, smallErr := reseeded(examples.Experiment("three-filters"), seed)
			time.Sleep(time.Duration(37*seed) * time.Millisecond)
			_, interruption, _, nextErr := page.time(small, "{}", 1)
			if err = cmp.Or(err, smallErr, nextErr); err != nil {
				return err
			}
			firsts, interruptions = append(firsts, first), append(interruptions, interruption)
		}
		fmt.Printf("%s: first picture %s; a change that cancels it is drawn in %s\n", large[0], quantiles(firsts), quantiles(interruptions))
	}
	return page.conn.Close()
}

// timePresets times a change to each preset, to its first picture and to its last.
func timePresets(url string) error {
	page, err := dial(url)
	if err != nil {
		return err
	}
	for _, group := range examples.Groups() {
		for _, preset := range group.Presets {
			var firsts, lasts []time.Duration
			size := 0
			for seed := range repeats / 2 {
				experiment, err := reseeded(preset.Experiment, seed)
				first, last, bytes, timeErr := page.time(experiment, string(preset.View), 1)
				if err = cmp.Or(err, timeErr); err != nil {
					return err
				}
				firsts, lasts, size = append(firsts, first), append(lasts, last), bytes
			}
			fmt.Printf("%-22s at worst %6.1f ms to a first picture, %6.1f ms to the last; %5.1f kB\n", preset.Name, slices.Max(firsts).Seconds()*1000, slices.Max(lasts).Seconds()*1000, float64(size)/1000)
		}
	}
	return page.conn.Close()
}
