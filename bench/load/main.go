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
	"strings"
	"time"
)

const (
	mostClients = 1000
	highestRate = 100
	longestRun  = 10 * time.Minute
)

// trial measures one thing on a server at the given address, and prints what it finds.
type trial struct {
	group string
	run   func(addr string) error
}

func main() {
	binary := flag.String("binary", "./adaptlab", "the program to start")
	only := flag.String("only", "", "class, large, presets, interfaces or room; by default, all")
	duration := flag.Duration("for", 10*time.Second, "how long the class lasts")
	students := flag.Int("students", 200, "the size of the class")
	rate := flag.Float64("rate", 5, "changes a second, for each student")
	filters := flag.String("filters", "lms", "the algorithms in each student's experiment, with commas")
	followers := flag.Int("followers", 500, "the size of the room; one in twenty stalls")
	older := flag.String("beside", "", "an older program: compare the processor time of a change of μ, and do nothing else")
	presets := flag.String("presets", "", "with -beside, a regular expression for the names of the presets")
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
	for _, t := range trials {
		if *only != "" && *only != t.group {
			continue
		}
		if err := withServer(*binary, t.run); err != nil {
			log.Fatal(err)
		}
	}
}

// withServer gives a trial a fresh server, and then prints that server's peak memory.
func withServer(binary string, run func(addr string) error) error {
	return withProcess(binary, func(server process) error {
		defer printPeakMemory(server.pid)
		return run(server.addr)
	})
}

// process is a server that has been started.
type process struct {
	addr string
	pid  int
}

func withProcess(binary string, run func(process) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), longestRun+time.Minute)
	defer cancel()
	server := exec.CommandContext(ctx, binary, "--addr", "127.0.0.1:0")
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

// printPeakMemory prints nothing except on Linux.
func printPeakMemory(pid int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if match := regexp.MustCompile(`VmHWM:\s*(.*)`).FindSubmatch(status); match != nil {
		fmt.Printf("  peak memory %s\n", match[1])
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// quantiles writes the median, the 95% point and the maximum.
func quantiles(times []time.Duration) string {
	slices.Sort(times)
	at := func(share float64) float64 { return milliseconds(times[int(share*float64(len(times)-1))]) }
	return fmt.Sprintf("p50 %.1f ms, p95 %.1f ms, max %.1f ms", at(0.5), at(0.95), at(1))
}
