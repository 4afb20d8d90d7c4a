package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime"
	"time"

	"github.com/cli/browser"

	"adaptlab/course/homework"
	"adaptlab/engine"
	"adaptlab/server"
)

type serveCommand struct {
	Address      addressFlag   `embed:""`
	Course       string        `placeholder:"DIR" help:"A folder with your own lessons, presets, decks and recordings. Edits show at once."`
	PublicURL    string        `placeholder:"URL" help:"Where students reach the lab, for a room's link and QR code. By default, the address in the presenter's browser."`
	PresenterKey string        `placeholder:"KEY" help:"Lets only those who know it open rooms and list the ready decks."`
	RoomIdle     time.Duration `default:"3h" help:"How long a room outlasts its presenter's last action."`

	MaxWork   float64 `group:"Each request" default:"2e11" help:"The most multiplications; the default is about ten seconds of one core."`
	MaxMemory float64 `group:"Each request" placeholder:"MB" help:"The most megabytes. By default 256, if --memory has room."`

	ConnectionCores  int     `group:"Each connection" placeholder:"N" help:"The most cores that its job spreads over. By default, all."`
	ConnectionMemory float64 `group:"Each connection" default:"4" help:"The most megabytes that it keeps of a result, to redraw it without running it again."`

	Cores          int     `group:"The whole server" placeholder:"N" help:"The most cores that compute. By default, all that the machine or the container has."`
	Memory         float64 `group:"The whole server" placeholder:"MB" help:"The most megabytes for the whole process. By default, the container's limit, or else a quarter of the machine, up to 1000."`
	ServerMemory   float64 `group:"The whole server" placeholder:"MB" help:"The most megabytes for all running requests. By default, all that --memory leaves."`
	MaxRecordings  float64 `group:"The whole server" placeholder:"MB" help:"The most megabytes for all users' recordings. By default, about 40% of --memory, up to 512. One user may take half."`
	MaxConnections int     `group:"The whole server" placeholder:"N" help:"The most open pages. By default, two for each megabyte of --memory, up to 2000. There is no limit for each address."`
	MaxRooms       int     `group:"The whole server" default:"100" help:"The most open rooms."`
}

// Help adds to the text of --help.
func (*serveCommand) Help() string {
	return "Homework is served only if the environment variable " + homework.SecretVariable + " holds a secret."
}

// config fills in the defaults that depend on other flags or on the machine, and checks the result.
func (c *serveCommand) config(memory memoryBudgets) (server.Config, error) {
	cores := cmp.Or(c.Cores, runtime.GOMAXPROCS(0))
	connectionCores := cmp.Or(c.ConnectionCores, cores)
	err := cmp.Or(
		atLeast("max-work", c.MaxWork, 1),
		atLeast("memory", cmp.Or(c.Memory, leastCeiling), leastCeiling),
		atLeast("max-memory", memory.request, 1),
		atLeast("cores", cores, 1),
		atLeast("connection-cores", connectionCores, 1),
		atLeast("connection-memory", c.ConnectionMemory, 0),
		atLeast("server-memory", memory.jobs, memory.request),
		atLeast("max-recordings", memory.recordings, 1),
		atLeast("max-connections", memory.connections, 1),
		atLeast("max-rooms", c.MaxRooms, 0),
		atLeast("room-idle", c.RoomIdle, time.Second),
	)
	if err != nil {
		return server.Config{}, err
	}
	return server.Config{
		Budget:           engine.Budget{Work: c.MaxWork, Memory: 1e6 * memory.request},
		ConnectionCores:  connectionCores,
		ConnectionMemory: toBytes(c.ConnectionMemory),
		Cores:            min(cores, runtime.NumCPU()),
		Memory:           toBytes(memory.pool),
		Headroom:         toBytes(memory.headroom),
		JobMemory:        toBytes(memory.jobs),
		Recordings:       toBytes(memory.recordings),
		Connections:      memory.connections,
		Rooms:            c.MaxRooms,
		RoomIdle:         c.RoomIdle,
		PresenterKey:     c.PresenterKey,
		PublicURL:        c.PublicURL,
	}, nil
}

// atLeast refuses a value that is too small, or is NaN.
func atLeast[T cmp.Ordered](flag string, value, least T) error {
	if value >= least {
		return nil
	}
	return fmt.Errorf("--%s is %v, but must be at least %v", flag, value, least)
}

func toBytes(megabytes float64) int {
	// This is more than any machine has, and still fits an int.
	const mostMegabytes = 1e9
	return int(1e6 * min(megabytes, mostMegabytes))
}

func (c *serveCommand) Run(ctx context.Context, streams Streams, atDesktop desktopStart) error {
	memory := c.memoryBudgets(findHardware())
	config, err := c.config(memory)
	if err != nil {
		return inputError{err}
	}
	if c.Course != "" {
		config.Course, err = courseFolder(c.Course)
		if err != nil {
			return err
		}
	}
	// The secret is not a flag, since the other users of a machine can read a program's flags.
	if secret := os.Getenv(homework.SecretVariable); secret != "" {
		config.HomeworkSecret, err = homework.NewSecret(secret)
		if err != nil {
			return inputError{err}
		}
	}
	config.Log = slog.New(slog.NewTextHandler(streams.Err, nil))
	config.Log.Info("memory", "ceilingMB", int(memory.ceiling), "requestMB", int(memory.request), "recordingsMB", int(memory.recordings))
	restoreCollector := memory.setCollector()
	defer restoreCollector()
	lab, err := server.New(config)
	if errors.Is(err, server.ErrPublicURL) {
		return inputError{err}
	}
	if err != nil {
		return err
	}
	open := listen
	if atDesktop {
		open = listenOnFirstFreePort
	}
	listener, err := open(ctx, c.Address.Addr)
	if err != nil {
		return err
	}
	// Jobs take one thread for each core. The spare one reads sockets while they are all busy.
	previousThreads := runtime.GOMAXPROCS(config.Cores + 1)
	defer runtime.GOMAXPROCS(previousThreads)
	if _, err := fmt.Fprint(streams.Out, greeting(listener.Addr().(*net.TCPAddr), c.PublicURL)); err != nil {
		return errors.Join(err, listener.Close())
	}
	if atDesktop {
		// Some systems' openers return only when the browser closes. If none works, the address has been printed.
		go func() { _ = browser.OpenURL(localURL(listener.Addr().String())) }()
	}
	return lab.Serve(ctx, listener)
}
