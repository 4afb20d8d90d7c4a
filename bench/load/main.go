// Command load times the lab from outside. It starts the given binary on a loopback port of
// its own, talks to nothing else, and stops after a bounded time.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	mostClients = 1000
	highestRate = 100
	groups      = "class, crowd, bystander, large, presets, interfaces, room, extremes, long-filters, sounds, stalls, mix"
	longestRun  = 10 * time.Minute
)

// trial measures one thing on a server at the given address, and prints what it finds.
type trial struct {
	group string
	run   func(addr string) error
}

func main() {
	binary := flag.String("binary", "./adaptlab", "the program to start")
	only := flag.String("only", "", "some of "+groups+", with commas; by default, all")
	duration := flag.Duration("for", 10*time.Second, "how long the class lasts")
	students := flag.Int("students", 200, "the size of the class")
	rate := flag.Float64("rate", 5, "changes a second, for each student")
	filters := flag.String("filters", "lms", "the algorithms in each student's experiment, with commas")
	followers := flag.Int("followers", 500, "the size of the room; one in twenty stalls")
	older := flag.String("beside", "", "an older program: compare the processor time of a change of μ, and do nothing else")
	presets := flag.String("presets", "", "for -beside and extremes, a regular expression for the names of the presets")
	ceiling := flag.Int("memory", 0, "the server's --memory, in megabytes; a higher peak is a failure")
	flag.Parse()
	if *older != "" {
		if err := compareServers(*older, *binary, *presets); err != nil {
			log.Fatal(err)
		}
		return
	}
	sizesFit := min(*students, *followers) >= 1 && max(*students, *followers) <= mostClients
	rateFits := *rate > 0 && *rate <= highestRate
	if !sizesFit || !rateFits || *duration > longestRun {
		log.Fatalf("at most %d students, %d changes a second and %v", mostClients, highestRate, longestRun)
	}

	presetNames, err := regexp.Compile(*presets)
	if err != nil {
		log.Fatal(err)
	}

	working := class{students: *students, rate: *rate, duration: *duration, algorithms: strings.Split(*filters, ",")}
	trials := []trial{{"class", working.alone}}
	for _, job := range largeJobs {
		trials = append(trials, trial{"class", working.beside(job.experiment)})
	}
	trials = append(trials,
		trial{"large", timeLargeJobs},
		trial{"presets", timePresets},
		trial{"interfaces", func(addr string) error { return timeInterfaces(addr, *binary) }},
		trial{"room", (&lecture{followers: *followers, duration: *duration}).run},
		trial{"room", (&lecture{followers: *followers, duration: *duration, latency: 100 * time.Millisecond}).run},
		trial{"room", (&lecture{followers: *followers, duration: *duration, playing: true}).run},
	)
	crowd := class{students: 300, rate: 10, duration: *duration, algorithms: []string{"lms"}}
	trials = append(trials, trial{"crowd", crowd.alone})
	trials = slices.Concat(trials, bystanderTrials(*duration), carelessTrials(presetNames, *duration))
	failed := false
	for _, t := range trials {
		if *only != "" && !slices.Contains(strings.Split(*only, ","), t.group) {
			continue
		}
		if err := withServer(*binary, *ceiling, t.run); err != nil {
			log.Print(err)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}

// withServer gives a trial a fresh server, and then prints that server's peak memory. The ceiling is in megabytes, and 0 sets none.
func withServer(binary string, ceiling int, run func(addr string) error) error {
	var flags []string
	if ceiling > 0 {
		flags = []string{"--memory", strconv.Itoa(ceiling)}
	}
	return withProcess(binary, func(server process) error {
		err := run(server.addr)
		peak, isKnown := server.peakMegabytes()
		if isKnown {
			fmt.Printf("  peak memory %.0f MB\n", peak)
		}
		if ceiling > 0 && peak > float64(ceiling) {
			return errors.Join(err, errors.New("the server passed its ceiling"))
		}
		return err
	}, flags...)
}

// process is a server that has been started.
type process struct {
	addr string
	pid  int
}

func withProcess(binary string, run func(process) error, flags ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*longestRun)
	defer cancel()
	server := exec.CommandContext(ctx, binary, append([]string{"--addr", "127.0.0.1:0"}, flags...)...)
	output, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	announcement, err := bufio.NewReader(output).ReadString('\n')
	if err == nil {
		err = run(process{addr: regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(announcement), pid: server.Process.Pid})
	}
	return errors.Join(err, server.Process.Signal(os.Interrupt), server.Wait())
}

// peakMegabytes returns the process's largest resident size so far. It needs Linux.
func (p process) peakMegabytes() (peak float64, isKnown bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, false
	}
	kibibytes, err := strconv.Atoi(string(match[1]))
	return 1024 * float64(kibibytes) / 1e6, err == nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// quantiles writes the median, the 95% point and the maximum.
func quantiles(times []time.Duration) string {
	slices.Sort(times)
	at := func(share float64) float64 { return milliseconds(times[int(share*float64(len(times)-1))]) }
	return fmt.Sprintf("p50 %.1f ms, p95 %.1f ms, max %.1f ms", at(0.5), at(0.95), at(1))
}
