package room

import "time"

// A room is open from its presenter's first message until it ends. One that is not open is kept only
// while followers wait in it.
type room struct {
	registry  *Registry
	id        string
	open      bool
	ended     bool
	idleTimer *time.Timer
	// usedAt is when its presenter last did something.
	usedAt time.Time

	presenter *Presenter // It is nil while the presenter is not connected.
	followers map[*Follower]struct{}
	state     PresenterState
	// votes holds the answers to state.Poll, by voter.
	votes map[string]vote
	// latest holds the last frame and the last playback step, packed for followers.
	latest [streamCount]*[]byte
}

// keepOpen opens the room if need be, and starts its idle time again.
func (r *room) keepOpen() {
	r.usedAt = time.Now()
	if r.open {
		r.idleTimer.Reset(r.registry.idleTime)
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(r.registry.idleTime, func() {
		r.registry.mu.Lock()
		defer r.registry.mu.Unlock()
		// The room may have ended, and even opened again, while this waited for the lock.
		if r.idleTimer == timer {
			r.end()
		}
	})
	r.idleTimer = timer
	r.open = true
	r.ended = false
}

// givesWayBefore puts first the rooms whose presenter has left, and then those that have been idle longest.
func (r *room) givesWayBefore(other *room) bool {
	isLeft, otherIsLeft := r.presenter == nil, other.presenter == nil
	if isLeft != otherIsLeft {
		return isLeft
	}
	return r.usedAt.Before(other.usedAt)
}

func (r *room) end() {
	r.idleTimer.Stop()
	if r.presenter != nil {
		r.presenter.dismiss(statusEnded)
	}
	*r = room{registry: r.registry, id: r.id, ended: true, followers: r.followers}
	r.notifyFollowers()
	r.removeIfUnused()
}

func (r *room) removeIfUnused() {
	if !r.open && len(r.followers) == 0 {
		delete(r.registry.rooms, r.id)
	}
}

func (r *room) notifyFollowers() {
	for f := range r.followers {
		f.notify()
	}
}

// notifyBrowser notifies every tab of the browser that has this token.
func (r *room) notifyBrowser(token string) {
	for f := range r.followers {
		if f.state.Token == token {
			f.notify()
		}
	}
}

func (r *room) notifyPresenter() {
	if r.presenter != nil {
		r.presenter.notify()
	}
}

func (r *room) status() string {
	switch {
	case r.presenter != nil:
		return statusLive
	case r.open:
		return statusAway
	case r.ended:
		return statusEnded
	}
	return statusAbsent
}

// countStudents returns how many students are in the room, and how many of them watch the presenter.
// The tabs of one browser share a token, and are one student.
func (r *room) countStudents() (present, watching int) {
	students := map[any]bool{}
	for f := range r.followers {
		var student any = f.state.Token
		if f.state.Token == "" {
			student = f
		}
		students[student] = students[student] || f.state.Watching
	}
	for _, watches := range students {
		if watches {
			watching++
		}
	}
	return len(students), watching
}
