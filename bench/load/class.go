package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// The ways of filling the server's default budget.
const (
	manyRuns    = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 256, "runs": 10000, "samples": 22000, "filters": [{"algorithm": "lms"}]}`
	manySamples = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 32, "runs": 600, "samples": 2000000, "filters": [{"algorithm": "lms"}]}`
	longestRuns = `{"scenario": {"kind": "identify", "input": {"spread": 10}}, "taps": 128, "runs": 8, "samples": 15000000, "filters": [{"algorithm": "lms"}]}`
)

// class is students who each keep moving the sliders of an 11-tap experiment of 200 runs × 1500.
type class struct {
	students int
	rate     float64
	duration time.Duration
	filters  []string
}

// change moves the step, and one time in three the spread too. No two are alike, so no result is reused.
func (c *class) change(spread *float64) string {
	if rand.IntN(3) == 0 {
		*spread = math.Pow(100, rand.Float64())
	}
	var filters []string
	for _, name := range c.filters {
		filters = append(filters, fmt.Sprintf(`{"algorithm": %q, "mu": %v}`, name, 0.002+0.01*rand.Float64()))
	}
	return fmt.Sprintf(`{"scenario": {"kind": "identify", "input": {"spread": %v}}, "taps": 11, "runs": 200, "samples": 1500, "filters": [%s]}`, *spread, strings.Join(filters, ","))
}

// student times each change from when it was due until a finished picture of it, or of a later one, arrives.
func (c *class) student(url string, start time.Time) (delays []time.Duration, err error) {
	page, err := dial(url)
	if err != nil {
		return nil, err
	}
	period, changes := time.Duration(float64(time.Second)/c.rate), int(c.duration.Seconds()*c.rate)
	start = start.Add(rand.N(period))
	due := func(i int) time.Time { return start.Add(time.Duration(i) * period) }
	var asking errgroup.Group
	asking.Go(func() (err error) {
		for i, spread := 0, 10.0; i < changes && err == nil; i++ {
			time.Sleep(time.Until(due(i)))
			err = page.ask(c.change(&spread), "{}")
		}
		return err
	})
	for len(delays) < changes && err == nil {
		var a answer
		for a, err = page.receive(); a.Progress == 1 && len(delays) < a.ID; {
			delays = append(delays, time.Since(due(len(delays))))
		}
	}
	return delays, errors.Join(err, asking.Wait(), page.conn.Close())
}

func (c *class) run(url, title string) error {
	var students errgroup.Group
	delays, start := make([][]time.Duration, c.students), time.Now().Add(time.Second)
	for i := range delays {
		students.Go(func() (err error) {
			delays[i], err = c.student(url, start)
			return err
		})
	}
	if err := students.Wait(); err != nil {
		return err
	}
	fmt.Printf("%d students, %v changes a second each, %s%s: %s\n", c.students, c.rate, strings.Join(c.filters, "+"), title, quantiles(slices.Concat(delays...)))
	return nil
}

func (c *class) alone(url string) error { return c.run(url, "") }

func (c *class) withHog(experiment string) func(url string) error {
	return func(url string) error {
		hog, err := dial(url)
		if err != nil {
			return err
		}
		if _, _, _, err := hog.time(experiment, "{}", 0); err != nil {
			return err
		}
		var watching errgroup.Group
		watching.Go(func() (err error) {
			for err == nil {
				_, err = hog.receive()
			}
			return nil // it ends when the connection is closed below
		})
		return errors.Join(c.run(url, ", beside the largest job"), hog.conn.Close(), watching.Wait())
	}
}
