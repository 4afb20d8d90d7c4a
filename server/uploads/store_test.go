package uploads

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"adaptlab/dataset"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/internal/memory"
	"adaptlab/session"
)

var (
	ann = strings.Repeat("a", shortestSecret)
	ben = strings.Repeat("b", shortestSecret)
	cat = strings.Repeat("c", shortestSecret)
)

// newStore holds 400 kB. In the room "lecture", ann shares the recording "shown".
func newStore() *Store {
	return NewStore(400e3, func(roomID string) (string, []string) {
		if roomID == "lecture" {
			return ann, []string{"shown"}
		}
		return "", nil
	}, engine.NewCache(1e6), memory.NewPool(memory.Limits{Total: 1e6}))
}

func recordingOf(t *testing.T, kilobytes int) *dataset.Stored {
	t.Helper()
	const samplesPerKilobyte = 1000 / 8
	recording, err := dataset.Store(engine.Immediately{}, []byte(strings.Repeat("1\n", kilobytes*samplesPerKilobyte)), "")
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

func put(t *testing.T, store *Store, secret, id string, kilobytes int) {
	t.Helper()
	if err := store.Put(secret, id, recordingOf(t, kilobytes)); err != nil {
		t.Fatal(err)
	}
}

func canRunOn(t *testing.T, store *Store, secret, id string) bool {
	t.Helper()
	experiment, err := engine.Parse([]byte(`{"scenario": {"kind": "recorded", "x": {"recording": "` + id + `"}}, "filters": [{"algorithm": "lms"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	_, err = engine.Prepare(experiment, store.Host(engine.Host{Scheduler: engine.Immediately{}}, secret))
	if invalid, ok := errors.AsType[*param.Error](err); err != nil && (!ok || invalid.Missing != id) {
		t.Fatal(err)
	}
	return err == nil
}

func TestAPageCanUseItsOwnRecordingsAndThoseSharedWithItsRoom(t *testing.T) {
	store := newStore()
	put(t, store, ann, "shown", 1)
	put(t, store, ann, "private", 1)
	store.Attach(ben)
	store.Follow(ben, "lecture")
	// A page that has no socket follows nothing.
	store.Follow(cat, "lecture")
	for _, c := range []struct {
		secret, id string
		want       bool
	}{
		{ann, "private", true},
		{ben, "shown", true},
		{ben, "private", false},
		{cat, "shown", false},
		{"", "shown", false},
	} {
		if got := canRunOn(t, store, c.secret, c.id); got != c.want {
			t.Errorf("page %.1q, recording %s: got %v", c.secret, c.id, got)
		}
	}
	store.Detach(ben, false)
	if canRunOn(t, store, ben, "shown") {
		t.Error("a follower who has left can still use the room's recording")
	}
}

func TestRecordingsStayWhileTheirPageIsConnectedAndForAMinuteAfterItDrops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore()
		expectPages := func(after time.Duration, want int, why string) {
			t.Helper()
			time.Sleep(after)
			if got := store.Pages(); got != want {
				t.Fatalf("%d pages, want %d: %s", got, want, why)
			}
		}
		for _, secret := range []string{ann, ben, cat} {
			put(t, store, secret, "take", 1)
		}
		store.Attach(ann)
		store.Attach(ben)
		expectPages(time.Hour, 2, "only a page that has no socket loses its recordings")
		store.Detach(ann, true)
		expectPages(0, 1, "a closed page's recordings go at once")
		store.Detach(ben, false)
		expectPages(59*time.Second, 1, "a dropped connection may come back")
		expectPages(2*time.Second, 0, "it has not come back")
	})
}

func TestAFullStoreRefusesANewcomerAndKeepsThoseWhoAreConnected(t *testing.T) {
	store := newStore()
	for _, secret := range []string{ann, ben} {
		store.Attach(secret)
		put(t, store, secret, "first", 160)
	}
	err := store.Put(cat, "first", recordingOf(t, 160))
	if _, refused := errors.AsType[session.Refusal](err); !refused || store.Pages() != 2 {
		t.Errorf("a newcomer got %v, and %d pages are left", err, store.Pages())
	}

	put(t, store, ann, "second", 160)
	if store.Get(ann, "first") != nil || store.Get(ann, "second") == nil {
		t.Error("a page's new recording did not replace its older one")
	}

	store.Detach(ben, false)
	put(t, store, cat, "first", 160)
	if store.Get(ben, "first") != nil {
		t.Error("a page that is not connected did not give way")
	}
}

func TestPutNamesWhatIsWrong(t *testing.T) {
	store := newStore()
	if err := store.Put("short", "take", recordingOf(t, 1)); err == nil || !strings.Contains(err.Error(), "Adaptlab-Desk") {
		t.Errorf("a short secret: %v", err)
	}
	if err := store.Put(ann, "take", recordingOf(t, 300)); err == nil || !strings.Contains(err.Error(), "keeps 0.2 for one person") {
		t.Errorf("more than half of the store: %v", err)
	}
}

func TestTheRecordingsThatWereUsedLongestAgoGiveWayToAJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore()
		for _, secret := range []string{ann, ben, cat} {
			put(t, store, secret, "take", 40)
			time.Sleep(time.Second)
		}
		if store.GiveWay(ann, 200e3) || store.Pages() != 3 {
			t.Error("recordings were dropped in vain")
		}
		if !store.GiveWay(ann, 30e3) || store.Get(ben, "take") != nil || store.Pages() != 2 {
			t.Errorf("ben's should have gone, and %d pages are left", store.Pages())
		}
	})
}
