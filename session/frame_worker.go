package session

import (
	"context"
	"errors"
	"sync"

	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/internal/mailbox"
	"adaptlab/internal/memory"
)

// frameWorker answers a page's ShowRequests. It has one job running and one waiting, and the newest request wins.
type frameWorker struct {
	config   Config
	outbox   *Outbox
	player   *player
	bell     mailbox.Bell
	requests *mailbox.Mailbox[ShowRequest]
	cache    resultCache

	mu sync.Mutex
	// cancelJob ends the running job. A quick job sets it only once it has sent a frame, because
	// during a drag each request would otherwise cancel the one before, and no frame would appear.
	cancelJob context.CancelFunc
}

func newFrameWorker(config Config, outbox *Outbox, player *player) *frameWorker {
	bell := mailbox.NewBell()
	return &frameWorker{
		config:   config,
		outbox:   outbox,
		player:   player,
		bell:     bell,
		requests: mailbox.New[ShowRequest](bell),
		cache:    resultCache{largest: config.LargestCachedResult, last: memory.NewKept[*cachedResult](config.Memory)},
	}
}

func (w *frameWorker) submit(request ShowRequest) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.requests.Put(request)
	if w.cancelJob != nil {
		w.cancelJob()
	}
}

// allowCancel lets newer requests end a job, including one that has already come.
func (w *frameWorker) allowCancel(job context.Context, cancel context.CancelFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A partial frame may be drawn after its job has ended, when cancelJob belongs to the next job.
	if job.Err() != nil {
		return
	}
	w.cancelJob = cancel
	if w.requests.Full() {
		cancel()
	}
}

func (w *frameWorker) run(ctx context.Context) {
	defer w.cache.last.Drop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.bell:
			w.answerNewest(ctx)
		}
	}
}

func (w *frameWorker) answerNewest(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	// A job that is kept waiting gives way to a newer request, which may need less.
	listening := WithWaitListener(ctx, func() (ended func()) {
		w.allowCancel(ctx, cancel)
		return func() {}
	})
	var request ShowRequest
	hasRequest := false
	err := w.config.Scheduler(listening, func(slot Slot) error {
		// The request is taken only now, so one that came during the wait inherits the place in the queue.
		if newest, ok := w.requests.Take(); ok {
			request = newest
			hasRequest = true
		}
		if !hasRequest {
			return nil
		}
		return w.answer(slot, request, cancel)
	})
	cancel()
	w.mu.Lock()
	w.cancelJob = nil
	w.mu.Unlock()
	if err != nil && !errors.Is(err, context.Canceled) {
		Post(w.outbox, NewFailure(request.ID, err, w.config.Log))
	}
}

func (w *frameWorker) answer(slot Slot, request ShowRequest, cancel context.CancelFunc) error {
	job, err := w.prepare(slot, request.FrameRequest)
	if err != nil {
		return err
	}
	if request.Question == nil {
		w.player.setScene(request, job.scene, slot.Held())
	} else {
		// Playback would give the answer away.
		w.player.clearScene()
	}

	w.cache.fill(job)
	defer w.cache.keep(job, slot.Held())
	if !job.isQuick() {
		w.allowCancel(slot.Context(), cancel)
	}
	release, err := reserveFor(slot, job)
	if err != nil {
		return err
	}
	defer release()
	frame, err := job.run(slot, func(partial *view.Frame) {
		// If this cannot be encoded, nor can the finished frame, which reports it.
		_ = w.send(slot.Context(), request, partial)
		w.allowCancel(slot.Context(), cancel)
	})
	if err != nil {
		return err
	}
	return w.send(slot.Context(), request, frame)
}

func (w *frameWorker) prepare(slot Slot, request FrameRequest) (*frameJob, error) {
	if err := request.reserveToParse(slot); err != nil {
		return nil, err
	}
	experiment, shown, err := request.parse()
	if err != nil {
		return nil, err
	}
	host := w.config.Host(slot)
	plan, err := w.cache.plan(slot, request.Experiment)
	if err != nil {
		return nil, err
	}
	if plan == nil {
		plan, err = engine.Prepare(experiment, host)
		if err != nil {
			return nil, err
		}
	}
	return newFrameJob(request, view.NewScene(plan, shown), experiment, host), nil
}

// send drops the frame of a cancelled job, which could otherwise replace a newer frame.
func (w *frameWorker) send(job context.Context, request ShowRequest, frame *view.Frame) error {
	message, err := frame.Encode()
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := job.Err(); err != nil {
		return err
	}
	w.outbox.Put(message)
	if request.Relay {
		w.config.Audience.ShowFrame(request, message)
	}
	return nil
}
