package engine

import (
	"reflect"

	"adaptlab/engine/lanes"
	"adaptlab/engine/scenario"
	"adaptlab/engine/signal"
)

// blockSignals gives a block its signals, a chunk at a time. It copies them from the cache if they
// are there. Otherwise it makes them, and stores them if they have been made before and there is room.
type blockSignals struct {
	*scenario.Generator
	plan *Plan

	// These are nil unless the signals are being stored or copied.
	entry   *cacheEntry
	stored  *storedSignals
	buffers []*[]float64
	// isStoring says that the entry is reserved, and has no value yet.
	isStoring bool
	// position counts the values that have been stored or copied.
	position int

	draws *cachedDraws
}

// storedSignals holds all the signals of one block.
type storedSignals struct {
	// span has the block's layout, but no block and no buffers. Lengths gives those of its buffers.
	span    signal.Span
	lengths []int
	// values holds the contents of each buffer in turn, for each chunk in turn.
	values []float64
}

// newBlockSignals returns the signals of a block. Key is the plan's signalsKey, or nil to leave the cache alone.
// Otherwise the chunks must be taken in order, and close must be called.
func (p *Plan) newBlockSignals(arena *lanes.Arena, index int, key *cacheKey) *blockSignals {
	first, runs := p.blockRuns(index)
	s := &blockSignals{plan: p}
	if key == nil {
		s.Generator = p.newGenerator(arena, first, runs)
		return s
	}
	block := p.newLanes(arena, first, runs)
	blockKey := *key
	blockKey.part = [...]int{first, runs, block.Width, block.Chunk}
	s.entry = p.cache.acquire(blockKey)
	if s.entry != nil {
		s.startCopying(block)
		return s
	}
	s.Generator = p.newGenerator(arena, first, runs)
	s.startStoring(blockKey)
	if !s.isStoring {
		s.draws = newCachedDraws(p, s.Span.Block, first, runs)
	}
	return s
}

func (s *blockSignals) startCopying(block *lanes.Block) {
	s.stored = s.entry.value.(*storedSignals)
	s.Generator = &scenario.Generator{Span: s.stored.span}
	s.Span.Block = block
	s.buffers = buffersOf(&s.Span)
	for i, length := range s.stored.lengths {
		if length > 0 {
			*s.buffers[i] = block.Arena.Floats(length)
		}
	}
}

func (s *blockSignals) startStoring(key cacheKey) {
	stored := &storedSignals{span: s.Span}
	stored.span.Block = nil
	chunkValues := 0
	for _, buffer := range buffersOf(&stored.span) {
		stored.lengths = append(stored.lengths, len(*buffer))
		chunkValues += len(*buffer)
		*buffer = nil
	}
	chunks := (s.plan.Samples-1)/s.Span.Chunk + 1
	s.entry = s.plan.cache.reserve(key, bytesPerValue*chunks*chunkValues, evictStaleIfRepeated)
	if s.entry == nil {
		return
	}
	stored.values = make([]float64, chunks*chunkValues)
	s.stored = stored
	s.buffers = buffersOf(&s.Span)
	s.isStoring = true
}

// makeChunk fills the span from the instant start on, and returns where that chunk ends.
func (s *blockSignals) makeChunk(start int) (end int) {
	if s.stored != nil && !s.isStoring {
		s.Span.Start = start
		for _, buffer := range s.buffers {
			s.position += copy(*buffer, s.stored.values[s.position:])
		}
		return start + s.Span.Chunk
	}
	end = s.plan.makeChunk(s.Generator, start)
	for _, buffer := range s.buffers {
		s.position += copy(s.stored.values[s.position:], *buffer)
	}
	return end
}

// close gives back what it holds of the cache. Signals that were stored only in part are dropped.
func (s *blockSignals) close() {
	cache := s.plan.cache
	switch {
	case s.entry == nil:
	case !s.isStoring:
		cache.release(s.entry)
	case s.position == len(s.stored.values):
		cache.complete(s.entry, s.stored)
	default:
		cache.complete(s.entry, nil)
	}
	if s.draws != nil {
		s.draws.close()
	}
}

// buffersOf returns every signal of a span. It finds them by their type, so a signal that is added to Span is stored too.
func buffersOf(span *signal.Span) []*[]float64 {
	return appendBuffers(nil, reflect.ValueOf(span).Elem())
}

func appendBuffers(buffers []*[]float64, v reflect.Value) []*[]float64 {
	switch v.Kind() {
	case reflect.Slice:
		buffers = append(buffers, v.Addr().Interface().(*[]float64))
	case reflect.Array:
		for i := range v.Len() {
			buffers = appendBuffers(buffers, v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			buffers = appendBuffers(buffers, v.Field(i))
		}
	}
	return buffers
}
