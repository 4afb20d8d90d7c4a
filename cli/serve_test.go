package cli

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"adaptlab/dataset"
)

func TestServeRefusesABadFlag(t *testing.T) {
	for flags, want := range map[string]string{
		"--max-work NaN":                     "--max-work is NaN",
		"--max-memory 64 --server-memory 32": "--server-memory is 32, but must be at least 64",
		"--memory 50":                        "--memory is 50, but must be at least 192",
		"--memory NaN":                       "--memory is NaN",
		"--room-idle 10ms":                   "--room-idle is 10ms, but must be at least 1s",
		"--public-url lab.example.edu":       "--public-url",
	} {
		args := append([]string{"--addr", "127.0.0.1:0"}, strings.Fields(flags)...)
		if code, _, stderr := command(t, "", args...); code != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d: %s", flags, code, stderr)
		}
	}
}

func TestATakenPortSaysWhatToDo(t *testing.T) {
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	addr := listener.Addr().String()
	t.Setenv("ADAPTLAB_ADDR", addr)
	if code, _, stderr := command(t, ""); code != 1 || !strings.Contains(stderr, addr) || !strings.Contains(stderr, "--addr") {
		t.Errorf("exit %d: %s", code, stderr)
	}
}

func TestAServerWithDefaultFlags(t *testing.T) {
	t.Parallel()
	lab := serveWithDefaults(t)
	if code, _, stderr := command(t, "", "health", "--addr", lab.addr); code != 0 {
		t.Errorf("health: exit %d: %s", code, stderr)
	}
	if testing.Short() {
		t.Skip("the rest runs large experiments")
	}
	t.Run("runs what a course uses", lab.runsWhatACourseUses)
	t.Run("runs five million samples of the largest upload", lab.runsTheLargestUpload)
}

type defaultServer struct{ addr string }

// serveWithDefaults runs adaptlab serve until the test ends.
func serveWithDefaults(t *testing.T) defaultServer {
	stdout, stdoutWriter := io.Pipe()
	ended := make(chan int)
	go func() {
		code := Main(t.Context(), []string{"--addr", "127.0.0.1:0"}, Streams{Out: stdoutWriter, Err: io.Discard})
		_ = stdoutWriter.Close()
		ended <- code
	}()
	t.Cleanup(func() {
		if code := <-ended; code != 0 {
			t.Errorf("the server exited with %d", code)
		}
	})
	announcement := must(bufio.NewReader(stdout).ReadString('\n'))
	return defaultServer{addr: regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(announcement)}
}

// post returns the answer to a request, which must have this status.
func (s defaultServer) post(t *testing.T, wantStatus int, path string, body []byte) []byte {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+s.addr+path, bytes.NewReader(body)))
	request.Header.Set("Adaptlab-Desk", strings.Repeat("d", 32))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer := must(io.ReadAll(response.Body))
	if response.StatusCode != wantStatus {
		t.Fatalf("%s with %.300q: got %d %.300s, want %d", path, body, response.StatusCode, answer, wantStatus)
	}
	return answer
}

func (s defaultServer) runsWhatACourseUses(t *testing.T) {
	t.Parallel()
	const (
		coloured = `{"kind": "identify", "input": {"spread": 10}}`
		echo     = `{"kind": "cancel", "signal": 0.0001, "interference": {"samples": {"recording": "speech"}}, "path": {"recording": "room"}}`
	)
	for _, c := range []struct{ scenario, sizes, algorithms string }{
		{coloured, `"taps": 4096, "samples": 20000, "runs": 8`, "lms nlms"},
		{coloured, `"taps": 2048`, "sd lms nlms"},
		{echo, `"taps": 2048`, "nlms apa"},
		{coloured, `"taps": 256, "samples": 2000, "runs": 8`, "rls apa"},
		{coloured, `"taps": 32, "samples": 5000000, "runs": 1`, "lms nlms"},
		{coloured, `"taps": 11, "samples": 1000, "runs": 10000`, "sd lms nlms rls sign-error sign-data apa gngd"},
	} {
		var filters []string
		for algorithm := range strings.FieldsSeq(c.algorithms) {
			filters = append(filters, fmt.Sprintf(`{"algorithm": %q}`, algorithm))
		}
		request := fmt.Appendf(nil, `{"experiment": {"scenario": %s, %s, "filters": [%s]}}`, c.scenario, c.sizes, strings.Join(filters, ", "))
		s.post(t, http.StatusOK, "/api/frame", request)
	}
}

func (s defaultServer) runsTheLargestUpload(t *testing.T) {
	t.Parallel()
	wav := largestWAV()
	if answer := s.post(t, http.StatusRequestEntityTooLarge, "/api/recordings", append(wav, 0)); !bytes.Contains(answer, []byte("50 MB")) {
		t.Errorf("one byte more: %s", answer)
	}
	var upload struct{ ID string }
	if err := json.Unmarshal(s.post(t, http.StatusOK, "/api/recordings", wav), &upload); err != nil {
		t.Fatal(err)
	}
	experiment := fmt.Appendf(nil, `{"scenario": {"kind": "recorded", "x": {"recording": %[1]q}, "d": {"recording": %[1]q, "column": 2}},
		"taps": 32, "samples": 5000000, "filters": [{"algorithm": "nlms"}, {"algorithm": "lms"}]}`, upload.ID)
	var r result
	if err := json.Unmarshal(s.post(t, http.StatusOK, "/api/run?summary=1", experiment), &r); err != nil {
		t.Fatal(err)
	}
	if weights := r.Filters[0].MeanWeights; math.Abs(weights[0]-0.5) > 1e-9 {
		t.Errorf("the weights are %v, but d is half of x", weights)
	}
}

// largestWAV is noise in two channels of 16 bits. The second channel is half of the first.
func largestWAV() []byte {
	const (
		headerBytes   = 44
		rate          = 48000
		bytesPerFrame = 4
	)
	wav := make([]byte, 0, dataset.LargestFile+1)
	for _, part := range []any{
		[]byte("RIFF"), uint32(dataset.LargestFile - 8), []byte("WAVE"),
		[]byte("fmt "), uint32(16),
		uint16(1), uint16(2), // PCM, in two channels.
		uint32(rate), uint32(rate * bytesPerFrame), uint16(bytesPerFrame), uint16(16),
		[]byte("data"), uint32(dataset.LargestFile - headerBytes),
	} {
		wav = must(binary.Append(wav, binary.LittleEndian, part))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for len(wav) < dataset.LargestFile {
		d := uint16(random.IntN(20000) - 10000)
		wav = binary.LittleEndian.AppendUint16(wav, 2*d)
		wav = binary.LittleEndian.AppendUint16(wav, d)
	}
	return wav
}
