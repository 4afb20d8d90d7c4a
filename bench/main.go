// Command bench times the engine on one thread beside a plain Go loop and, if their Python is
// given, NumPy, Numba and pyroomacoustics. Each is timed end to end: signals, filtering and
// averaging. It fails if they do not all reach the same steady MSE. Built as WebAssembly and run
// by Node, it times the engine beside a plain JavaScript loop.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"text/tabwriter"
)

func main() {
	python := flag.String("python", "", "a Python that has numpy, scipy, numba and pyroomacoustics")
	more := flag.Bool("more", false, "add neighbouring sizes")
	plots := flag.Bool("plots", false, "time every plot instead")
	features := flag.Bool("features", false, "time every scenario and algorithm instead")
	opening := flag.Bool("opening", false, "time the opening page's frame instead")
	only := flag.String("only", "", "a regular expression: time only the rows whose names match")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	runtime.GOMAXPROCS(1)

	out := table{tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)}
	agree := true
	switch {
	case *features:
		timeFeatures(out, wanted)
	case *opening:
		timeOpeningFrame(out)
	case *plots:
		timePlots(out, wanted)
	case *more:
		agree = compare(out, wanted, slices.Concat(headline, ruleWorkloads, neighbours), *python)
	default:
		agree = compare(out, wanted, slices.Concat(headline, ruleWorkloads), *python)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
	if !agree {
		log.Fatal("the steady MSEs differ by more than chance")
	}
}

// table aligns cells that are separated by tabs.
type table struct{ *tabwriter.Writer }

func (t table) row(format string, args ...any) {
	_, _ = fmt.Fprintf(t, format+"\t\n", args...) // Flush reports any error.
}
