package server

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"adaptlab/course/homework"
	"adaptlab/engine"
)

// ErrPublicURL marks a Config whose PublicURL cannot be used.
var ErrPublicURL = errors.New("--public-url")

// Config is what the person who hosts the lab decides. All memory is in bytes.
type Config struct {
	// Budget limits one request.
	Budget engine.Budget

	// ConnectionCores is the most cores that one connection's job spreads over.
	ConnectionCores int
	// ConnectionMemory is the largest result that a connection keeps, to redraw it without running it again.
	ConnectionMemory int

	// Cores is how many goroutines compute at once.
	Cores int
	// Memory is for everything that grows with the load: jobs, recordings, connections and caches.
	Memory int
	// Headroom is for garbage, beyond Memory. A job that cannot run without it may use it.
	Headroom int
	// JobMemory is the most of it for all running jobs, and Recordings the most for all users' recordings.
	JobMemory, Recordings int
	// Connections and Rooms are the most that may be open at once.
	Connections, Rooms int

	// RoomIdle is how long a room outlasts its presenter's last action.
	RoomIdle time.Duration
	// PresenterKey, if it is set, is needed to open a room and to read the ready decks.
	PresenterKey string
	// PublicURL is where students reach the lab, if that is not the address in the presenter's browser.
	PublicURL string

	// Course, if it is set, is the folder of a course that adds to the built-in one. It is read again when it changes.
	Course fs.FS
	// HomeworkSecret chooses each student's values. Without one, homework is refused.
	HomeworkSecret homework.Secret

	Log *slog.Logger
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// parsePublicURL returns the address ending in a slash, and its origin as a browser writes it. Both are empty if text is.
func parsePublicURL(text string) (address, origin string, err error) {
	if text == "" {
		return "", "", nil
	}
	parsed, err := url.Parse(text)
	if err != nil || !isPlainWebAddress(parsed) {
		return "", "", fmt.Errorf("%w: %q is not an address such as https://example.edu/lab/", ErrPublicURL, text)
	}
	origin = parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPorts[parsed.Scheme])
	return origin + strings.TrimSuffix(parsed.EscapedPath(), "/") + "/", origin, nil
}

func isPlainWebAddress(u *url.URL) bool {
	_, isWeb := defaultPorts[u.Scheme]
	return isWeb && u.Hostname() != "" && u.User == nil && u.RawQuery == "" && u.Fragment == ""
}
