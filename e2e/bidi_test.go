package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

type object = map[string]any

// firefox is a tab of Firefox, driven over WebDriver BiDi.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	tab    string
	calls  int
}

// startFirefox opens a tab in a fresh profile, with the probes loaded into every page.
func startFirefox(t *testing.T, dark bool) *firefox {
	t.Helper()
	if os.Getenv("ADAPTLAB_FIREFOX") == "" {
		t.Skip("set ADAPTLAB_FIREFOX=1 to test in Firefox")
	}
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	profile := t.TempDir()
	preferences := fmt.Sprintf(`user_pref("network.dns.disabled", true); user_pref("ui.systemUsesDarkTheme", %d);`, map[bool]int{true: 1}[dark])
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, patience
	log := bufio.NewScanner(must(command.StderrPipe()))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	address := ""
	for address == "" && log.Scan() {
		address = regexp.MustCompile(`ws://127\.0\.0\.1:\d+`).FindString(log.Text())
	}
	socket, response, err := websocket.DefaultDialer.DialContext(t.Context(), address+"/session", nil)
	if err != nil {
		t.Fatalf("Firefox did not listen: %v", err)
	}
	t.Cleanup(func() { _, _ = response.Body.Close(), socket.Close() })

	f := &firefox{t: t, socket: socket}
	send[any](f, "session.new", object{"capabilities": object{}})
	f.tab = send[struct{ Context string }](f, "browsingContext.create", object{"type": "tab"}).Context
	send[any](f, "script.addPreloadScript", object{"functionDeclaration": "() => {" + probe + accessibilityProbe + lessonProbe + "}"})
	return f
}

func send[T any](f *firefox, method string, parameters object) T {
	f.t.Helper()
	f.calls++
	var reply struct {
		Error, Message string
		Result         T
	}
	_ = f.socket.SetReadDeadline(time.Now().Add(patience))
	if err := f.socket.WriteJSON(object{"id": f.calls, "method": method, "params": parameters}); err != nil {
		f.t.Fatal(err)
	}
	if err := f.socket.ReadJSON(&reply); err != nil || reply.Error != "" {
		f.t.Fatalf("%s: %v %s %s", method, err, reply.Error, reply.Message)
	}
	return reply.Result
}

func evaluate[T any](f *firefox, format string, args ...any) (result T) {
	f.t.Helper()
	expression := fmt.Sprintf(format, args...)
	reply := send[struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}](f, "script.evaluate", object{"expression": "Promise.resolve((" + expression + ")).then(JSON.stringify)", "awaitPromise": true, "target": object{"context": f.tab}})
	if err := json.Unmarshal([]byte(reply.Result.Value), &result); err != nil {
		f.t.Fatalf("%s: %s (%v)", expression, reply.ExceptionDetails.Text, err)
	}
	return result
}

func (f *firefox) waitFor(format string, args ...any) {
	f.t.Helper()
	for start := time.Now(); !evaluate[bool](f, "Boolean("+format+")", args...); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			f.t.Fatalf("never true: "+format, args...)
		}
	}
}

func (f *firefox) open(address string) {
	f.t.Helper()
	send[any](f, "browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"})
}

func (f *firefox) resize(width, height int) {
	f.t.Helper()
	send[any](f, "browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}})
}

// drag presses in the middle of an element, and lets go some pixels to the right.
func (f *firefox) drag(selector string, pixels float64) {
	f.t.Helper()
	x, y := evaluate[box](f, `probe.box(%q)`, selector).at(0.5, 0.5)
	steps := []object{
		{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0},
		{"type": "pointerMove", "x": int(x + pixels), "y": int(y), "duration": 100}, {"type": "pointerUp", "button": 0},
	}
	send[any](f, "input.performActions", object{"context": f.tab, "actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}})
}

// keep saves a screenshot or a print, which go test -artifacts leaves for a person to look at.
func (f *firefox) keep(name, method string) {
	f.t.Helper()
	content := send[struct{ Data []byte }](f, "browsingContext."+method, object{"context": f.tab}).Data
	if err := os.WriteFile(filepath.Join(f.t.ArtifactDir(), name), content, 0o600); err != nil {
		f.t.Fatal(err)
	}
}
