package server

import (
	"context"
	"errors"
	"sync"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/internal/memory"
	"adaptlab/server/room"
	"adaptlab/server/schedule"
	"adaptlab/server/uploads"
	"adaptlab/session"
)

const (
	// These are the most that each may have of Config.Memory.
	cacheShare   = 0.4
	bodyShare    = 0.25
	messageShare = 0.1

	// loans is how many jobs may be in steps that cannot pause, beyond the cores, before short jobs wait for them.
	loans = 3
)

// resources are what all requests and sockets share.
type resources struct {
	config    Config
	memory    *memory.Pool
	scheduler *schedule.Scheduler
	course    liveCourse
	uploads   *uploads.Store
	cache     *engine.Cache
	// bodies is for long HTTP requests, and messages for long messages on sockets.
	bodies, messages transferMemory
	// waitReporters has the *waitReporter of each connected page, by its secret.
	waitReporters sync.Map
}

func newResources(config Config, registry *room.Registry) *resources {
	share := func(part float64) int { return int(part * float64(config.Memory)) }
	cache := engine.NewCache(share(cacheShare))
	pool := memory.NewPool(memory.Limits{
		Total:       config.Memory,
		Headroom:    config.Headroom,
		Jobs:        config.JobMemory,
		ResizeCache: func(left int) { cache.SetLimit(min(left, share(cacheShare))) },
	})
	return &resources{
		config:    config,
		memory:    pool,
		scheduler: schedule.New(schedule.Limits{Cores: config.Cores, CoresPerJob: config.ConnectionCores, Loans: loans}, pool),
		uploads:   uploads.NewStore(config.Recordings, registry.SharedRecordings, cache, pool),
		cache:     cache,
		bodies:    newTransferMemory(pool, max(share(bodyShare), dataset.LargestFile), bodyWait),
		messages:  newTransferMemory(pool, max(share(messageShare), largestMessage), messageWait),
	}
}

// run runs a job of the page that has this secret. If only other pages' recordings are in its way, they give way,
// and those pages upload them again when they next need them.
func (r *resources) run(ctx context.Context, secret string, job func(*schedule.Slot) error) error {
	for {
		err := r.scheduler.Do(ctx, job)
		blocked, isBlocked := errors.AsType[memory.PinnedError](err)
		if !isBlocked {
			return err
		}
		if !r.uploads.GiveWay(secret, blocked.Lacking) {
			return session.Refusal(blocked.Error())
		}
	}
}

// runForEveryone runs a job whose result all pages share, and which therefore outlives the request that began it.
func (r *resources) runForEveryone(job func(session.Task) error) error {
	return r.run(context.Background(), "", func(slot *schedule.Slot) error {
		return job(session.Task{Slot: slot, Host: r.hostFor("", slot)})
	})
}

// hostFor returns the budget and the recordings for a job of the page that has this secret.
func (r *resources) hostFor(secret string, slot session.Slot) engine.Host {
	host := r.uploads.Host(engine.Host{Cache: r.cache, Budget: r.config.Budget, Scheduler: slot}, secret)
	return r.course.current.Load().site.Course.WithRecordings(host)
}

// reportingWaits returns a context whose waits are told to the page that has this secret, if it is connected.
func (r *resources) reportingWaits(ctx context.Context, secret string) context.Context {
	reporter, ok := r.waitReporters.Load(secret)
	if !ok {
		return ctx
	}
	return session.WithWaitListener(ctx, reporter.(*waitReporter).began)
}
