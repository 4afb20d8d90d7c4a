package e2e

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	_ "adaptlab/cli" // so that go test does not reuse a result after the program has changed
)

var (
	binary  string
	browser context.Context // nil if there is none
)

func findChrome() string {
	for _, name := range []string{
		os.Getenv("ADAPTLAB_CHROME"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func TestMain(m *testing.M) {
	if err := runAll(m); err != nil {
		fmt.Println("e2e:", err)
		os.Exit(1)
	}
}

func runAll(m *testing.M) error {
	chrome := findChrome()
	if chrome == "" && os.Getenv("CI") != "" {
		return fmt.Errorf("CI is set, but there is no Chrome or Chromium; install one or set ADAPTLAB_CHROME")
	} else if chrome == "" {
		fmt.Println("e2e: skipping the browser tests: there is no Chrome or Chromium; install one or set ADAPTLAB_CHROME")
		m.Run()
		return nil
	}
	folder, err := os.MkdirTemp("", "adaptlab-e2e")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "adaptlab.exe")
	if output, err := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, output)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chrome), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// A name that is not localhost makes the page an insecure context, as in a classroom.
		chromedp.Flag("host-resolver-rules", "MAP classroom.test 127.0.0.1"), chromedp.Flag("no-proxy-server", true))...)
	defer stopAllocator()
	var stopBrowser func()
	browser, stopBrowser = chromedp.NewContext(allocator)
	defer stopBrowser()
	if err := chromedp.Do(browser); err != nil {
		return fmt.Errorf("starting %s: %w", chrome, err)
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

// server is the real program, run from a folder that has none of its source.
type server struct {
	addr   string
	stop   func() error
	secure bool
}

func startServer(t testing.TB, addr string, flags ...string) server {
	t.Helper()
	if browser == nil {
		t.Skip("there is no Chrome or Chromium")
	}
	ctx, cancel := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, binary, append([]string{"--addr", addr}, flags...)...)
	command.Dir = t.TempDir()
	output := must(command.StdoutPipe())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop := sync.OnceValue(func() error {
		defer cancel()
		if runtime.GOOS == "windows" {
			cancel()
			_ = command.Wait()
			return nil
		}
		time.AfterFunc(patience, cancel)
		_ = command.Process.Signal(syscall.SIGTERM)
		return command.Wait()
	})
	t.Cleanup(func() {
		if err := stop(); err != nil {
			t.Errorf("the server did not end cleanly on SIGTERM: %v", err)
		}
	})
	return server{addr: regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(must(bufio.NewReader(output).ReadString('\n'))), stop: stop}
}
