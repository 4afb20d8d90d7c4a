package server

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"adaptlab/internal/memory"
	"adaptlab/session"
)

const errNoTransferMemory = session.Refusal("there is no room on the server for so large a request just now. Try again soon")

// transferMemory is the part of the pool that long bodies or messages may take, from before they are read.
// They cannot be read twice, so their bytes are pinned.
type transferMemory struct {
	pool  *memory.Pool
	share *semaphore.Weighted
	// longestWait is needed because nothing shows that a client has gone while what it sent is unread.
	longestWait time.Duration
}

func newTransferMemory(pool *memory.Pool, bytes int, longestWait time.Duration) transferMemory {
	return transferMemory{pool: pool, share: semaphore.NewWeighted(int64(bytes)), longestWait: longestWait}
}

// take waits its turn among the jobs.
func (m transferMemory) take(ctx context.Context, bytes int) error {
	ctx, cancel := context.WithTimeout(ctx, m.longestWait)
	defer cancel()
	err := session.Wait(ctx, func() error {
		if err := m.share.Acquire(ctx, int64(bytes)); err != nil {
			return err
		}
		err := m.pool.PinWhenFree(ctx, bytes)
		if err != nil {
			m.share.Release(int64(bytes))
		}
		return err
	})
	if err != nil {
		return errNoTransferMemory
	}
	return nil
}

func (m transferMemory) giveBack(bytes int) {
	if bytes > 0 {
		m.pool.Unpin(bytes)
		m.share.Release(int64(bytes))
	}
}
