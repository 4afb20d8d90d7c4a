package server

import (
	"context"
	"errors"
	"time"

	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/server/room"
)

const stepPeriod = time.Second / 40

// staging is the scene to play, if there is one, and whether a room sees it.
type staging struct {
	scene   *view.Scene
	relayed bool
}

// player steps one socket's simulation in time with a clock, and streams what it sees.
type player struct {
	*Server
	outbox    *latest[[]byte]
	presenter *room.Presenter
	scenes    *latest[staging]
	commands  *latest[Request]

	staging
	simulation *engine.Simulation
	command    Request   // the transport command in force
	since      time.Time // when it came
	shown      int       // the instant last sent, or −1 if that is out of date
	roomAtRest bool
	// These hold the memory of the scene's plan and of the simulation. Unplayable is set if there was none for the plan.
	plan, state holding
	unplayable  bool
}

func newPlayer(s *Server, outbox *latest[[]byte], presenter *room.Presenter) *player {
	return &player{
		Server: s, outbox: outbox, presenter: presenter, scenes: newLatest[staging](), commands: newLatest[Request](),
		plan: holding{store: s.kept}, state: holding{store: s.kept},
	}
}

func (p *player) run(ctx context.Context) {
	defer p.plan.resize(0)
	defer p.state.resize(0)
	var tick <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.scenes.ready:
		case <-p.commands.ready:
		case <-tick:
		}
		if p.catchUp(); p.unplayable && p.command.At != nil {
			p.fail(errPlayback)
		}
		stopped := p.scene == nil || p.command.At == nil
		// A room that an earlier connection left in mid-run is told too.
		if (stopped || !p.relayed) && !p.roomAtRest {
			p.presenter.ShowStep(0, nil)
			p.roomAtRest = true
		}
		if tick = nil; stopped {
			p.simulation = nil
			p.state.resize(0)
			continue
		}
		if p.command.Speed > 0 {
			tick = time.After(stepPeriod)
		}
		if n := p.position(); n != p.shown {
			if err := p.scheduler.do(ctx, func(t *turn) error { return p.step(t, n) }); err != nil && !errors.Is(err, context.Canceled) {
				p.fail(err)
			}
		}
	}
}

var errPlayback = busy("on the server for more playback just now. Try again soon, or use fewer taps")

func (p *player) fail(err error) {
	p.command.At, p.simulation = nil, nil
	p.state.resize(0)
	_, failure := p.explain(err)
	failure.Path = "playback"
	post(p.outbox, failure)
}

func (p *player) catchUp() {
	if next, fresh := p.scenes.take(); fresh {
		if p.scene == nil || next.scene == nil || next.scene.Plan != p.scene.Plan || next.scene.SteppedRuns() != p.scene.SteppedRuns() {
			p.simulation = nil
		}
		p.staging, p.shown, p.unplayable = next, -1, false
		if next.scene == nil {
			p.plan.resize(0)
		} else if plan := next.scene.Plan; !p.plan.hold(plan.Stages[0].Model, plan.HeldMemory()) {
			p.scene, p.unplayable = nil, true
		}
	}
	if command, fresh := p.commands.take(); fresh {
		p.command, p.since, p.shown = command, time.Now(), -1
	}
}

// position follows the clock rather than counting ticks, so a late tick does not slow the playback.
func (p *player) position() int {
	n := float64(*p.command.At) + max(0, p.command.Speed)*time.Since(p.since).Seconds()
	return int(max(0, min(n, float64(p.scene.Plan.Samples))))
}

func (p *player) step(t *turn, n int) error {
	if p.simulation == nil {
		p.simulation = engine.NewSimulation(p.scene.Plan, p.scene.SteppedRuns())
	}
	// As with pictures, only a long job gives way to newer news.
	start := time.Now()
	err := p.simulation.Seek(n, func() error {
		if time.Since(start) > quantum && (p.scenes.waiting() || p.commands.waiting()) {
			return context.Canceled
		}
		return t.pause()
	})
	if !p.state.resize(p.simulation.Bytes()) {
		return errPlayback
	}
	if err != nil {
		return err
	}
	if n == p.scene.Plan.Samples {
		p.command.At, p.command.Speed = &n, 0
	}
	step := p.scene.DrawStep(p.simulation.Step())
	step.Seq, step.Playing, p.shown = p.command.ID, p.command.Speed > 0, n
	message, err := step.Encode()
	if err != nil {
		return err
	}
	if p.outbox.put(message); p.relayed {
		p.presenter.ShowStep(p.command.Speed, message)
		p.roomAtRest = false
	}
	return nil
}
