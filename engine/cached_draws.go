package engine

import (
	"fmt"

	"adaptlab/engine/lanes"
)

// chunksPerPage is the length of the pieces in which a stream of draws is cached.
const chunksPerPage = 8

// cachedDraws finds a block's standard Gaussian draws in the cache. They depend only on the seed and
// the runs, so they still serve when the scenario has changed.
type cachedDraws struct {
	cache *Cache
	block *lanes.Block
	key   cacheKey
	// pageRows is the number of instants in a page.
	pageRows int
	// pages holds the page that each stream has reached.
	pages map[lanes.Stream]drawPage
}

type drawPage struct {
	start int
	// entry is nil if the cache does not have this page.
	entry *cacheEntry
}

func newCachedDraws(p *Plan, block *lanes.Block, first, runs int) *cachedDraws {
	chunks := (p.Samples-1)/block.Chunk + 1
	d := &cachedDraws{
		cache:    p.cache,
		block:    block,
		pageRows: min(chunks, chunksPerPage) * block.Chunk,
		pages:    map[lanes.Stream]drawPage{},
	}
	d.key = d.key.with(fmt.Append(nil, "draws ", p.Experiment.Seed, first, runs, block.Width, d.pageRows))
	block.Noise.StoredGaussian = d.find
	return d
}

// find implements lanes.Noise.StoredGaussian.
func (d *cachedDraws) find(stream lanes.Stream, from, rows int) []float32 {
	start := from - from%d.pageRows
	newerRows := start + d.pageRows - (from + rows)
	if from < 0 || newerRows < 0 {
		return nil
	}
	page, ok := d.pages[stream]
	if !ok || page.start != start {
		d.release(page)
		page = drawPage{start: start, entry: d.acquire(stream, start)}
		d.pages[stream] = page
	}
	if page.entry == nil {
		return nil
	}
	return page.entry.value.([]float32)[newerRows*d.block.Width:][:rows*d.block.Width]
}

// acquire draws a page that is not in the cache yet, if there is room to keep it.
func (d *cachedDraws) acquire(stream lanes.Stream, start int) *cacheEntry {
	key := d.key
	key.part = [...]int{int(stream.Source), int(stream.Part), start, 0}
	if entry := d.cache.acquire(key); entry != nil {
		return entry
	}
	const bytesPerDraw = 4
	entry := d.cache.reserve(key, bytesPerDraw*d.pageRows*d.block.Width, evictStaleIfRepeated)
	if entry == nil {
		return nil
	}
	d.cache.complete(entry, d.block.Noise.DrawGaussian(stream, start, d.pageRows))
	return d.cache.acquire(key)
}

func (d *cachedDraws) release(page drawPage) {
	if page.entry != nil {
		d.cache.release(page.entry)
	}
}

func (d *cachedDraws) close() {
	for _, page := range d.pages {
		d.release(page)
	}
	d.block.Noise.StoredGaussian = nil
}
