package engine

import (
	"container/list"
	"crypto/sha256"
	"encoding/binary"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// entryOverhead is roughly the bytes that an entry takes besides its value.
	entryOverhead = 512
	// rememberedMisses is how many keys that were asked for in vain the cache remembers.
	rememberedMisses = 1 << 13
	// workingSet is the most bytes to which signals, draws and results may fill the cache, whatever its
	// limit. Far beyond the processor's own caches, they take as long to store and fetch as to make.
	workingSet = 128e6
	// processorCache is roughly the size of a processor's last-level cache.
	processorCache = 16e6
)

// Cache keeps what one request has computed and another may need: the models of scenarios, random
// numbers, signals, and the results of filters. A result has the same bits with it as without.
// One cache serves all of a program's users, and is safe for concurrent use.
type Cache struct {
	mu sync.Mutex
	// bytes counts every entry, from before its value is allocated until its last user has released it.
	bytes, limit int
	entries      map[cacheKey]*cacheEntry
	// idle lists the entries that nobody is using, the least recently used first.
	idle list.List
	// clock adds up the bytes that have been asked for, and misses says when each key was last asked for and not taken in.
	clock  int64
	misses *lru.LRU[cacheKey, int64]

	models modelIndex
}

// cacheKey is a hash of all that a value depends on. The parts of one long value are numbered.
type cacheKey struct {
	digest [sha256.Size]byte
	part   [4]int
	// owner is set if the value comes from a private recording. Nobody else can find it.
	owner string
}

// with returns the key of a value that depends on these texts too.
func (k cacheKey) with(texts ...[]byte) cacheKey {
	hash := sha256.New()
	hash.Write(k.digest[:])
	for _, text := range texts {
		hash.Write(binary.AppendUvarint(nil, uint64(len(text))))
		hash.Write(text)
	}
	hash.Sum(k.digest[:0])
	return k
}

type cacheEntry struct {
	key   cacheKey
	bytes int
	// value is nil until it has been made.
	value any

	users    int
	lastUsed int64
	// place is its element of the idle list, while it has no users.
	place *list.Element
}

// admission says what a new entry may evict.
type admission int

const (
	// evictAny suits a value that is worth far more than the time to store it.
	evictAny admission = iota
	// evictStale spares whatever has been used since the key was last asked for. So work that is too
	// large for the cache, or that is never repeated, does not flush it.
	evictStale
	// evictStaleIfRepeated is evictStale for a value that is stored only if it was asked for a short while ago,
	// even if there is room. In a large class each student's signals come round too seldom to be worth storing.
	evictStaleIfRepeated
	// evictStaleIfRepeatedAtOnce is that for a value that is made as quickly as it is fetched from main memory.
	// It is stored only if it comes round so soon that it will stay in the processor's cache.
	evictStaleIfRepeatedAtOnce
)

// NewCache returns a cache that holds at most this many bytes.
func NewCache(bytes int) *Cache {
	misses, _ := lru.NewLRU[cacheKey, int64](rememberedMisses, nil) // It fails only for a size below 1.
	return &Cache{limit: bytes, entries: map[cacheKey]*cacheEntry{}, misses: misses}
}

// Bytes returns the memory that the cache holds.
func (c *Cache) Bytes() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bytes
}

// SetLimit changes the most bytes that it holds. What is in use is evicted when that use ends.
func (c *Cache) SetLimit(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limit = bytes
	c.trim(c.limit)
}

// Forget drops all that came from the private recordings of a Host's Owner.
func (c *Cache) Forget(owner string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, entry := range c.entries {
		if key.owner == owner {
			c.remove(entry)
		}
	}
}

// get returns a key's value, or nil.
func (c *Cache) get(key cacheKey) any {
	entry := c.acquire(key)
	if entry == nil {
		return nil
	}
	c.release(entry)
	return entry.value
}

// put keeps a value that takes this many bytes, if the rule finds room for it. It must not change afterwards.
func (c *Cache) put(key cacheKey, value any, bytes int, rule admission) {
	if entry := c.reserve(key, bytes, rule); entry != nil {
		c.complete(entry, value)
	}
}

// acquire returns a key's finished entry, or nil. The entry is not evicted until it is released.
func (c *Cache) acquire(key cacheKey) *cacheEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := c.entries[key]
	if entry == nil || entry.value == nil {
		return nil
	}
	c.clock += int64(entry.bytes)
	c.leaveIdleList(entry)
	entry.users++
	return entry
}

// reserve counts the bytes of a value that the caller will make, and then pass to complete.
// It returns nil if there is no room, or if the key has an entry already.
func (c *Cache) reserve(key cacheKey, bytes int, rule admission) *cacheEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[key] != nil {
		return nil
	}
	bytes += entryOverhead
	c.clock += int64(bytes)
	limit := c.limit
	if rule != evictAny {
		limit = min(limit, workingSet)
	}
	if !c.admits(key, c.bytes+bytes-limit, rule) {
		c.misses.Add(key, c.clock)
		return nil
	}
	entry := &cacheEntry{key: key, bytes: bytes, users: 1}
	c.entries[key] = entry
	c.bytes += bytes
	c.trim(limit)
	return entry
}

// admits reports whether the rule lets the lacking bytes be evicted for a new entry.
func (c *Cache) admits(key cacheKey, lacking int, rule admission) bool {
	lastAsked, wasAsked := c.misses.Peek(key)
	// Signals that are made ask for room for their draws too, so they count about one and a half times.
	bytesSince := float64(c.clock-lastAsked) / 1.5
	switch {
	case rule == evictStaleIfRepeated && (!wasAsked || bytesSince > workingSet):
		return false
	case rule == evictStaleIfRepeatedAtOnce && (!wasAsked || bytesSince > processorCache):
		return false
	}
	for place := c.idle.Front(); lacking > 0; place = place.Next() {
		if place == nil {
			return false
		}
		entry := place.Value.(*cacheEntry)
		if rule != evictAny && entry.lastUsed >= lastAsked {
			return false
		}
		lacking -= entry.bytes
	}
	return true
}

// complete gives a reserved entry its value, or drops it if that is nil, and releases it.
func (c *Cache) complete(entry *cacheEntry, value any) {
	c.mu.Lock()
	entry.value = value
	if value == nil {
		c.remove(entry)
	}
	c.mu.Unlock()
	c.release(entry)
}

// release ends one use of an entry.
func (c *Cache) release(entry *cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry.users--
	entry.lastUsed = c.clock
	switch {
	case entry.users > 0:
	case c.entries[entry.key] != entry:
		c.bytes -= entry.bytes
	default:
		entry.place = c.idle.PushBack(entry)
		c.trim(c.limit)
	}
}

func (c *Cache) trim(limit int) {
	for c.bytes > limit && c.idle.Len() > 0 {
		c.remove(c.idle.Front().Value.(*cacheEntry))
	}
}

// remove hides an entry from later look-ups. If it is in use, its bytes count until it is released.
func (c *Cache) remove(entry *cacheEntry) {
	if c.entries[entry.key] != entry {
		return
	}
	delete(c.entries, entry.key)
	c.leaveIdleList(entry)
	if entry.users == 0 {
		c.bytes -= entry.bytes
	}
}

func (c *Cache) leaveIdleList(entry *cacheEntry) {
	if entry.place != nil {
		c.idle.Remove(entry.place)
		entry.place = nil
	}
}
