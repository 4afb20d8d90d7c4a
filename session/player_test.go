package session

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"adaptlab/course/question"
)

// These tests run on synctest's clock, which moves only when every goroutine is waiting.

func TestPlaybackMovesToAnySampleInAnyOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, plentyOfMemory)
		p.show(1, byHand, "")
		weightsAfter := []string{"[0.1, 0]", "[0.06, −0.02]", "[0.618, 0.352]"}
		for id, n := range []int{2, 0, 1, 2} {
			p.Transport(TransportRequest{ID: id, At: &n})
			if step := p.next(p.steps); step.Seq != id || step.N != n || step.Playing || step.Worked[0].Value != weightsAfter[n] {
				t.Errorf("step %d is at %d with %+v; want step %d at %d with w = %s", step.Seq, step.N, step.Worked, id, n, weightsAfter[n])
			}
		}
	})
}

func TestPlaybackFollowsTheClockAndPausesAtTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, plentyOfMemory)
		p.show(1, small, "")
		p.Transport(TransportRequest{At: new(100), Speed: 200})
		time.Sleep(time.Second)
		synctest.Wait()
		if step := p.next(p.steps); step.N != 300 || !step.Playing || len(step.Plots) != 4 {
			t.Errorf("after 1 s: at %d, playing: %v, with %d plots", step.N, step.Playing, len(step.Plots))
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		if step := p.next(p.steps); step.N != 500 || step.Playing {
			t.Errorf("after the end: at %d, playing: %v", step.N, step.Playing)
		}
	})
}

func TestAQuestionStopsPlaybackForThePageAndItsAudience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, plentyOfMemory)
		request := ShowRequest{FrameRequest: FrameRequest{SceneRequest: sceneOf(small, "")}, Relay: true}
		p.Show(request)
		p.Transport(TransportRequest{At: new(0), Speed: 10})
		synctest.Wait()
		if !p.audience.playing {
			t.Fatal("the audience sees no playback")
		}
		p.next(p.steps)

		request.Question = &question.Question{Kind: "point", Prompt: "Where does it end?"}
		p.Show(request)
		time.Sleep(time.Second)
		synctest.Wait()
		if p.steps.Full() || p.audience.playing {
			t.Error("playback went on during the question")
		}
	})
}

func TestPlaybackThatDoesNotFitIsRefusedAndSmallerPlaybackThenWorks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, 3e6)
		// RLS keeps a matrix of 256² numbers for each of 32 runs, which is 17 MB.
		p.show(1, `{"scenario": {"kind": "identify"}, "taps": 256, "runs": 32, "samples": 10, "filters": [{"algorithm": "rls"}]}`, "")
		p.Transport(TransportRequest{At: new(1)})
		if m := p.next(p.steps); m.Path != "playback" || !strings.Contains(m.Error, "fewer taps") {
			t.Errorf("got a %s: %s", m.Type, m.Error)
		}
		p.show(2, byHand, "")
		synctest.Wait()
		p.Transport(TransportRequest{At: new(1)})
		if m := p.next(p.steps); m.Type != "step" {
			t.Error(m.Error)
		}
	})
}

func TestPlaybackGoesOnAfterItHasGivenWayToAJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, plentyOfMemory)
		p.show(1, byHand, "")
		p.Transport(TransportRequest{At: new(0)})
		synctest.Wait()
		p.next(p.steps)
		p.pool.Pin(plentyOfMemory)
		p.pool.Unpin(plentyOfMemory)
		if used := p.pool.Used(); used != 0 {
			t.Fatalf("the page still keeps %d bytes", used)
		}
		p.Transport(TransportRequest{At: new(2)})
		if step := p.next(p.steps); step.Error != "" || step.Worked[0].Value != "[0.618, 0.352]" {
			t.Errorf("got %+v: %s", step.Worked, step.Error)
		}
	})
}
