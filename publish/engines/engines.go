// Package engines supplies the WebAssembly programs of a published site.
//
// They are built from the checkout when they are wanted. A program that must publish where there is no Go carries
// them instead: run `go run ./internal/buildengines`, and then build with `-tags engines`.
package engines

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// These are the keys of Files.
const (
	// Sliders and Whole are the two programs of package worker. Each is compressed with gzip, since a host may not do that.
	Sliders = "sliders"
	Whole   = "whole"
	// Runtime is the script that Go's programs need. It must come from the same version of Go as they do.
	Runtime = "runtime"
	// Notices is the text of the licences that must go with a site, and with a release.
	Notices = "notices"
)

// Files holds the programs and what goes with them.
type Files map[string][]byte

// Build compiles the programs with the Go that is installed.
func Build(ctx context.Context) (Files, error) {
	goRoot, err := runGo(ctx, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	script, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	licences, err := notices(ctx, goRoot)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "adaptlab-engines")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	const commands = "adaptlab/worker/cmd/"
	args := slices.Concat([]string{"build", "-o", folder}, buildFlags(), []string{commands + Sliders, commands + Whole})
	if _, err := runGo(ctx, []string{"GOOS=js", "GOARCH=wasm"}, args...); err != nil {
		return nil, err
	}
	var sliders, whole bytes.Buffer
	var compressing errgroup.Group
	compressing.Go(func() error { return compress(&sliders, filepath.Join(folder, Sliders), gzip.BestCompression) })
	compressing.Go(func() error { return compress(&whole, filepath.Join(folder, Whole), gzip.DefaultCompression) })
	err = compressing.Wait()
	return Files{Sliders: sliders.Bytes(), Whole: whole.Bytes(), Runtime: script, Notices: licences}, err
}

// buildFlags turn inlining off, which makes a program an eighth smaller, except where the time goes.
func buildFlags() []string {
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range []string{
		"runtime", "internal/runtime/...", "math/...", "gonum.org/v1/gonum/floats",
		"adaptlab/engine/lanes", "adaptlab/engine/signal", "adaptlab/engine/theory", "adaptlab/engine/view/chart",
	} {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	return flags
}

func runGo(ctx context.Context, environment []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = sourceFolder()
	command.Env = append(os.Environ(), environment...)
	var complaint strings.Builder
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		const advice = "this copy of adaptlab does not carry the engine for browsers, and could not build it. " +
			"Run it in its checkout, with Go installed, or use a released copy"
		return "", fmt.Errorf("%s: %w\n%s", advice, err, complaint.String())
	}
	return strings.TrimSpace(string(output)), nil
}

// sourceFolder returns where this file was compiled, or "" for the working folder if the program was built with -trimpath.
func sourceFolder() string {
	_, file, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(file) {
		return ""
	}
	return filepath.Dir(file)
}

func compress(compressed *bytes.Buffer, file string, level int) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	writer, err := gzip.NewWriterLevel(compressed, level)
	if err != nil {
		return err
	}
	_, err = writer.Write(joinSegments(content))
	return errors.Join(err, writer.Close())
}
