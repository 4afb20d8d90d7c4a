package server

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/server/room"
)

// ADAPTLAB_SOAK=10m makes this a soak test.
func TestClientsLeaveNothingBehind(t *testing.T) {
	duration := must(time.ParseDuration(cmp.Or(os.Getenv("ADAPTLAB_SOAK"), "400ms")))
	isSoak := duration > time.Minute
	roomIdle := min(time.Second, duration/4)
	c := &crowd{t: t, lab: startLab(t, 2, func(c *Config) { c.RoomIdle = roomIdle }), roomSecret: room.NewSecret()}
	c.roomID = must(room.IDOf(c.roomSecret))
	c.request(t, http.MethodGet, "/healthz", "")
	// That request's connection has one goroutine in the server, and two in the client.
	idleGoroutines := runtime.NumGoroutine() - 3

	// The first run fills the caches.
	c.run(min(time.Second, duration/2))
	c.waitUntilIdle(idleGoroutines)
	heapBefore := c.heapInUse()

	c.outlastTimeouts = isSoak
	c.run(duration)
	c.waitUntilIdle(idleGoroutines)
	for _, conn := range c.silent {
		_ = conn.Close()
	}

	growth := c.heapInUse() - heapBefore
	t.Logf("%d clients, %d connections left silent; the heap grew by %.0f kB", c.clients, len(c.silent), growth/1e3)
	for what, givenBack := range map[string]bool{
		"the heap":                growth <= 4e6,
		"the pool's memory":       c.shared.memory.Used() == 0,
		"a core":                  c.shared.scheduler.Idle(),
		"a connection's place":    c.sockets.places.TryAcquire(int64(c.shared.config.Connections)),
		"a request body's memory": c.shared.bodies.share.TryAcquire(int64(bodyShare * float64(c.shared.config.Memory))),
	} {
		if !givenBack {
			t.Errorf("%s was not given back", what)
		}
	}
}

// heapInUse leaves out the shared cache, which may fill up to its own limit.
func (c *crowd) heapInUse() float64 {
	c.shared.cache.SetLimit(0)
	// The second collection empties the pools.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// crowd is clients that come, do something, and then leave, stall or vanish.
type crowd struct {
	lab
	t                  *testing.T
	roomSecret, roomID string
	// outlastTimeouts lets clients leave things that only the server's timeouts can clear, which takes minutes.
	outlastTimeouts bool

	mu      sync.Mutex
	silent  []net.Conn
	clients int
}

func (c *crowd) run(duration time.Duration) {
	const atOnce = 12
	end := time.Now().Add(duration)
	var group sync.WaitGroup
	for seed := range uint64(atOnce) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, uint64(duration)))
			for time.Now().Before(end) && !c.t.Failed() {
				c.runClient(random)
			}
		})
	}
	group.Wait()
	http.DefaultClient.CloseIdleConnections()
}

func (c *crowd) waitUntilIdle(idleGoroutines int) {
	deadline := time.Now().Add(transferTime + patience)
	for {
		goroutines := runtime.NumGoroutine() - idleGoroutines
		pages := c.shared.uploads.Pages()
		rooms := c.rooms.registry.Rooms()
		if goroutines <= 0 && pages == 0 && rooms == 0 {
			return
		}
		if time.Now().After(deadline) {
			c.t.Fatalf("%d goroutines, %d pages' recordings and %d rooms are left", goroutines, pages, rooms)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (c *crowd) runClient(random *rand.Rand) {
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+c.addr+"/ws", nil)
	if err != nil {
		c.t.Error(err)
		return
	}
	_ = response.Body.Close()
	p := page{c.t, conn}
	secret := fmt.Sprintf("%032x", random.Uint64())
	const format = `{"scenario": {"kind": "identify", "input": {"spread": %d}}, "runs": 8, "filters": [{"algorithm": "lms", "mu": %v}]}`
	experiment := fmt.Sprintf(format, 1+random.IntN(5), random.Float64()/10)
	switch random.IntN(8) {
	case 0:
		experiment = endless
	case 1:
		roomSecret := pick(random, c.roomSecret, secret)
		p.send(`{"type": "present", "ticket": {"secret": %q}, "presenter": %s}`, roomSecret, pollAt("open"))
	case 2, 3:
		p.guess(Ticket{ID: c.roomID}, secret, 1, 2)
	case 4:
		if c.outlastTimeouts {
			experiment = onRecording(c.upload(c.t, secret, handTable))
		}
	case 5:
		p.send(`{"type": "show", "id": 1, "experiment": [%*s]}`, 2*longMessage, "")
	}
	p.send(`{"type": "show", "id": 2, "relay": true, "desk": %q, "experiment": %s}`, secret, experiment)
	p.send(`{"type": "transport", "at": 0, "speed": 30}`)
	for range random.IntN(3) {
		p.sync()
	}
	time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
	c.leave(random, conn, experiment == endless)
}

// leave says goodbye, resets the connection or, now and then, goes silent without closing it.
func (c *crowd) leave(random *rand.Rand, conn *websocket.Conn, hasEndlessJob bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clients++
	if c.outlastTimeouts && !hasEndlessJob && random.IntN(40) == 0 {
		c.silent = append(c.silent, conn.NetConn())
		c.stallOverHTTP(random)
		return
	}
	if random.IntN(2) == 0 {
		_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, ""))
	} else {
		_ = conn.NetConn().(*net.TCPConn).SetLinger(0)
	}
	_ = conn.Close()
}

// stallOverHTTP leaves a connection open in the middle of a header or a body, or after a whole request.
func (c *crowd) stallOverHTTP(random *rand.Rand) {
	conn, err := new(net.Dialer).DialContext(c.t.Context(), "tcp", c.addr)
	if err != nil {
		c.t.Error(err)
		return
	}
	_, _ = conn.Write([]byte(pick(random,
		"GET / HT",
		"POST /api/run HTTP/1.1\r\nHost: a\r\nContent-Length: 2000000\r\n\r\n{",
		"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n",
	)))
	c.silent = append(c.silent, conn)
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }
