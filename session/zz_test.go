package session

import (
	"adaptlab/dataset"
	"adaptlab/engine"
	"bytes"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
)

func TestZZ(t *testing.T) {
	n := 1_000_000
	x := make([]float64, n)
	d := make([]float64, n)
	for i := range x {
		x[i] = rand.Float64() - .5
		if i > 0 {
			d[i] = x[i-1]/2 + .01*rand.Float64()
		}
	}
	var b bytes.Buffer
	dataset.WriteWAV(&b, 44100, x, d)
	st, _ := dataset.Store(engine.Immediately{}, b.Bytes(), "")
	r, _ := st.Open(engine.Immediately{})
	for _, p := range bytes.Fields([]byte(os.Getenv("P"))) {
		task := newTask(t)
		task.Host.Library = dataset.Library(func(string) *dataset.Stored { return st })
		var a, c runtime.MemStats
		runtime.ReadMemStats(&a)
		_, err := task.Frame(FrameRequest{SceneRequest: sceneOf(`{"scenario":{"kind":"recorded","x":{"recording":"a"},"d":{"recording":"a","column":2}},"taps":32,"filters":[{"algorithm":"nlms"}]}`, `{"panels":["`+string(p)+`"]}`)})
		runtime.ReadMemStats(&c)
		t.Log(string(p), err, (c.TotalAlloc-a.TotalAlloc)/1e6, task.Slot.(plainSlot).reserved.Load()/1e6)
	}
	runtime.KeepAlive(r)
}
