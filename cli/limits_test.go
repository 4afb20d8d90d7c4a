package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"adaptlab/dataset"
)

// defaultServer serves with every flag at its default, and returns a way to post to it.
func defaultServer(t *testing.T) func(path string, body []byte) (status int, answer []byte) {
	if testing.Short() {
		t.Skip("large experiments")
	}
	ctx, stop := context.WithCancel(context.Background())
	reader, writer := io.Pipe()
	ended := make(chan int)
	go func() {
		code := Main(ctx, []string{"--addr", "127.0.0.1:0"}, Streams{Out: writer, Err: io.Discard})
		_ = writer.Close()
		ended <- code
	}()
	t.Cleanup(func() { stop(); <-ended })
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(must(bufio.NewReader(reader).ReadString('\n')))
	go func() { _, _ = io.Copy(io.Discard, reader) }()
	return func(path string, body []byte) (int, []byte) {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, address+path, bytes.NewReader(body)))
		request.Header.Set("Adaptlab-Desk", strings.Repeat("d", 32))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		return response.StatusCode, must(io.ReadAll(response.Body))
	}
}

func TestTheDefaultBudgetTakesWhatACourseUses(t *testing.T) {
	post := defaultServer(t)
	const coloured, echo = `{"kind": "identify", "input": {"spread": 10}}`, `{"kind": "cancel", "signal": 0.0001, "interference": {"samples": {"recording": "speech"}}, "path": {"recording": "room"}}`
	for _, c := range []struct{ scenario, sizes, algorithms string }{
		{coloured, `"taps": 4096, "samples": 20000, "runs": 8`, "lms nlms"},
		{coloured, `"taps": 2048`, "sd lms nlms"},
		{echo, `"taps": 2048`, "nlms apa"},
		{coloured, `"taps": 256, "samples": 2000, "runs": 8`, "rls apa"},
		{coloured, `"taps": 32, "samples": 5000000, "runs": 1`, "lms nlms"},
		{coloured, `"taps": 11, "samples": 1000, "runs": 10000`, "sd lms nlms rls sign-error sign-data apa gngd"},
	} {
		filters := `{"algorithm": "` + strings.ReplaceAll(c.algorithms, " ", `"}, {"algorithm": "`) + `"}`
		experiment := fmt.Sprintf(`{"scenario": %s, %s, "filters": [%s]}`, c.scenario, c.sizes, filters)
		if status, answer := post("api/frame", []byte(`{"experiment": `+experiment+`}`)); status != http.StatusOK {
			t.Errorf("%s: %d %.300s", experiment, status, answer)
		}
	}
}

// largestWAV is noise in two channels of 16 bits, the second half of the first.
func largestWAV() []byte {
	const header = 44
	file := []byte("RIFF")
	for _, part := range []any{uint32(dataset.LargestFile - 8), []byte("WAVEfmt "), uint32(16), []uint16{1, 2}, []uint32{48000, 4 * 48000}, []uint16{4, 16}, []byte("data"), uint32(dataset.LargestFile - header)} {
		file = must(binary.Append(file, binary.LittleEndian, part))
	}
	for random := rand.New(rand.NewPCG(1, 2)); len(file) < dataset.LargestFile; {
		d := uint16(random.IntN(20000) - 10000)
		file = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(file, 2*d), d)
	}
	return file
}

func TestTheLargestUploadRunsFiveMillionSamples(t *testing.T) {
	post, file := defaultServer(t), largestWAV()
	if status, answer := post("api/recordings", append(file, 0)); status != http.StatusRequestEntityTooLarge || !bytes.Contains(answer, []byte("50 MB")) {
		t.Errorf("one byte more: %d %s", status, answer)
	}
	if status, answer := post("api/run", file[:32<<20+1]); status != http.StatusRequestEntityTooLarge || !bytes.Contains(answer, []byte("32 MB")) {
		t.Errorf("as another request: %d %s", status, answer)
	}
	var upload struct{ ID string }
	if status, answer := post("api/recordings", file); json.Unmarshal(answer, &upload) != nil || status != http.StatusOK {
		t.Fatalf("%d %s", status, answer)
	}
	var r result
	status, answer := post("api/run?summary=1", fmt.Appendf(nil, `{"scenario": {"kind": "recorded", "x": {"recording": %[1]q}, "d": {"recording": %[1]q, "column": 2}},
		"taps": 32, "samples": 5000000, "filters": [{"algorithm": "nlms"}, {"algorithm": "lms"}]}`, upload.ID))
	if json.Unmarshal(answer, &r) != nil || status != http.StatusOK {
		t.Fatalf("%d %s", status, answer)
	}
	if gap := r.Filters[0].MeanWeights[0] - 0.5; gap*gap > 1e-18 {
		t.Errorf("the weights are %v", r.Filters[0].MeanWeights)
	}
}

func TestTheCommandLineRefusesWhatWouldExhaustMemory(t *testing.T) {
	code, out, errors := command(t, `{"scenario": {"kind": "beamform"}, "samples": 20000000, "runs": 1, "filters": [{"algorithm": "lms"}, {"algorithm": "nlms"}, {"algorithm": "rls"}]}`, "run", "-")
	if code != 2 || out != "" || !strings.Contains(errors, "Ask for a summary") {
		t.Errorf("exit %d: %s", code, errors)
	}
}

func TestTheCommandLineRefusesAHugeFileUnread(t *testing.T) {
	sparse := file(t, "")
	if err := os.Truncate(sparse, largestFile+1); err != nil {
		t.Fatal(err)
	}
	if code, _, errors := command(t, "", "run", sparse); code != 2 || !strings.Contains(errors, "larger than 1024 MB") {
		t.Errorf("exit %d: %s", code, errors)
	}
}
