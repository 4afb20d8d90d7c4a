package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"adaptlab/api"
	"adaptlab/api/endpoints"
	"adaptlab/course/homework"
	"adaptlab/site"
)

// routes lists everything that the server answers, for one state of its course. Packages endpoints and site have the rest of the list.
func (s *Server) routes(pages *site.Site, sheets homework.Sheets) (http.Handler, error) {
	notFoundPage, err := pages.Templates("not-found.html")
	if err != nil {
		return nil, err
	}
	sameOrigin := http.NewCrossOriginProtection()
	if s.publicOrigin != "" {
		if err := sameOrigin.AddTrustedOrigin(s.publicOrigin); err != nil {
			return nil, err
		}
	}
	sameOrigin.SetDenyHandler(http.HandlerFunc(s.api.refuseOtherOrigin))
	router := chi.NewRouter()
	notFound := notFoundHandler{page: notFoundPage, hasHomework: s.shared.config.HomeworkSecret.IsSet(), log: s.shared.config.Log}
	router.NotFound(notFound.ServeHTTP)
	router.MethodNotAllowed(wrongMethodHandler(router, s.shared.config.Log))
	router.Use(
		middleware.GetHead,
		middleware.SetHeader("Content-Security-Policy", site.ContentPolicy),
		middleware.SetHeader("X-Content-Type-Options", "nosniff"),
		sameOrigin.Handler,
	)

	router.Get("/healthz", serveHealth)
	router.Get("/ws", s.sockets.serve)

	for path, endpoint := range endpoints.Table(endpoints.MaterialOf(pages.Course), s.shared.uploads) {
		router.Post("/"+path, s.handlerOf(endpoint))
	}

	router.Get("/api/server", s.rooms.serverInfo)
	router.Post("/api/tickets", s.api.json(s.rooms.withKey(s.rooms.newTicket)))
	router.Post("/api/rooms", s.serveRoomSearch)
	router.Post("/api/qr", s.api.json(serveQRCode))

	router.Get("/api/change", s.serveChange)
	if err := s.routeHomework(router, pages, sheets); err != nil {
		return nil, err
	}
	routeFiles(router, pages.Files)
	return router, nil
}

func (s *Server) handlerOf(endpoint endpoints.Endpoint) http.HandlerFunc {
	answer := endpoint.Answer
	if endpoint.ForPresenters {
		answer = s.rooms.withKey(answer)
	}
	if endpoint.LargestBody > 0 {
		return s.api.upTo(endpoint.LargestBody, answer)
	}
	return s.api.json(answer)
}

// serveRoomSearch needs to know who is asking, since wrong codes are counted for each network.
func (s *Server) serveRoomSearch(w http.ResponseWriter, r *http.Request) {
	find := func(c *api.Call, request FindRoomRequest) error { return s.rooms.findRoom(c, request, networkOf(r)) }
	s.api.json(api.WithRequest(find))(w, r)
}

func serveHealth(w http.ResponseWriter, _ *http.Request) {
	_, _ = w.Write([]byte("ok\n"))
}
