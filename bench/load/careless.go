package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"adaptlab/engine"
	"adaptlab/examples"
)

// These loads are what a careless class does to a small server. What matters is the server's peak memory,
// and that it serves whatever fits.

const (
	carelessStudents = 30
	// These are the ends of the page's sliders. The taps can be typed up to mostTypedTaps.
	mostSliderTaps, mostSliderSpread = 256, 1000
	mostTypedTaps                    = 4096
	// Some presets take a core ten seconds at those ends, and 30 students take turns. So each leaves after this long.
	extremePatience = 8 * time.Second
)

var (
	microphoneTake = sound{seconds: 60, rate: 16_000, channels: 1, isFloat: true, taps: 64}
	recorderTake   = sound{seconds: 60, rate: 44_100, channels: 1, taps: 32}
	longFilterTake = sound{seconds: 10, rate: 16_000, channels: 1, isFloat: true, taps: 2048}
	stereoSong     = sound{seconds: 180, rate: 44_100, channels: 2, taps: 64, tuned: true}
	delayedSong    = sound{seconds: 180, rate: 44_100, channels: 2, taps: 64, settings: `, "delay": 8`}

	errLeft = errors.New("the student left before the picture was finished")
	// overBudget matches the refusal of an experiment that is too large for the server even when it is alone there.
	overBudget = regexp.MustCompile(`needs .*this server allows|at most \d+`)
)

func carelessTrials(presets *regexp.Regexp, duration time.Duration) []trial {
	sounds := func(name string, students int, sound sound) trial {
		return trial{"sounds", func(addr string) error {
			return inClass(addr, name, students, func(s *student, outcomes *outcomes) { outcomes.addRequired(s.bring(sound)) })
		}}
	}
	return []trial{
		{"extremes", func(addr string) error { return openAtExtremes(addr, presets) }},
		{"long-filters", func(addr string) error {
			return inClass(addr, "30 on speech-echo at up to 4096 taps", carelessStudents, func(s *student, outcomes *outcomes) {
				outcomes.add(s.openLongEcho(mostTypedTaps))
				outcomes.add(s.openLongEcho(mostTypedTaps - rand.N(1000)))
			})
		}},
		sounds("30 one-minute takes from the microphone", carelessStudents, microphoneTake),
		sounds("30 one-minute takes at 44.1 kHz", carelessStudents, recorderTake),
		sounds("30 ten-second takes at 2048 taps", carelessStudents, longFilterTake),
		sounds("three minutes of 44.1 kHz stereo", 1, stereoSong),
		sounds("the same with a delay", 1, delayedSong),
		{"stalls", besideStalledDownloads},
		{"mix", func(addr string) error { return mixAtRandom(addr, duration) }},
	}
}

// outcomes counts what became of a class's requests. It is safe for concurrent use.
type outcomes struct {
	mu                       sync.Mutex
	served, left, overBudget int
	failures                 map[string]int
}

func (o *outcomes) add(err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case err == nil:
		o.served++
	case errors.Is(err, errLeft):
		o.left++
	case overBudget.MatchString(err.Error()):
		o.overBudget++
	default:
		o.failures[err.Error()]++
	}
}

// addRequired is add for a request that must not be over the budget.
func (o *outcomes) addRequired(err error) {
	if err == nil {
		o.add(nil)
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.failures[err.Error()]++
}

// inClass has some students do something at once. They all stay connected until the last has finished.
func inClass(addr, name string, size int, do func(*student, *outcomes)) error {
	start := time.Now()
	results := &outcomes{failures: map[string]int{}}
	var class sync.WaitGroup
	for range size {
		s, err := newStudent(addr)
		if err != nil {
			return err
		}
		defer s.leave()
		class.Go(func() { do(s, results) })
	}
	class.Wait()
	const format = "%s: %d served, %d left early, %d over the budget, in %.1f s\n"
	fmt.Printf(format, name, results.served, results.left, results.overBudget, time.Since(start).Seconds())
	var failures []error
	for _, text := range slices.Sorted(maps.Keys(results.failures)) {
		failures = append(failures, fmt.Errorf("%d times: %s", results.failures[text], text))
	}
	return errors.Join(failures...)
}

func allPresets() (presets []examples.Preset) {
	for _, group := range examples.Groups() {
		presets = append(presets, group.Presets...)
	}
	return presets
}

func openAtExtremes(addr string, names *regexp.Regexp) error {
	for _, preset := range allPresets() {
		if !names.MatchString(preset.Name) {
			continue
		}
		err := inClass(addr, "30 on "+preset.Name, carelessStudents, func(s *student, outcomes *outcomes) {
			outcomes.add(s.openAtExtremes(preset))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// openAtExtremes opens a preset, and moves its sliders to their ends. Each student stops at a step of their own.
func (s *student) openAtExtremes(preset examples.Preset) (err error) {
	leaving := time.AfterFunc(extremePatience, s.close)
	defer func() {
		if !leaving.Stop() {
			err = errLeft
		}
	}()
	opened, err := s.timeFrames(string(preset.Experiment), string(preset.View), 0)
	if err != nil {
		return err
	}
	experiment, err := engine.Parse(preset.Experiment)
	if err != nil {
		return err
	}
	changes := map[string]any{}
	if settings := opened.settings; !settings.FixedTaps {
		changes["taps"] = max(mostSliderTaps, settings.Taps)
		changes["start"] = nil
	}
	if path := opened.settings.SpreadPath; path != "" {
		changes[path] = mostSliderSpread
	}
	for i := range experiment.Filters {
		changes[experiment.StepPath(i)] = 1e-4 * (1 + rand.Float64())
	}
	return s.showWith(experiment, changes, string(preset.View))
}

func (s *student) openLongEcho(taps int) error {
	experiment, err := engine.Parse(examples.Experiment("speech-echo"))
	if err != nil {
		return err
	}
	return s.showWith(experiment, map[string]any{"taps": taps, "filters.0.mu": 0.5 + rand.Float64()}, `{"panels": ["waveforms", "erle", "taps"]}`)
}

// showWith waits for the finished picture of an experiment with some changes. It leaves out any that make no sense there.
func (s *student) showWith(experiment engine.Experiment, changes map[string]any, view string) error {
	for path, value := range changes {
		if changed, err := experiment.With(path, value); err == nil {
			experiment = changed
		}
	}
	text, err := json.Marshal(experiment)
	if err != nil {
		return err
	}
	_, err = s.timeFrames(string(text), view, 1)
	return err
}

// mixAtRandom has each student do one thing after another, each in a new tab.
func mixAtRandom(addr string, duration time.Duration) error {
	end := time.Now().Add(duration)
	presets := allPresets()
	// Only one student at a time brings a long file.
	var song sync.Mutex
	do := func(s *student) error {
		switch choice := rand.Float64(); {
		case choice < 0.1 && song.TryLock():
			defer song.Unlock()
			return s.bring(stereoSong)
		case choice < 0.4:
			return s.bring(microphoneTake)
		case choice < 0.5:
			return s.openLongEcho(mostTypedTaps)
		}
		return s.openAtExtremes(presets[rand.N(len(presets))])
	}
	return inClass(addr, fmt.Sprint("a random mix for ", duration), carelessStudents, func(_ *student, outcomes *outcomes) {
		for time.Now().Before(end) {
			tab, err := newStudent(addr)
			if err != nil {
				outcomes.add(err)
				return
			}
			outcomes.add(do(tab))
			tab.leave()
		}
	})
}

// besideStalledDownloads times a long file while two clients have asked for large results, and stopped reading them.
func besideStalledDownloads(addr string) error {
	const experiment = `{"scenario": {"kind": "identify"}, "taps": 2, "runs": 1, "samples": 2500000, "filters": [{"algorithm": "lms"}]}`
	var stalling errgroup.Group
	for range 2 {
		conn, err := new(net.Dialer).DialContext(context.Background(), "tcp", addr)
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		stalling.Go(func() error {
			const format = "POST /api/run HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n\r\n%s"
			if _, err := fmt.Fprintf(conn, format, addr, len(experiment), experiment); err != nil {
				return err
			}
			status := make([]byte, len("HTTP/1.1 200"))
			_, err := conn.Read(status)
			if err == nil && !strings.HasSuffix(string(status), "200") {
				return fmt.Errorf("a download got %s", status)
			}
			return err
		})
	}
	if err := stalling.Wait(); err != nil {
		return err
	}
	return inClass(addr, "a long file beside two stalled downloads", 1, func(s *student, outcomes *outcomes) {
		outcomes.addRequired(s.bring(stereoSong))
	})
}
