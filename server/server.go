// Package server serves the lab: its page, its socket and its HTTP interface.
// It writes nothing to disk, and keeps nothing about a user once they have left.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"golang.org/x/sync/semaphore"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/export"
)

const (
	cachedScenarios, cachedOnRecordings = 128, 4
	shutdownGrace                       = 3 * time.Second
)

// Config is what a host decides.
type Config struct {
	// Cores is the number of jobs that compute at once.
	Cores  int
	Budget engine.Budget
	// Recordings is the bytes of memory for all users' recordings.
	Recordings int
	Log        *slog.Logger
}

// Server is the lab as an http.Handler. A socket lasts as long as its request's context.
type Server struct {
	http.Handler
	log       *slog.Logger
	host      engine.Host
	scheduler *scheduler
	desks     *desks
	bodies    *semaphore.Weighted
	sockets   sync.WaitGroup
}

// New builds the page's assets and wires the routes.
func New(config Config) (*Server, error) {
	s := &Server{
		log: config.Log, host: engine.Host{Cache: engine.NewCache(cachedScenarios, cachedOnRecordings), Budget: config.Budget, Library: dataset.Library(nil)},
		scheduler: newScheduler(config.Cores, config.Budget.Memory), desks: newDesks(config.Recordings), bodies: semaphore.NewWeighted(allBodies),
	}
	router := chi.NewRouter()
	router.Use(middleware.GetHead, securityHeaders)
	if err := s.mountPages(router.With(middleware.Compress(6))); err != nil {
		return nil, err
	}
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	router.Method(http.MethodGet, "/experiment.schema.json", asset("application/schema+json", export.Schema()))
	router.Method(http.MethodGet, "/credits", asset("text/plain; charset=utf-8", dataset.Credits))
	router.Get("/ws", s.serveSocket)
	router.Route("/api", func(router chi.Router) {
		router.Use(http.NewCrossOriginProtection().Handler)
		router.Post("/run", s.api(s.run))
		router.Post("/frame", s.api(s.frame))
		router.Post("/settle", s.api(s.settle))
		router.Post("/plot", s.api(s.plot))
		router.Post("/sound", s.api(s.sound))
		router.Post("/recordings", s.apiUpTo(dataset.LargestFile, s.upload))
		router.Post("/preview", s.api(s.preview))
		router.Post("/check", s.api(s.check))
	})
	s.Handler = router
	return s, nil
}

// Serve answers on the listener until ctx ends, then closes every socket and returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx }, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	s.log.Info("listening", "addr", listener.Addr().String(), "cores", s.scheduler.cores)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.log.Info("shutting down")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		err = server.Close()
	}
	s.sockets.Wait()
	return err
}

func securityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}
