package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	mathrand "math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"adaptlab/server/uploads"
)

// student is a page that can bring recordings. It does what the lab's own page would.
type student struct {
	*client
	addr, secret string
	stopPongs    func()
}

func newStudent(addr string) (*student, error) {
	page, err := dial(addr)
	if err != nil {
		return nil, err
	}
	s := &student{client: page, addr: addr, secret: rand.Text() + rand.Text(), stopPongs: page.keepAlive()}
	return s, s.send(`{"type": "ping", "desk": %q}`, s.secret)
}

// leave closes the connection as a closing tab does, so that the server drops its recordings at once.
func (s *student) leave() {
	s.stopPongs()
	goodbye := websocket.FormatCloseMessage(websocket.CloseGoingAway, "")
	_ = s.conn.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second))
	s.close()
}

// post returns the last line of the answer.
func (s *student) post(path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, "http://"+s.addr+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set(uploads.Header, s.secret)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	content = bytes.TrimSpace(content)
	if response.StatusCode != http.StatusOK {
		var refused struct{ Sentence string }
		_ = json.Unmarshal(content, &refused) // Without a sentence, the status still says something.
		return nil, fmt.Errorf("%s: %s %s", path, response.Status, refused.Sentence)
	}
	return content[bytes.LastIndexByte(content, '\n')+1:], nil
}

// bring drops a sound on the page, has the lab choose settings for it, and moves the step size twice.
// If the recording gives way to another's job, it is uploaded again, as the page does.
func (s *student) bring(sound sound) (err error) {
	const mostUploads = 4
	file := sound.file()
	for range mostUploads {
		err = s.uploadAndFilter(sound, file)
		if err == nil || !strings.Contains(err.Error(), "is not here") {
			break
		}
	}
	return err
}

func (s *student) uploadAndFilter(sound sound, file []byte) error {
	var uploaded struct{ ID string }
	text, err := s.post("/api/recordings", file)
	if err := cmp.Or(err, json.Unmarshal(text, &uploaded)); err != nil {
		return err
	}
	if _, err := s.post("/api/preview", fmt.Appendf(nil, `{"files": [{"id": %q, "name": "sound.wav"}]}`, uploaded.ID)); err != nil {
		return err
	}
	signals := fmt.Sprintf(`"x": {"recording": %q}`, uploaded.ID)
	goal, view := "predict", `{"panels": ["waveforms", "taps", "learning"]}`
	if sound.channels == 2 {
		signals += fmt.Sprintf(`, "d": {"recording": %q, "column": 2}`, uploaded.ID)
		goal, view = "noise", `{"panels": ["waveforms", "spectra", "taps"]}`
	}
	experiment := func(taps int, mu float64) string {
		const format = `{"scenario": {"kind": "recorded", %s%s}, "taps": %d, "filters": [{"algorithm": "nlms", "mu": %v}]}`
		return fmt.Sprintf(format, signals, sound.settings, taps, mu)
	}
	if sound.tuned {
		if _, err := s.post("/api/tune", fmt.Appendf(nil, `{"goal": %q, "experiment": %s}`, goal, experiment(1, 1))); err != nil {
			return err
		}
	}
	for _, mu := range []float64{0.5, 0.1} {
		if _, err := s.timeFrames(experiment(sound.taps, mu), view, 1); err != nil {
			return err
		}
	}
	return nil
}

// sound is a WAV file that a student brings, and how they filter it.
type sound struct {
	seconds, rate, channels int
	// isFloat makes samples of 32 bits, as the page's microphone does. Others are 16-bit integers.
	isFloat bool

	taps int
	// settings are more fields of the scenario, each after a comma.
	settings string
	tuned    bool
}

// file returns coloured noise that nobody else has. A second channel is an echo of the first.
func (s sound) file() []byte {
	const integerFormat, floatFormat = 1, 3
	format, sampleBytes := integerFormat, 2
	if s.isFloat {
		format, sampleBytes = floatFormat, 4
	}
	frames, frameBytes := s.seconds*s.rate, s.channels*sampleBytes
	order := binary.LittleEndian
	file := make([]byte, 0, 44+frames*frameBytes)
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + frames*frameBytes), []byte("WAVEfmt "), uint32(16), uint16(format), uint16(s.channels),
		uint32(s.rate), uint32(s.rate * frameBytes), uint16(frameBytes), uint16(8 * sampleBytes),
		[]byte("data"), uint32(frames * frameBytes),
	} {
		file, _ = binary.Append(file, order, field) // Each field has a fixed size.
	}
	x := 0.0
	for range frames {
		echo := 0.5*x + 0.01*(mathrand.Float64()-0.5)
		x = 0.8*x + 0.2*(mathrand.Float64()-0.5)
		for _, value := range []float64{x, echo}[:s.channels] {
			if s.isFloat {
				file = order.AppendUint32(file, math.Float32bits(float32(value)))
			} else {
				file = order.AppendUint16(file, uint16(int16(32767*value)))
			}
		}
	}
	return file
}
