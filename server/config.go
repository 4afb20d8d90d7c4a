package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"adaptlab/engine"
)

// Config is what a host decides. Memory is in bytes.
type Config struct {
	// Budget is for one request.
	Budget engine.Budget

	// ConnectionCores is the most cores that one connection's job spreads over, and ConnectionMemory
	// the most that it keeps of a result, to redraw it without running it again.
	ConnectionCores, ConnectionMemory int

	// Cores is the number of jobs that compute at once, and Memory what they may take between them.
	// Connections may keep as much again between requests.
	Cores, Memory int
	// Recordings is the memory for all users' recordings.
	Recordings         int
	Connections, Rooms int

	// RoomIdle is how long a room outlasts its presenter's last action.
	RoomIdle time.Duration
	// PresenterKey, if it is set, is needed to open a room and to read the ready decks.
	PresenterKey string
	// PublicURL is where students reach the lab, if not at the presenter's own address.
	PublicURL string

	Log *slog.Logger
}

// publicAddress returns PublicURL ending in a slash, and its origin as a browser writes it.
func (c Config) publicAddress() (address, origin string, err error) {
	if c.PublicURL == "" {
		return "", "", nil
	}
	u, err := url.Parse(c.PublicURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || cmp.Or(u.RawQuery, u.Fragment) != "" {
		return "", "", fmt.Errorf("%w: %q is not an address such as https://example.edu/lab/", ErrPublicURL, c.PublicURL)
	}
	origin = u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return origin + strings.TrimSuffix(u.EscapedPath(), "/") + "/", origin, nil
}
