package lanes

import (
	"slices"
	"unsafe"
)

const (
	cacheLine = 8       // float64 values
	slabSize  = 1 << 14 // float64 values
)

// Arena is the memory of one block of runs. Everything that changes as the block advances lives
// here, so a copy of the arena is a checkpoint, and a finished block's arena serves the next.
// The zero value is ready to use.
type Arena struct {
	slabs []slab
	noise Noise
}

type slab struct {
	values []float64
	used   int
}

// Floats returns n zeros that start on a cache line.
func (a *Arena) Floats(n int) []float64 {
	size := (n + cacheLine - 1) &^ (cacheLine - 1)
	i := slices.IndexFunc(a.slabs, func(s slab) bool { return len(s.values)-s.used >= size })
	if i < 0 {
		i = len(a.slabs)
		a.slabs = append(a.slabs, slab{values: aligned[float64](max(size, slabSize))})
	}
	s := &a.slabs[i]
	values := s.values[s.used : s.used+n : s.used+n]
	s.used += size
	clear(values)
	return values
}

// aligned returns n zero values that start on a cache line.
func aligned[T float64 | uint32 | [16]float32](n int) []T {
	var value T
	room := make([]float64, (n*int(unsafe.Sizeof(value))+7)/8+cacheLine)
	skip := -(uintptr(unsafe.Pointer(&room[0])) / 8) % cacheLine
	return unsafe.Slice((*T)(unsafe.Pointer(&room[skip])), n)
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
		saved = saved[copy(s.values[:s.used], saved):]
	}
}
