package session

import (
	"context"
	"errors"
	"time"

	"adaptlab/engine"
	"adaptlab/engine/view"
	"adaptlab/internal/mailbox"
	"adaptlab/internal/memory"
)

const (
	stepPeriod = time.Second / 40
	// A seek shorter than this is left to finish, so that a stream of requests cannot keep every step from appearing.
	quickSeek = 5 * time.Millisecond
	// noSample stands for the sample of a step that has not been sent.
	noSample = -1
)

const errNoPlaybackMemory = Refusal("there is no room on the server for more playback just now. Try again soon, or use fewer taps")

// playable is what a page can play. It holds nothing large, since most pages never play.
type playable struct {
	request SceneRequest
	samples int
	// relayed says whether the Audience sees it.
	relayed bool
}

// preparedScene is the scene of a playable, with the models and recordings that it refers to.
type preparedScene struct {
	of    *playable
	scene *view.Scene
	held  []memory.Object
}

// playback is a simulation of some runs of a plan.
type playback struct {
	plan       *engine.Plan
	runs       int
	simulation *engine.Simulation
}

// player steps a page's simulation in time with a clock, and sends a Step for each instant that it reaches.
type player struct {
	config   Config
	outbox   *Outbox
	bell     mailbox.Bell
	scenes   *mailbox.Mailbox[*playable]
	requests *mailbox.Mailbox[TransportRequest]
	// These give way to other pages' jobs, and are then made again.
	prepared *memory.Kept[preparedScene]
	playback *memory.Kept[playback]

	// Only the goroutine of run uses the rest. Playable is nil if there is nothing to play.
	playable    *playable
	request     TransportRequest
	requestedAt time.Time
	sentSample  int
	// audienceStopped is set once the Audience has been told that nothing is playing.
	audienceStopped bool
}

func newPlayer(config Config, outbox *Outbox) *player {
	bell := mailbox.NewBell()
	return &player{
		config:   config,
		outbox:   outbox,
		bell:     bell,
		scenes:   mailbox.New[*playable](bell),
		requests: mailbox.New[TransportRequest](bell),
		prepared: memory.NewKept[preparedScene](config.Memory),
		playback: memory.NewKept[playback](config.Memory),
	}
}

// setScene gives the player the scene that answers a request. Any goroutine may call it.
func (p *player) setScene(request ShowRequest, scene *view.Scene, held []memory.Object) {
	next := &playable{request: request.SceneRequest, samples: scene.Plan.Samples, relayed: request.Relay}
	p.keepScene(preparedScene{of: next, scene: scene, held: held})
	p.scenes.Put(next)
}

// clearScene leaves nothing to play. Any goroutine may call it.
func (p *player) clearScene() {
	p.prepared.Drop()
	p.scenes.Put(nil)
}

func (p *player) keepScene(prepared preparedScene) {
	// A typed number has at least two characters, and takes eight bytes.
	const planBytes, bytesPerCharacter = 16 << 10, 4
	p.prepared.Put(prepared, planBytes+bytesPerCharacter*len(prepared.of.request.Experiment), prepared.held)
}

func (p *player) run(ctx context.Context) {
	defer p.playback.Drop()
	var tick <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.bell:
		case <-tick:
		}
		p.takeScene()
		p.takeRequest()

		stopped := p.playable == nil || p.request.At == nil
		if stopped || !p.playable.relayed {
			p.stopAudience()
		}
		tick = nil
		if stopped {
			p.playback.Drop()
			continue
		}
		if p.request.Speed > 0 {
			tick = time.After(stepPeriod)
		}
		p.advance(ctx)
	}
}

func (p *player) takeScene() {
	if next, ok := p.scenes.Take(); ok {
		p.playable = next
		p.sentSample = noSample
	}
}

func (p *player) takeRequest() {
	if request, ok := p.requests.Take(); ok {
		p.request = request
		p.requestedAt = time.Now()
		p.sentSample = noSample
	}
}

// stopAudience also speaks on a new session, since an earlier connection may have left the room in mid-run.
func (p *player) stopAudience() {
	if !p.audienceStopped {
		p.config.Audience.ShowStep(0, nil)
		p.audienceStopped = true
	}
}

// advance sends the step that is due. It follows the clock and does not count ticks, so a late tick does not slow playback.
func (p *player) advance(ctx context.Context) {
	due := float64(*p.request.At) + max(0, p.request.Speed)*time.Since(p.requestedAt).Seconds()
	n := int(max(0, min(due, float64(p.playable.samples))))
	if n == p.sentSample {
		return
	}
	err := p.config.Scheduler(ctx, func(slot Slot) error {
		prepared, err := p.scene(slot)
		if err != nil {
			return err
		}
		simulation, err := p.seek(slot, prepared, n)
		if err != nil {
			return err
		}
		return p.sendStep(prepared.scene, simulation, n)
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		p.fail(err)
	}
}

// scene returns the scene to play, and prepares it again if it has given way.
func (p *player) scene(slot Slot) (preparedScene, error) {
	prepared := p.prepared.Get()
	if prepared.of == p.playable {
		return prepared, holdAll(slot, prepared.held)
	}
	if p.scenes.Full() {
		// A newer scene has taken its place.
		return preparedScene{}, context.Canceled
	}
	request := p.playable.request
	if err := request.reserveToParse(slot); err != nil {
		return preparedScene{}, err
	}
	experiment, shown, err := request.parse()
	if err != nil {
		return preparedScene{}, err
	}
	plan, err := engine.Prepare(experiment, p.config.Host(slot))
	if err != nil {
		return preparedScene{}, err
	}
	prepared = preparedScene{of: p.playable, scene: view.NewScene(plan, shown), held: slot.Held()}
	p.keepScene(prepared)
	return prepared, nil
}

func (p *player) seek(slot Slot, prepared preparedScene, n int) (*engine.Simulation, error) {
	plan, runs := prepared.scene.Plan, prepared.scene.SteppedRuns()
	if _, err := slot.Reserve(plan.SimulationMemory(runs)); err != nil {
		return nil, err
	}
	current := p.playback.Get()
	if current.plan != plan || current.runs != runs {
		current = playback{plan: plan, runs: runs, simulation: engine.NewSimulation(plan, runs)}
	}
	start := time.Now()
	err := current.simulation.Seek(n, func() error {
		if time.Since(start) > quickSeek && (p.scenes.Full() || p.requests.Full()) {
			return context.Canceled
		}
		return slot.Pause()
	})
	if !p.playback.Put(current, current.simulation.Bytes(), prepared.held) {
		return nil, errNoPlaybackMemory
	}
	return current.simulation, err
}

func (p *player) sendStep(scene *view.Scene, simulation *engine.Simulation, n int) error {
	if n == scene.Plan.Samples {
		// Playback pauses at the end.
		p.request.At = &n
		p.request.Speed = 0
	}
	step := scene.DrawStep(simulation.Step())
	step.Seq = p.request.ID
	step.Playing = p.request.Speed > 0
	if !step.Playing {
		step.Variables = scene.VariablePieces(simulation)
	}
	message, err := step.Encode()
	if err != nil {
		return err
	}
	p.sentSample = n
	p.outbox.Put(message)
	if p.playable.relayed {
		p.config.Audience.ShowStep(p.request.Speed, message)
		p.audienceStopped = false
	}
	return nil
}

// fail ends playback, and tells the page why.
func (p *player) fail(err error) {
	p.request.At = nil
	p.playback.Drop()
	failure := NewFailure(0, err, p.config.Log)
	failure.Path = "playback"
	Post(p.outbox, failure)
}
