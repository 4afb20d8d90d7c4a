package worker

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"adaptlab/api"
	"adaptlab/engine"
	"adaptlab/internal/guard"
)

// blockPath is the endpoint at which one worker helps another.
const blockPath = "block"

// Each helper has a second block waiting, since this worker may be too busy to send one when the first ends.
const blocksPerHelper = 2

func serveBlock(c *api.Call) error {
	answer, err := engine.AnswerBlock(c.Body, c.Task.Host, c.Task.Slot.Pause)
	if err != nil {
		return err
	}
	return c.RespondBytes(answer)
}

// recruit has the page start other workers, one for each core that it can spare.
func (w *Worker) recruit() {
	defer close(w.recruited)
	if count, err := w.ask(context.Background(), Message{Kind: kindRecruit}); err == nil {
		w.helpers = int(count[0])
	}
}

// ShareWithHelpers implements session.HelpedSlot. The job does not wait for helpers that are still starting.
func (s *browserSlot) ShareWithHelpers(work func(pause func() error, helper engine.Helper) error) error {
	w := s.worker
	w.recruiting.Do(func() { go w.recruit() })
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	ownWorkDone := make(chan struct{})
	var senders errgroup.Group
	senders.Go(func() error {
		select {
		case <-ownWorkDone:
			return nil
		case <-w.recruited:
		}
		for range blocksPerHelper * w.helpers {
			senders.Go(func() error { return guard.Run(func() error { return w.workThroughHelper(ctx, work) }) })
		}
		return nil
	})
	err := guard.Run(func() error { return work(s.Pause, nil) })
	close(ownWorkDone)
	if err != nil {
		cancel()
	}
	s.Release()
	if err := cmp.Or(err, senders.Wait()); err != nil {
		return err
	}
	return s.Pause()
}

func (w *Worker) workThroughHelper(ctx context.Context, work func(func() error, engine.Helper) error) error {
	yield := w.newYield()
	pause := func() error {
		yield()
		return ctx.Err()
	}
	return work(pause, func(request []byte) ([]byte, error) {
		return w.ask(ctx, Message{Kind: kindHelp, Path: blockPath, Bytes: request})
	})
}
