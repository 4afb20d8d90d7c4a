// Package uploads keeps users' recordings in memory while their pages are open.
//
// Each page makes up a secret, which no link contains, and its recordings are filed under that.
// The store may drop a recording at any time: the page still has the file, and uploads it again.
package uploads

import (
	"maps"
	"slices"
	"sync"
	"time"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/internal/memory"
	"adaptlab/session"
)

// Header carries a page's secret in HTTP requests. The secret stays out of addresses, which proxies log.
const Header = "Adaptlab-Desk"

// A secret must be too long to guess.
const (
	shortestSecret = 32
	LongestSecret  = 64
)

const (
	// Recordings outlast a dropped connection by this long, which spares the page another upload.
	gracePeriod = time.Minute
	// Each page is charged this many bytes besides its samples.
	pageOverhead = 16 << 10
)

// SharedWithRoom returns the secret of a room's presenter, and the ids of the recordings that its followers may use.
type SharedWithRoom func(roomID string) (presenterSecret string, ids []string)

// Store holds all pages' recordings. It is safe for concurrent use.
type Store struct {
	// budget is in bytes. One page may take half.
	budget         int
	sharedWithRoom SharedWithRoom
	// cache holds what has been computed from the recordings, which must not outlast them.
	cache *engine.Cache
	pool  *memory.Pool

	mu sync.Mutex
	// pinned is what the pool has been charged.
	pinned int
	// These maps are keyed by the page's secret.
	pages        map[string]*pageUploads
	openSockets  map[string]int
	followedRoom map[string]string
}

// NewStore returns an empty store that will hold at most budget bytes.
func NewStore(budget int, sharedWithRoom SharedWithRoom, cache *engine.Cache, pool *memory.Pool) *Store {
	return &Store{
		budget:         budget,
		sharedWithRoom: sharedWithRoom,
		cache:          cache,
		pool:           pool,
		pages:          map[string]*pageUploads{},
		openSockets:    map[string]int{},
		followedRoom:   map[string]string{},
	}
}

// Put files a recording under a page's secret. To make space it drops that page's oldest recordings,
// and then those of pages that are not connected.
func (s *Store) Put(secret, id string, recording *dataset.Stored) error {
	if len(secret) < shortestSecret || len(secret) > LongestSecret {
		return param.Errorf("", "the %s header must be a secret of %d to %d characters", Header, shortestSecret, LongestSecret)
	}
	pageBudget := s.budget / 2
	if recording.Bytes() > pageBudget {
		return param.Errorf("", "it takes %s MB, and this server keeps %s for one person. Use a shorter recording, or adaptlab run",
			param.Brief(float64(recording.Bytes())/1e6), param.Brief(float64(pageBudget)/1e6))
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.updatePinned()
	page := s.pages[secret]
	if page == nil {
		page = newPageUploads(func() { s.expire(secret) })
		s.pages[secret] = page
	}
	page.touch()
	page.recordings.Add(id, recording)
	for page.bytes() > pageBudget && page.recordings.Len() > 1 {
		page.recordings.RemoveOldest()
	}
	if s.makeSpace(secret) {
		return nil
	}
	page.recordings.Remove(id)
	if page.recordings.Len() == 0 {
		s.drop(secret)
	}
	return session.Refusal("there is no room for more recordings on this server. Try again later, or use a shorter recording")
}

// Get returns one of a page's own recordings, or nil if the store does not have it.
func (s *Store) Get(secret, id string) *dataset.Stored {
	s.mu.Lock()
	defer s.mu.Unlock()
	page := s.pages[secret]
	if page == nil {
		return nil
	}
	recording, _ := page.recordings.Get(id)
	return recording
}

// Host adds to a host the recordings that a page may use: its own, and those that are shared with the room it follows.
// The host must have a Scheduler.
func (s *Store) Host(host engine.Host, secret string) engine.Host {
	s.mu.Lock()
	defer s.mu.Unlock()
	presenterSecret, sharedIDs := s.sharedWithRoom(s.followedRoom[secret])
	own := s.pages[secret]
	presenter := s.pages[presenterSecret]
	if own != nil {
		own.touch()
		host.Owner = secret
	} else if presenter != nil {
		presenter.touch()
		host.Owner = presenterSecret
	}
	host.Library = dataset.ScheduledLibrary(host.Scheduler, func(id string) (recording *dataset.Stored) {
		if own != nil {
			recording, _ = own.recordings.Get(id)
		}
		if recording == nil && presenter != nil && slices.Contains(sharedIDs, id) {
			recording, _ = presenter.recordings.Peek(id)
		}
		return recording
	})
	return host
}

// Attach records that a page has opened a socket. Its recordings then stay until Detach.
func (s *Store) Attach(secret string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.openSockets[secret]++
}

// Follow records the room that an attached page follows.
func (s *Store) Follow(secret, roomID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.openSockets[secret] > 0 {
		s.followedRoom[secret] = roomID
	}
}

// Detach records that a page's socket has ended. If it was the last one, the page's recordings are dropped:
// at once if the page was closed, and otherwise after the grace period.
func (s *Store) Detach(secret string, pageClosed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.openSockets[secret]--
	if s.openSockets[secret] > 0 {
		return
	}
	delete(s.openSockets, secret)
	delete(s.followedRoom, secret)
	if pageClosed {
		s.drop(secret)
	} else if page := s.pages[secret]; page != nil {
		page.expiry.Reset(gracePeriod)
	}
}

// GiveWay drops the recordings that were used longest ago, until it has freed this many bytes for a job of the page
// that has this secret. It spares what that page can use. If the rest is too little, it drops nothing and reports false.
func (s *Store) GiveWay(secret string, bytes int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	presenterSecret, _ := s.sharedWithRoom(s.followedRoom[secret])
	others := slices.DeleteFunc(slices.Collect(maps.Keys(s.pages)), func(other string) bool {
		return other == secret || other == presenterSecret
	})
	slices.SortFunc(others, func(a, b string) int { return s.pages[a].lastUsed.Compare(s.pages[b].lastUsed) })
	for i, other := range others {
		bytes -= s.pages[other].bytes()
		if bytes <= 0 {
			for _, dropped := range others[:i+1] {
				s.drop(dropped)
			}
			return true
		}
	}
	return false
}

// Pages returns how many pages have recordings in the store.
func (s *Store) Pages() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.pages)
}

// makeSpace drops pages that are not connected until the store is within its budget, and reports whether it is.
func (s *Store) makeSpace(keep string) bool {
	total := s.bytes()
	for secret, page := range s.pages {
		if total > s.budget && secret != keep && s.openSockets[secret] == 0 {
			total -= page.bytes() + pageOverhead
			s.drop(secret)
		}
	}
	return total <= s.budget
}

func (s *Store) bytes() (total int) {
	for _, page := range s.pages {
		total += page.bytes() + pageOverhead
	}
	return total
}

func (s *Store) updatePinned() {
	total := s.bytes()
	s.pool.Pin(total - s.pinned)
	s.pinned = total
}

func (s *Store) expire(secret string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.openSockets[secret] == 0 {
		s.drop(secret)
	}
}

func (s *Store) drop(secret string) {
	if page := s.pages[secret]; page != nil {
		page.expiry.Stop()
		delete(s.pages, secret)
		s.cache.Forget(secret)
		s.updatePinned()
	}
}
