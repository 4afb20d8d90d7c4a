package lanes

import (
	"slices"
	"unsafe"
)

// These sizes count float64 values.
const (
	cacheLine = 8
	slabSize  = 1 << 14
)

// Arena is the memory of one block of runs. Everything that changes as the block advances lives
// here, so a copy of the arena is a checkpoint, and a finished block's arena serves the next.
// The zero value is ready to use.
type Arena struct {
	slabs []slab
	noise Noise
	// recorded is set during Record.
	recorded *[][]float64
}

type slab struct {
	values []float64
	used   int
}

// Floats returns n zeros that start on a cache line.
func (a *Arena) Floats(n int) []float64 {
	size := (n + cacheLine - 1) / cacheLine * cacheLine
	i := slices.IndexFunc(a.slabs, func(s slab) bool { return len(s.values)-s.used >= size })
	if i < 0 {
		i = len(a.slabs)
		a.slabs = append(a.slabs, slab{values: aligned[float64](max(size, slabSize))})
	}
	s := &a.slabs[i]
	values := s.values[s.used : s.used+n : s.used+n]
	s.used += size
	clear(values)
	if a.recorded != nil {
		*a.recorded = append(*a.recorded, values)
	}
	return values
}

// Record calls allocate, and returns all that the arena handed out meanwhile, in order.
func (a *Arena) Record(allocate func()) (handedOut [][]float64) {
	a.recorded = &handedOut
	allocate()
	a.recorded = nil
	return handedOut
}

// Float returns one value that is part of the arena, and so of its checkpoints.
func (a *Arena) Float(value float64) *float64 { return &Fill(a.Floats(1), value)[0] }

// aligned returns n zero values that start on a cache line.
func aligned[T float64 | uint32 | [16]float32](n int) []T {
	var value T
	bytes := n * int(unsafe.Sizeof(value))
	storage := make([]float64, (bytes+7)/8+cacheLine)
	pastLine := uintptr(unsafe.Pointer(&storage[0])) / 8 % cacheLine
	skip := (cacheLine - pastLine) % cacheLine
	return unsafe.Slice((*T)(unsafe.Pointer(&storage[skip])), n)
}

// Reset takes back all that the arena has handed out.
func (a *Arena) Reset() {
	for i := range a.slabs {
		a.slabs[i].used = 0
	}
}

// Len returns the number of values in use.
func (a *Arena) Len() int {
	n := 0
	for _, s := range a.slabs {
		n += s.used
	}
	return n
}

// Save returns a copy of the values in use.
func (a *Arena) Save() []float64 {
	saved := make([]float64, 0, a.Len())
	for _, s := range a.slabs {
		saved = append(saved, s.values[:s.used]...)
	}
	return saved
}

// Restore puts back what Save returned. Nothing may have been handed out in between.
func (a *Arena) Restore(saved []float64) {
	for _, s := range a.slabs {
		copy(s.values[:s.used], saved)
		saved = saved[s.used:]
	}
}
