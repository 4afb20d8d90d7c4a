package e2e

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	_ "adaptlab/cli" // so that go test does not reuse a result after the program has changed
)

// patience is how long a test waits before it calls something stuck. Nothing is timed against it.
var patience = 45 * time.Second

// binary is the path of the program, which is built once for all the tests.
var binary string

func TestMain(m *testing.M) {
	if err := runAll(m); err != nil {
		fmt.Println("e2e:", err)
		os.Exit(1)
	}
}

func runAll(m *testing.M) error {
	// A test spends about half its time waiting for its page. The command line can still choose another number.
	if err := flag.Set("test.parallel", strconv.Itoa(min(8, 2*runtime.GOMAXPROCS(0)))); err != nil {
		return err
	}
	if os.Getenv("ADAPTLAB_PUBLISHED") != "" {
		// A browser computes about ten times more slowly than the server.
		patience *= 10
	}
	browsers.program = findChrome()
	if browsers.program == "" {
		const missing = "there is no Chrome or Chromium; install one or set ADAPTLAB_CHROME"
		if os.Getenv("CI") != "" {
			return errors.New("CI is set, but " + missing)
		}
		fmt.Println("e2e: skipping the browser tests:", missing)
		m.Run()
		return nil
	}
	defer browsers.stopAll()

	folder, err := os.MkdirTemp("", "adaptlab-e2e")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "adaptlab.exe")
	build := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "..")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, output)
	}
	m.Run()
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// parallelTests holds the tests that have called Parallel, which a test may do only once.
var parallelTests sync.Map

// runInParallel lets a top-level test run beside the others. Each has a server and a browser of its own.
func runInParallel(t testing.TB) {
	test, isTest := t.(*testing.T)
	if !isTest || strings.Contains(t.Name(), "/") {
		return
	}
	if _, already := parallelTests.LoadOrStore(test, true); !already {
		test.Parallel()
	}
}

// server is the real program, run from a folder that has none of its source.
type server struct {
	addr   string
	stop   func() error
	secure bool
}

var loopbackAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// startServer runs the program until the test ends, or until stop is called. It also makes the test a parallel one.
func startServer(t testing.TB, addr string, flags ...string) server {
	t.Helper()
	if browsers.program == "" {
		t.Skip("there is no Chrome or Chromium")
	}
	runInParallel(t)
	ctx, kill := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, binary, append([]string{"--addr", addr}, flags...)...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "ADAPTLAB_HOMEWORK_SECRET="+homeworkSecret)
	output := must(command.StdoutPipe())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop := sync.OnceValue(func() error { return terminate(command, kill) })
	t.Cleanup(func() {
		if err := stop(); err != nil {
			t.Errorf("the server did not end cleanly on SIGTERM: %v", err)
		}
	})
	firstLine := must(bufio.NewReader(output).ReadString('\n'))
	return server{addr: loopbackAddress.FindString(firstLine), stop: stop}
}

// terminate asks a program to end, and kills it if it does not. Windows has no way to ask.
func terminate(command *exec.Cmd, kill func()) error {
	defer kill()
	if runtime.GOOS == "windows" {
		kill()
		_ = command.Wait()
		return nil
	}
	time.AfterFunc(patience, kill)
	_ = command.Process.Signal(syscall.SIGTERM)
	return command.Wait()
}
