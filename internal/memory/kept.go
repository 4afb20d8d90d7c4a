package memory

import "container/list"

// Kept holds a value that a page could make again. The pool empties it whenever a job needs the memory.
type Kept[T any] struct {
	pool *Pool
	kept keptValue
}

// keptValue is the part of a Kept that the pool sees. The pool's lock guards it.
type keptValue struct {
	value   any
	objects []Object
	// place is in the pool's keptOrder. It is nil if there is no value.
	place *list.Element
}

// NewKept returns an empty Kept.
func NewKept[T any](pool *Pool) *Kept[T] { return &Kept[T]{pool: pool} }

// Put replaces the value by one that takes some bytes of its own, and refers to these objects.
// It reports whether there was room.
func (k *Kept[T]) Put(value T, bytes int, objects []Object) bool {
	pool := k.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	k.kept.drop(pool)
	k.kept = keptValue{
		value:   value,
		objects: append([]Object{{Pointer: k, Bytes: bytes}}, objects...),
		place:   pool.keptOrder.PushBack(&k.kept),
	}
	for _, object := range k.kept.objects {
		pool.addHolders(object, holders{pages: 1})
	}
	pool.settle()
	return k.kept.place != nil
}

// Get returns the value, or the zero value if there is none. A job that goes on to use it must hold its objects.
func (k *Kept[T]) Get() T {
	k.pool.mu.Lock()
	defer k.pool.mu.Unlock()
	value, _ := k.kept.value.(T)
	return value
}

// Drop gives back the memory of the value, if there is one.
func (k *Kept[T]) Drop() {
	k.pool.mu.Lock()
	defer k.pool.mu.Unlock()
	k.kept.drop(k.pool)
	k.pool.settle()
}

func (k *keptValue) drop(pool *Pool) {
	if k.place == nil {
		return
	}
	pool.keptOrder.Remove(k.place)
	for _, object := range k.objects {
		pool.addHolders(object, holders{pages: -1})
	}
	*k = keptValue{}
}
