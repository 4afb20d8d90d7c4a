package server

import (
	"errors"
	"hash/crc32"
	"io"
	"net/http"
	"time"

	"adaptlab/internal/memory"
	"adaptlab/server/schedule"
)

const (
	// An answer goes out in chunks of this many bytes. The last is sent after its job has ended.
	chunkSize = 128 << 10
	// A job that has waited this long in all for its client gives way to jobs that wait for memory.
	readerPatience = time.Second
	contentionPoll = 100 * time.Millisecond
)

var (
	errSlowReader    = errors.New("the client reads too slowly to keep others waiting")
	errAnswerChanged = errors.New("an answer changed when it was computed again")
)

// httpResponse sends a call's answer, and implements api.Response.
//
// A client that reads slowly must not keep others from the memory of its result. So its job ends, and is run
// again once the client has caught up. That gives the same bytes, and those that have been sent are skipped.
type httpResponse struct {
	writer http.ResponseWriter
	pool   *memory.Pool

	// started is set once the status has been sent.
	started bool
	// sent describes the chunks that the client has been given.
	sent digest
	// writing gets the outcome of the chunk that is on its way. It is nil if there is none.
	writing chan error

	attempt
}

// attempt is the state of one run of the job.
type attempt struct {
	slot  *schedule.Slot
	chunk []byte
	// made describes the chunks that this run has filled.
	made   digest
	waited time.Duration
	// failure says why the answer was not written to its end.
	failure error
}

type digest struct {
	chunks   int
	checksum uint32
}

// begin prepares for a run of the job.
func (r *httpResponse) begin(slot *schedule.Slot) { r.attempt = attempt{slot: slot} }

func (r *httpResponse) SetHeader(name, value string) { r.writer.Header().Set(name, value) }

func (r *httpResponse) SendPart(contentType string, part []byte) {
	r.SetHeader("Content-Type", contentType)
	// Without this, nginx would hold the parts back until the last.
	r.SetHeader("X-Accel-Buffering", "no")
	r.started = true
	_ = r.writeNow(part) // It fails only if the client has gone, which ends the job.
}

func (r *httpResponse) Send(contentType string, write func(io.Writer) error) {
	r.SetHeader("Content-Type", contentType)
	err := write(r)
	if r.failure == nil {
		r.failure = err
	}
}

// Write takes the next bytes of the answer.
func (r *httpResponse) Write(data []byte) (int, error) {
	rest := data
	for len(rest) > 0 && r.failure == nil {
		count := min(len(rest), chunkSize-len(r.chunk))
		r.chunk = append(r.chunk, rest[:count]...)
		rest = rest[count:]
		if len(r.chunk) == chunkSize {
			r.failure = r.endChunk()
		}
	}
	return len(data) - len(rest), r.failure
}

// endChunk sends the chunk, unless an earlier run has.
func (r *httpResponse) endChunk() error {
	chunk := r.chunk
	r.chunk = r.chunk[:0]
	r.made.chunks++
	r.made.checksum = crc32.Update(r.made.checksum, crc32.IEEETable, chunk)
	switch {
	case r.made.chunks == r.sent.chunks && r.made != r.sent:
		return errAnswerChanged
	case r.made.chunks > r.sent.chunks:
		r.sent = r.made
		if err := r.sendChunk(chunk); err != nil {
			return err
		}
	}
	return r.slot.Pause()
}

// sendChunk holds no core while the client reads. After errSlowReader, the chunk is still on its way.
func (r *httpResponse) sendChunk(chunk []byte) error {
	r.slot.Release()
	r.started = true
	writing := make(chan error, 1)
	r.writing = writing
	go func() { writing <- r.writeNow(chunk) }()

	start := time.Now()
	polls := time.NewTicker(contentionPoll)
	defer polls.Stop()
	for r.waited+time.Since(start) < readerPatience || !r.pool.IsContended() {
		select {
		case err := <-writing:
			r.writing = nil
			r.waited += time.Since(start)
			return err
		case <-polls.C:
		}
	}
	return errSlowReader
}

// finish follows a run of the job. It reports whether the job must be run again.
func (r *httpResponse) finish() (runAgain bool, err error) {
	switch {
	case r.writing != nil:
		err := <-r.writing
		r.writing = nil
		return err == nil, err
	case r.failure != nil:
		return false, r.failure
	}
	r.started = true
	return false, r.writeNow(r.chunk)
}

// writeNow allows the client a limited time to take some bytes.
func (r *httpResponse) writeNow(data []byte) error {
	controller := http.NewResponseController(r.writer)
	_ = controller.SetWriteDeadline(time.Now().Add(transferTime))
	defer func() { _ = controller.SetWriteDeadline(time.Time{}) }()
	if _, err := r.writer.Write(data); err != nil {
		return err
	}
	return controller.Flush()
}
