package engine

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"

	"adaptlab/engine/param"
)

// This file lets a block be run by another copy of the program. A browser's workers share no memory, so that is
// the only way for them to share a job. The result has the same bits as without help.

// Helper has AnswerBlock called with a request in another copy of this same program, and returns the answer.
type Helper func(request []byte) (answer []byte, err error)

// leastSentWork is the multiplications in the smallest block that repays the cost of sending it.
var leastSentWork = 5e6

type blockRequest struct {
	Experiment json.RawMessage
	Detail     Detail
	Index      int
	// Skipped lists the filters whose results the sender has already.
	Skipped []int
}

// sendBlock has a helper run a block. If it reports false, the caller must run the block itself.
func (e *ensemble) sendBlock(index int, helper Helper) (tallies []*tally, ok bool) {
	p := e.plan
	width := p.firstBlockWidth()
	work := float64(p.Samples) * (p.filterWork(width, index == 0) + p.signalWork(width))
	if helper == nil || len(p.Clips) > 0 || work < leastSentWork {
		return nil, false
	}
	experiment := p.Experiment
	experiment.Sweep = nil
	request := blockRequest{Experiment: param.Encode(experiment), Detail: e.detail, Index: index}
	for i := range p.Names {
		if e.reuse.result(i) != nil {
			request.Skipped = append(request.Skipped, i)
		}
	}
	text, _ := json.Marshal(request) // It holds only JSON, text and whole numbers.
	answer, err := helper(text)
	if err != nil {
		return nil, false
	}
	e.progress.Add(int64(p.Samples))
	return e.readBlock(index, bytes.NewBuffer(answer)), true
}

// AnswerBlock runs the block that a Helper was asked for. It calls pause as Job.Work does.
func AnswerBlock(text []byte, host Host, pause func() error) ([]byte, error) {
	var request blockRequest
	if err := json.Unmarshal(text, &request); err != nil {
		return nil, err
	}
	experiment, err := Parse(request.Experiment)
	if err != nil {
		return nil, err
	}
	p, err := Prepare(experiment, host)
	if err != nil {
		return nil, err
	}
	e := newEnsemble(p, request.Detail)
	e.reuse.results = make([]*FilterResult, len(p.Names))
	for _, i := range request.Skipped {
		e.reuse.results[i] = &FilterResult{}
	}
	tallies, err := e.advanceBlock(request.Index, e.arenas.take(), pause)
	if err != nil {
		return nil, err
	}
	return e.writeBlock(tallies), nil
}

// writeBlock returns the tallies of the only block that an ensemble has run, and what that block has kept.
func (e *ensemble) writeBlock(tallies []*tally) []byte {
	var out bytes.Buffer
	for i, t := range tallies {
		if t == nil {
			continue
		}
		kept := e.kept.filters[i]
		writeList(&out, t.sums)
		writeList(&out, []byte(t.warning))
		writeList(&out, []int64{int64(t.divergedAt), int64(kept.stoppedAt)})
		writeList(&out, kept.feedback.Re)
		writeList(&out, kept.feedback.Im)
	}
	// Other blocks write to other entries of the same arrays, so only those that this one has changed are sent.
	blank := newKeptData(e.plan, e.detail, len(e.instants)).arrays()
	for k, array := range e.kept.arrays() {
		var places []int32
		var values []float64
		for place, value := range array {
			if math.Float64bits(value) != math.Float64bits(blank[k][place]) {
				places = append(places, int32(place))
				values = append(values, value)
			}
		}
		writeList(&out, places)
		writeList(&out, values)
	}
	return out.Bytes()
}

// readBlock takes in what writeBlock wrote, as if the block had run here.
func (e *ensemble) readBlock(index int, in *bytes.Buffer) []*tally {
	e.totalMu.Lock()
	defer e.totalMu.Unlock()
	tallies := make([]*tally, len(e.plan.Names))
	for _, i := range e.plan.filtersInBlock(index, e.reuse) {
		t := e.newTally(func(n int) []float64 { return make([]float64, n) })
		copy(t.sums, readList[float64](in))
		t.warning = string(readList[byte](in))
		stops := readList[int64](in)
		t.divergedAt = int(stops[0])
		feedback := param.List{Re: readList[float64](in), Im: readList[float64](in)}
		if index == 0 {
			e.kept.filters[i].stoppedAt = int(stops[1])
			e.kept.filters[i].feedback = feedback
		}
		tallies[i] = t
	}
	for _, array := range e.kept.arrays() {
		places := readList[int32](in)
		for k, value := range readList[float64](in) {
			array[places[k]] = value
		}
	}
	if index == 0 {
		e.total = tallies
		_, e.runs = e.plan.blockRuns(0)
		e.samples = e.plan.Samples
	}
	return tallies
}

// arrays lists all the arrays that a block may write to.
func (k keptData) arrays() [][]float64 {
	arrays := [][]float64{k.x, k.d, k.drift}
	for _, runs := range k.filters {
		arrays = append(arrays, runs.weights, runs.errors, runs.squares, runs.cloud)
	}
	return arrays
}

type listEntry interface {
	byte | int32 | int64 | float64
}

func writeList[T listEntry](out *bytes.Buffer, list []T) {
	// A buffer takes any list of these types.
	_ = binary.Write(out, binary.LittleEndian, int64(len(list)))
	_ = binary.Write(out, binary.LittleEndian, list)
}

// readList returns nil for an empty list. It ignores errors, since it reads only what writeList wrote.
func readList[T listEntry](in *bytes.Buffer) []T {
	var length int64
	_ = binary.Read(in, binary.LittleEndian, &length)
	if length == 0 {
		return nil
	}
	list := make([]T, length)
	_ = binary.Read(in, binary.LittleEndian, list)
	return list
}
