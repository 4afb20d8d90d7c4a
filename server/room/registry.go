package room

import (
	"errors"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const (
	// One address may try this many different wrong codes at once, and then one a second. That is more than a
	// whole hall mistypes, and too few to find one of a thousand million codes.
	mostWrongCodes = 1000
	// This many wrong codes are remembered, over all addresses.
	mostRememberedTries = 10_000
	// Wrong codes are counted for this many addresses.
	mostAddresses = 4096
)

// Refusals, worded for the user.
var (
	ErrFull      = errors.New("this server has as many rooms as it allows; try again when one has ended")
	ErrUnknown   = errors.New("no room has this code; check it against the presenter's screen")
	ErrAmbiguous = errors.New("two rooms have this code; use the QR code or the link instead")
	ErrGuessing  = errors.New("too many wrong codes have come from your network; wait a few seconds, or use the QR code")
)

// Registry holds all the rooms of one server.
type Registry struct {
	mostRooms int
	idleTime  time.Duration

	// mu guards the registry, and every room, presenter and follower in it.
	mu sync.Mutex
	// rooms holds the open rooms by id, and those that followers are waiting for.
	rooms map[string]*room
	// wrongCodes limits the wrong codes of each address.
	wrongCodes *lru.Cache[string, *rate.Limiter]
	// counted has the tries that have been counted. Repeating one is no new guess, and a whole class may try last week's code.
	counted *lru.Cache[try, struct{}]
}

type try struct{ address, code string }

// NewRegistry allows mostRooms open rooms. A room ends when its presenter has done nothing for idleTime.
func NewRegistry(mostRooms int, idleTime time.Duration) *Registry {
	wrongCodes, _ := lru.New[string, *rate.Limiter](mostAddresses) // It fails only for a size below 1.
	counted, _ := lru.New[try, struct{}](mostRememberedTries)
	return &Registry{mostRooms: mostRooms, idleTime: idleTime, rooms: map[string]*room{}, wrongCodes: wrongCodes, counted: counted}
}

// Find returns the id of the open room that has this code. The address is where the request came from.
func (g *Registry) Find(code, address string) (string, error) {
	if len(code) != CodeLength {
		return "", ErrUnknown
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	_, isRepeated := g.counted.Get(try{address, code})
	limiter, limited := g.wrongCodes.Get(address)
	if limited && !isRepeated && limiter.Tokens() < 1 {
		return "", ErrGuessing
	}
	var matches []string
	for id, r := range g.rooms {
		if r.open && id[:CodeLength] == code {
			matches = append(matches, id)
		}
	}
	if len(matches) > 1 {
		return "", ErrAmbiguous
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	if isRepeated {
		return "", ErrUnknown
	}
	g.counted.Add(try{address, code}, struct{}{})
	if !limited {
		limiter = rate.NewLimiter(1, mostWrongCodes)
		g.wrongCodes.Add(address, limiter)
	}
	limiter.Allow() // This uses up one try.
	return "", ErrUnknown
}

// Rooms returns how many rooms are open or waited for.
func (g *Registry) Rooms() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.rooms)
}

// SharedRecordings returns the ids of the recordings that a room's presenter shares with it, and the secret under
// which the presenter uploaded them.
func (g *Registry) SharedRecordings(id string) (uploadsSecret string, recordings []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	r := g.rooms[id]
	if r == nil || r.presenter == nil {
		return "", nil
	}
	return r.presenter.uploadsSecret, r.state.Recordings
}

func (g *Registry) findOrAdd(id string) *room {
	if g.rooms[id] == nil {
		g.rooms[id] = &room{registry: g, id: id, followers: map[*Follower]struct{}{}}
	}
	return g.rooms[id]
}

// makeSpaceFor returns ErrFull if this room cannot be open. At the limit, it ends a room that has no followers.
func (g *Registry) makeSpaceFor(id string) error {
	if r := g.rooms[id]; r != nil && r.open {
		return nil
	}
	open := 0
	var empty *room
	for _, r := range g.rooms {
		if r.open {
			open++
		}
		if len(r.followers) == 0 && (empty == nil || r.givesWayBefore(empty)) {
			empty = r
		}
	}
	if open < g.mostRooms {
		return nil
	}
	if empty == nil {
		return ErrFull
	}
	empty.end()
	return nil
}
