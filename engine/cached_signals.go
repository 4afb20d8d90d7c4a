package engine

import (
	"reflect"
	"slices"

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
	buffers [][]float64 // those that have storage of their own
	// isStoring says that the entry is reserved, and has no value yet.
	isStoring bool
	// position counts the values that have been stored or copied.
	position int

	draws *cachedDraws
}

// storedSignals holds all the signals of one block.
type storedSignals struct {
	// span has the block's layout, but no block and no buffers. Shapes has an entry for each of its buffers.
	span   signal.Span
	shapes []bufferShape
	// values holds the contents of each buffer that has storage of its own, for each chunk in turn.
	values []float64
}

// bufferShape says how a buffer is stored. Often one is the older part of another, as d is of the symbols that were sent.
type bufferShape struct {
	length int
	// within is the index of the longest buffer that ends where this one does. That may be itself.
	within int
}

func shapesOf(buffers []*[]float64) []bufferShape {
	shapes := make([]bufferShape, len(buffers))
	for i, buffer := range buffers {
		shapes[i] = bufferShape{length: len(*buffer), within: i}
		for k, other := range slices.Backward(buffers) {
			if endTogether(*buffer, *other) && len(*other) >= len(*buffers[shapes[i].within]) {
				shapes[i].within = k
			}
		}
	}
	return shapes
}

func endTogether(a, b []float64) bool {
	return len(a) > 0 && len(b) > 0 && &a[len(a)-1] == &b[len(b)-1]
}

// hasStorage reports whether buffer i holds values, and is not part of another.
func (s *storedSignals) hasStorage(i int) bool {
	return s.shapes[i].length > 0 && s.shapes[i].within == i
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
	buffers := buffersOf(&s.Span)
	for i, shape := range s.stored.shapes {
		if s.stored.hasStorage(i) {
			*buffers[i] = block.Arena.Floats(shape.length)
			s.buffers = append(s.buffers, *buffers[i])
		}
	}
	for i, shape := range s.stored.shapes {
		whole := *buffers[shape.within]
		*buffers[i] = whole[len(whole)-shape.length:]
	}
}

func (s *blockSignals) startStoring(key cacheKey) {
	stored := &storedSignals{span: s.Span}
	stored.span.Block = nil
	buffers := buffersOf(&stored.span)
	stored.shapes = shapesOf(buffers)
	var storage [][]float64
	chunkValues := 0
	for i, buffer := range buffers {
		if stored.hasStorage(i) {
			storage = append(storage, *buffer)
			chunkValues += len(*buffer)
		}
		*buffer = nil
	}
	chunks := (s.plan.Samples-1)/s.Span.Chunk + 1
	s.entry = s.plan.cache.reserve(key, bytesPerValue*chunks*chunkValues, s.admission(chunkValues))
	if s.entry == nil {
		return
	}
	stored.values = make([]float64, chunks*chunkValues)
	s.stored = stored
	s.buffers = storage
	s.isStoring = true
}

// admission weighs making a chunk of this many values against fetching it from main memory.
func (s *blockSignals) admission(chunkValues int) admission {
	const fetchWork = 20 // for each value, in multiplications
	work := float64(s.Span.Chunk) * s.plan.signalWork(s.Span.Width)
	if lanes.IsPortable() || work > fetchWork*float64(chunkValues) {
		return evictStaleIfRepeated
	}
	return evictStaleIfRepeatedAtOnce
}

// makeChunk fills the span from the instant start on, and returns where that chunk ends.
func (s *blockSignals) makeChunk(start int) (end int) {
	if s.stored != nil && !s.isStoring {
		s.Span.Start = start
		for _, buffer := range s.buffers {
			s.position += copy(buffer, s.stored.values[s.position:])
		}
		return start + s.Span.Chunk
	}
	end = s.plan.makeChunk(s.Generator, start)
	for _, buffer := range s.buffers {
		s.position += copy(s.stored.values[s.position:], buffer)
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
