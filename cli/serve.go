package cli

import (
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
	Address       address `embed:""`
	MaxWork       float64 `default:"2e11" env:"ADAPTLAB_MAX_WORK" help:"The most multiplications for one request; the default is about ten seconds of one core."`
	MaxMemory     float64 `default:"256" env:"ADAPTLAB_MAX_MEMORY" help:"The most megabytes for one request's curves. Two such requests can run at once."`
	MaxRecordings float64 `default:"512" env:"ADAPTLAB_MAX_RECORDINGS" help:"The most megabytes for all users' recordings, at 8 bytes a sample. One user may take half."`
}

func (c *serveCommand) Run(ctx context.Context, streams Streams) error {
	if !(c.MaxWork >= 1 && c.MaxMemory >= 1 && c.MaxRecordings >= 1) {
		return inputError{errors.New("--max-work, --max-memory and --max-recordings must be at least 1")}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Address.Addr)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w\nIf the port is taken, stop the program that has it or choose another, as in: adaptlab --addr 127.0.0.1:8081", c.Address.Addr, err)
	}
	// Jobs take one thread for each core. The spare one reads sockets while they are all busy.
	cores := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores + 1))

	lab, err := server.New(server.Config{Cores: cores, Budget: engine.Budget{Work: c.MaxWork, Memory: 1e6 * c.MaxMemory}, Recordings: int(1e6 * min(c.MaxRecordings, 1e9)), Log: slog.New(slog.NewTextHandler(streams.Err, nil))})
	if err != nil {
		return errors.Join(err, listener.Close())
	}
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
