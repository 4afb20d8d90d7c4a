// Package server serves the lab: its pages, its socket and its HTTP interface.
// It writes nothing to disk, and keeps nothing about a user once they have left.
//
// routes.go lists everything that it answers. Package session does the computing.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"adaptlab/server/room"
)

const (
	headerTime    = 10 * time.Second
	shutdownGrace = 3 * time.Second
)

// Server is the lab as an http.Handler. A socket lasts as long as its request's context.
type Server struct {
	shared  *resources
	api     *apiHandler
	rooms   *roomHandlers
	sockets *socketHandler
	// publicOrigin is the origin of Config.PublicURL, if there is one.
	publicOrigin string
}

// New builds the pages and wires the routes.
func New(config Config) (*Server, error) {
	publicURL, publicOrigin, err := parsePublicURL(config.PublicURL)
	if err != nil {
		return nil, err
	}
	registry := room.NewRegistry(config.Rooms, config.RoomIdle)
	shared := newResources(config, registry)
	rooms := newRoomHandlers(registry, config.PresenterKey, publicURL)
	s := &Server{
		publicOrigin: publicOrigin,
		shared:       shared,
		api:          &apiHandler{shared: shared},
		rooms:        rooms,
		sockets:      newSocketHandler(shared, rooms, publicOrigin),
	}
	return s, s.openCourse()
}

// Serve answers on the listener until ctx ends, then closes every socket and returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	log := s.shared.config.Log
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       transferTime,
		WriteTimeout:      transferTime,
		IdleTimeout:       transferTime,
	}
	address, isTCP := listener.Addr().(*net.TCPAddr)
	s.rooms.loopback = isTCP && address.IP.IsLoopback()

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("listening", "addr", listener.Addr().String(), "cores", s.shared.config.Cores)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	log.Info("shutting down")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		err = server.Close()
	}
	// Shutdown does not wait for sockets.
	s.sockets.running.Wait()
	return err
}
