package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"adaptlab/engine"
	"adaptlab/server"
)

type address struct {
	Addr string `default:"127.0.0.1:8080" env:"ADAPTLAB_ADDR" help:"Where the lab listens. Use :8080 to let other machines in."`
}

type serveCommand struct {
	Address      address       `embed:""`
	PublicURL    string        `env:"ADAPTLAB_PUBLIC_URL" placeholder:"URL" help:"Where students reach the lab, for a room's link and QR code. By default, the address in the presenter's browser."`
	PresenterKey string        `env:"ADAPTLAB_PRESENTER_KEY" placeholder:"KEY" help:"Lets only those who know it open rooms and list the ready decks."`
	RoomIdle     time.Duration `default:"3h" env:"ADAPTLAB_ROOM_IDLE" help:"How long a room outlasts its presenter's last action."`

	MaxWork   float64 `group:"Each request" default:"2e11" env:"ADAPTLAB_MAX_WORK" help:"The most multiplications; the default is about ten seconds of one core."`
	MaxMemory float64 `group:"Each request" default:"256" env:"ADAPTLAB_MAX_MEMORY" help:"The most megabytes."`

	ConnectionCores  int     `group:"Each connection" env:"ADAPTLAB_CONNECTION_CORES" placeholder:"N" help:"The most cores that its job spreads over. By default, all."`
	ConnectionMemory float64 `group:"Each connection" default:"4" env:"ADAPTLAB_CONNECTION_MEMORY" help:"The most megabytes that it keeps of a result, to redraw it without running it again."`

	Cores          int     `group:"The whole server" env:"ADAPTLAB_CORES" placeholder:"N" help:"The most cores that compute. By default, all that the machine or the container has."`
	ServerMemory   float64 `group:"The whole server" env:"ADAPTLAB_SERVER_MEMORY" placeholder:"MB" help:"The most megabytes for all running requests. By default, twice --max-memory."`
	MaxRecordings  float64 `group:"The whole server" default:"512" env:"ADAPTLAB_MAX_RECORDINGS" help:"The most megabytes for all users' recordings, at 8 bytes a sample. One user may take half."`
	MaxConnections int     `group:"The whole server" default:"2000" env:"ADAPTLAB_MAX_CONNECTIONS" help:"The most open pages. There is no limit for each address."`
	MaxRooms       int     `group:"The whole server" default:"100" env:"ADAPTLAB_MAX_ROOMS" help:"The most open rooms."`
}

func (c *serveCommand) config() (server.Config, error) {
	cores, memory := cmp.Or(c.Cores, runtime.GOMAXPROCS(0)), cmp.Or(c.ServerMemory, 2*c.MaxMemory)
	spread := cmp.Or(c.ConnectionCores, cores)
	for _, flag := range []struct {
		name         string
		value, least float64
	}{
		{"max-work", c.MaxWork, 1}, {"max-memory", c.MaxMemory, 1}, {"cores", float64(cores), 1}, {"connection-cores", float64(spread), 1},
		{"connection-memory", c.ConnectionMemory, 0}, {"server-memory", memory, c.MaxMemory}, {"max-recordings", c.MaxRecordings, 1},
		{"max-connections", float64(c.MaxConnections), 1}, {"max-rooms", float64(c.MaxRooms), 0}, {"room-idle", c.RoomIdle.Seconds(), 1},
	} {
		if !(flag.value >= flag.least) {
			return server.Config{}, fmt.Errorf("--%s is %v, but must be at least %v", flag.name, flag.value, flag.least)
		}
	}
	bytes := func(megabytes float64) int { return int(1e6 * min(megabytes, 1e9)) }
	return server.Config{
		Budget: engine.Budget{Work: c.MaxWork, Memory: 1e6 * c.MaxMemory}, ConnectionCores: spread, ConnectionMemory: bytes(c.ConnectionMemory),
		Cores: min(cores, runtime.NumCPU()), Memory: bytes(memory), Recordings: bytes(c.MaxRecordings), Connections: c.MaxConnections, Rooms: c.MaxRooms,
		RoomIdle: c.RoomIdle, PresenterKey: c.PresenterKey, PublicURL: c.PublicURL,
	}, nil
}

func (c *serveCommand) Run(ctx context.Context, streams Streams) error {
	config, err := c.config()
	if err != nil {
		return inputError{err}
	}
	config.Log = slog.New(slog.NewTextHandler(streams.Err, nil))
	lab, err := server.New(config)
	if errors.Is(err, server.ErrPublicURL) {
		return inputError{err}
	} else if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Address.Addr)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w\nIf the port is taken, stop the program that has it or choose another, as in: adaptlab --addr 127.0.0.1:8081", c.Address.Addr, err)
	}
	// Jobs take one thread for each core. The spare one reads sockets while they are all busy.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(config.Cores + 1))
	if _, err := fmt.Fprintf(streams.Out, "adaptlab is running at %s\n", localURL(listener.Addr().String())); err != nil {
		return errors.Join(err, listener.Close())
	}
	return lab.Serve(ctx, listener)
}

// localURL returns how this machine reaches a listening address.
func localURL(addr string) string {
	if host, port, err := net.SplitHostPort(addr); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		addr = net.JoinHostPort("127.0.0.1", port)
	}
	return "http://" + addr + "/"
}

// healthCommand serves a container that has no other program to check itself with.
type healthCommand struct {
	Address address `embed:""`
}

func (c *healthCommand) Run(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, localURL(c.Address.Addr)+"healthz", nil)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 3 * time.Second}).Do(request)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the lab answered %s", response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
