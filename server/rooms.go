package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"

	"golang.org/x/time/rate"

	"adaptlab/api"
	"adaptlab/server/room"
)

// This many wrong presenter keys may be tried at once, and then one a second.
const wrongKeyBurst = 20

var (
	errWrongKey    = errors.New("this server needs its presenter key, and that is not it")
	errTooManyKeys = errors.New("too many wrong presenter keys have been tried; wait a few seconds")
)

// Ticket makes its holder the presenter of a room.
type Ticket struct {
	Secret string `json:"secret"`
	// Permit shows that the presenter key was given for this room, so that a browser need not keep the key.
	Permit string `json:"permit,omitzero"`
	// ID is public, and Code is its first characters.
	ID   string `json:"id"`
	Code string `json:"code"`
}

// ServerInfo is what a presenter's page must know of the server.
type ServerInfo struct { //nolint:revive // The pages know it by this name.
	NeedsKey  bool   `json:"needsKey"`
	PublicURL string `json:"publicURL"`
	// Loopback is set if the server listens to its own machine only, and no proxy is seen in front of it.
	Loopback bool `json:"loopback"`
}

// KeyRequest asks for something that only presenters may have.
type KeyRequest struct {
	// Key is the presenter key. It is ignored if the server has none.
	Key string `json:"key,omitzero"`
}

// FindRoomRequest asks for the id of the room whose code a student has typed.
type FindRoomRequest struct {
	Code string `json:"code"`
}

// roomHandlers are the endpoints for opening and finding rooms.
type roomHandlers struct {
	registry     *room.Registry
	presenterKey string
	wrongKeys    *rate.Limiter
	publicURL    string
	// loopback is set if the server listens to its own machine only.
	loopback bool
}

func newRoomHandlers(registry *room.Registry, presenterKey, publicURL string) *roomHandlers {
	return &roomHandlers{
		registry:     registry,
		presenterKey: presenterKey,
		wrongKeys:    rate.NewLimiter(1, wrongKeyBurst),
		publicURL:    publicURL,
	}
}

func (h *roomHandlers) serverInfo(w http.ResponseWriter, r *http.Request) {
	proxied := h.publicURL != "" || r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != ""
	writeJSON(w, http.StatusOK, ServerInfo{
		NeedsKey:  h.presenterKey != "",
		PublicURL: h.publicURL,
		Loopback:  h.loopback && !proxied,
	})
}

// checkKey refuses a wrong presenter key, if the server has one.
func (h *roomHandlers) checkKey(key string) error {
	if h.presenterKey == "" {
		return nil
	}
	if h.wrongKeys.Tokens() < 1 {
		return api.Refuse(http.StatusTooManyRequests, errTooManyKeys)
	}
	// Hashes have one length, so the time taken does not give away the key's.
	given := sha256.Sum256([]byte(key))
	wanted := sha256.Sum256([]byte(h.presenterKey))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) == 0 {
		h.wrongKeys.Allow()
		return api.Refuse(http.StatusForbidden, errWrongKey)
	}
	return nil
}

// withKey lets a handler answer only a request that has the presenter key.
func (h *roomHandlers) withKey(answer api.Handler) api.Handler {
	return api.WithRequest(func(c *api.Call, request KeyRequest) error {
		if err := h.checkKey(request.Key); err != nil {
			return err
		}
		return answer(c)
	})
}

// permit depends only on the key and the room, so it holds on every replica and after a restart.
func (h *roomHandlers) permit(roomID string) string {
	if h.presenterKey == "" {
		return ""
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %q", h.presenterKey, roomID)))
}

// newTicket makes a room's secret. The room itself opens when a socket presents with it.
func (h *roomHandlers) newTicket(c *api.Call) error {
	secret := room.NewSecret()
	id, err := room.IDOf(secret)
	if err != nil {
		return err
	}
	return c.RespondJSON(Ticket{Secret: secret, Permit: h.permit(id), ID: id, Code: id[:room.CodeLength]})
}

// checkTicket returns the id of a ticket's room. It goes by the secret alone, whatever id the ticket claims.
func (h *roomHandlers) checkTicket(ticket Ticket) (roomID string, err error) {
	roomID, err = room.IDOf(ticket.Secret)
	if err != nil {
		return "", err
	}
	if h.presenterKey != "" && subtle.ConstantTimeCompare([]byte(ticket.Permit), []byte(h.permit(roomID))) == 0 {
		return "", errWrongKey
	}
	return roomID, nil
}

func (h *roomHandlers) findRoom(c *api.Call, request FindRoomRequest, network string) error {
	id, err := h.registry.Find(request.Code, network)
	if errors.Is(err, room.ErrGuessing) {
		return api.Refuse(http.StatusTooManyRequests, err)
	}
	if err != nil {
		return api.Refuse(http.StatusNotFound, err)
	}
	return c.RespondJSON(map[string]string{"id": id})
}

// networkOf counts an IPv6 network as one address, since each of its users has very many.
func networkOf(r *http.Request) string {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	if address, err := netip.ParseAddr(host); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return host
}
