package server

import (
	"context"
	"errors"
	"time"

	"adaptlab/engine"
	"adaptlab/engine/view"
)

const stepPeriod = time.Second / 40

// player steps one socket's simulation in time with a clock, and streams what it sees.
type player struct {
	*Server
	socket   *socket
	scenes   *latest[*view.Scene]
	commands *latest[Request]

	scene      *view.Scene
	simulation *engine.Simulation
	command    Request   // the transport command in force
	since      time.Time // when it came
	shown      int       // the instant last sent, or −1 if that is out of date
}

func newPlayer(s *Server, sock *socket) *player {
	return &player{Server: s, socket: sock, scenes: newLatest[*view.Scene](), commands: newLatest[Request]()}
}

func (p *player) run(ctx context.Context) {
	var tick <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.scenes.ready:
		case <-p.commands.ready:
		case <-tick:
		}
		p.catchUp()
		if tick = nil; p.scene == nil || p.command.At == nil {
			p.simulation = nil
			continue
		}
		if p.command.Speed > 0 {
			tick = time.After(stepPeriod)
		}
		if n := p.position(); n != p.shown {
			if err := p.scheduler.do(ctx, func(t *turn) error { return p.step(t, n) }); err != nil && !errors.Is(err, context.Canceled) {
				p.log.Error("playback failed", "error", err)
				p.command.At = nil
			}
		}
	}
}

func (p *player) catchUp() {
	if scene, fresh := p.scenes.take(); fresh {
		if p.scene == nil || scene.Plan != p.scene.Plan || scene.SteppedRuns() != p.scene.SteppedRuns() {
			p.simulation = nil
		}
		p.scene, p.shown = scene, -1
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
	if err != nil {
		return err
	}
	if n == p.scene.Plan.Samples {
		p.command.At, p.command.Speed = &n, 0
	}
	step := p.scene.DrawStep(p.simulation.Step())
	step.Seq, step.Playing, p.shown = p.command.ID, p.command.Speed > 0, n
	message, err := step.Encode()
	if err == nil {
		p.socket.steps.put(message)
	}
	return err
}
