package room

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"adaptlab/engine/view/chart"
)

const roomID = "ABC123000000000000000000"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func present(t *testing.T, p *Presenter, state PresenterState, ballots ...Ballot) {
	t.Helper()
	if err := p.Present(roomID, "", state, ballots); err != nil {
		t.Fatal(err)
	}
}

func newPresenter(t *testing.T, registry *Registry, state PresenterState) *Presenter {
	t.Helper()
	p := registry.NewPresenter(func() {})
	present(t, p, state)
	return p
}

func follow(t *testing.T, f *Follower, state FollowerState) {
	t.Helper()
	state.Room = roomID
	if err := f.Follow(state); err != nil {
		t.Fatal(err)
	}
}

func newFollower(t *testing.T, registry *Registry, state FollowerState) *Follower {
	t.Helper()
	f := registry.NewFollower(func() {})
	follow(t, f, state)
	return f
}

// next decodes the message that a connection has waiting.
func next[T any](t *testing.T, take func() ([]byte, bool)) T {
	t.Helper()
	message, waiting := take()
	if !waiting {
		t.Fatal("no message is waiting")
	}
	var decoded T
	must(chart.Decode(message, &decoded))
	return decoded
}

// A room must outlive an upgrade of the server. The id is from Python's hashlib.pbkdf2_hmac, in Crockford's base 32.
func TestASecretAlwaysGivesTheSameRoom(t *testing.T) {
	if got := must(IDOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ")); got != "E3S4358Q61F6W3J85T7VRDQG" {
		t.Error(got)
	}
}

func TestCodesCannotBeGuessedAtSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry := NewRegistry(1, time.Hour)
		newPresenter(t, registry, PresenterState{})
		tried := 0
		for guess := range 59500 {
			if _, err := registry.Find(fmt.Sprintf("%06d", guess), "guesser"); errors.Is(err, ErrUnknown) {
				tried++
			}
			time.Sleep(time.Millisecond)
		}
		if tried > mostWrongCodes+60 {
			t.Errorf("%d codes were tried in a minute", tried)
		}
		if _, err := registry.Find("ABC123", "guesser"); !errors.Is(err, ErrGuessing) {
			t.Errorf("a lucky guess gave %v", err)
		}
		if found, err := registry.Find("ABC123", "student"); found != roomID {
			t.Errorf("a student at another address got %v", err)
		}
	})
}

func TestAWholeHallMayTryLastWeeksCodeAndMistypeThisOne(t *testing.T) {
	registry := NewRegistry(1, time.Hour)
	newPresenter(t, registry, PresenterState{})
	for student := range 500 {
		for _, wrong := range []string{"ZZZZZZ", "ZZZZZZ", "ABC12", fmt.Sprintf("%06d", student)} {
			if _, err := registry.Find(wrong, "hall"); !errors.Is(err, ErrUnknown) {
				t.Fatalf("student %d got %v for %s", student, err, wrong)
			}
		}
		if found, err := registry.Find("ABC123", "hall"); found != roomID {
			t.Fatalf("student %d got %v", student, err)
		}
	}
}

func TestTheLongestIdleRoomWithNoFollowersGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry := NewRegistry(3, time.Hour)
		newPresenter(t, registry, PresenterState{})
		newFollower(t, registry, FollowerState{})
		for _, letter := range []string{"D", "E", "F"} {
			time.Sleep(time.Second)
			if err := registry.NewPresenter(func() {}).Present(strings.Repeat(letter, idLength), "", PresenterState{}, nil); err != nil {
				t.Fatal(err)
			}
		}
		for code, wantOpen := range map[string]bool{"ABC123": true, "DDDDDD": false, "EEEEEE": true, "FFFFFF": true} {
			if _, err := registry.Find(code, ""); (err == nil) != wantOpen {
				t.Errorf("room %s: %v", code, err)
			}
		}
	})
}

func TestACodeOfTwoRoomsFindsNeither(t *testing.T) {
	registry := NewRegistry(2, time.Hour)
	newPresenter(t, registry, PresenterState{})
	if err := registry.NewPresenter(func() {}).Present("ABC123111111111111111111", "", PresenterState{}, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := registry.Find("ABC123", "student"); !errors.Is(err, ErrAmbiguous) {
		t.Error(err)
	}
}

func TestAnIdleRoomEndsAndLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry := NewRegistry(1, time.Hour)
		presenter := newPresenter(t, registry, PresenterState{})
		follower := newFollower(t, registry, FollowerState{})
		time.Sleep(59 * time.Minute)
		presenter.publish(frameStream, nil)
		time.Sleep(59 * time.Minute)
		if got := next[FollowerStatus](t, follower.Take).Status; got != "live" {
			t.Errorf("a room in use is %s", got)
		}
		time.Sleep(2 * time.Minute)
		if got := next[FollowerStatus](t, follower.Take).Status; got != "ended" {
			t.Errorf("to its follower, an idle room is %s", got)
		}
		if got := next[PresenterStatus](t, presenter.Take).Status; got != "ended" {
			t.Errorf("to its presenter, an idle room is %s", got)
		}
		follower.Leave()
		if registry.Rooms() > 0 {
			t.Error("the room is still held")
		}
	})
}

func TestAFaultyStateIsRefusedAndOpensNoRoom(t *testing.T) {
	registry := NewRegistry(1, time.Hour)
	presenter := registry.NewPresenter(func() {})
	follower := registry.NewFollower(func() {})
	longCaption := PresenterState{Caption: strings.Repeat("μ", 1001)}
	longGuess := &Answer{Guess: make([]float64, 33)}
	for want, err := range map[string]error{
		"presenter.caption: has 1001":  presenter.Present(roomID, "", longCaption, nil),
		"presenter.poll.question.kind": presenter.Present(roomID, "", PresenterState{Poll: &Poll{ID: "a"}}, nil),
		"cut short":                    follower.Follow(FollowerState{Room: roomID[:20]}),
		"at most 32":                   follower.Follow(FollowerState{Room: roomID, Answer: longGuess}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
	if registry.Rooms() > 0 {
		t.Error("a room was opened")
	}
}
