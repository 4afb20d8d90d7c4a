package server

import (
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/semaphore"
)

// socketHandler turns a request into a websocket, and serves it until it ends.
type socketHandler struct {
	shared   *resources
	rooms    *roomHandlers
	upgrader websocket.Upgrader
	// places has one unit for each connection that is allowed.
	places  *semaphore.Weighted
	running sync.WaitGroup
}

func newSocketHandler(shared *resources, rooms *roomHandlers, publicOrigin string) *socketHandler {
	return &socketHandler{
		shared: shared,
		rooms:  rooms,
		places: semaphore.NewWeighted(int64(shared.config.Connections)),
		// Compression stays off, since the read limit counts compressed bytes.
		upgrader: websocket.Upgrader{
			WriteBufferSize: 32 << 10,
			WriteBufferPool: &sync.Pool{},
			CheckOrigin:     func(r *http.Request) bool { return isOwnOrigin(r, publicOrigin) },
		},
	}
}

// withoutDefaultPort writes a request's Host as its Origin is written. Some proxies add the port that browsers leave out.
func withoutDefaultPort(r *http.Request) *http.Request {
	scheme, _, _ := strings.Cut(r.Header.Get("Origin"), ":")
	changed := *r
	changed.Host = strings.TrimSuffix(r.Host, defaultPorts[scheme])
	return &changed
}

// isOwnOrigin is gorilla's usual check, but it also accepts the public address, for a proxy that changes the Host header.
func isOwnOrigin(r *http.Request, publicOrigin string) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || origin == publicOrigin {
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && strings.EqualFold(parsed.Host, r.Host)
}

func (h *socketHandler) serve(w http.ResponseWriter, r *http.Request) {
	h.running.Add(1)
	defer h.running.Done()
	conn, err := h.upgrader.Upgrade(w, r, nil)
	if err != nil {
		// The upgrader has already answered.
		return
	}
	defer func() { _ = conn.Close() }()
	if !h.places.TryAcquire(1) {
		// A page cannot see why an upgrade was refused, but it can see why a socket was closed.
		sayGoodbye(conn, websocket.CloseTryAgainLater, "the server is full")
		return
	}
	defer h.places.Release(1)
	newConnection(conn, h.shared, h.rooms).serve(r.Context())
}
