package dataset

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// wavFile writes the plain 44-byte header by hand. A negative depth means floats.
func wavFile(channels, bits, rate int, samples []byte) []byte {
	format := uint16(1)
	if bits < 0 {
		format, bits = 3, -bits
	}
	var file bytes.Buffer
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + len(samples)), []byte("WAVEfmt "), uint32(16), format, uint16(channels), uint32(rate), uint32(rate * channels * bits / 8),
		uint16(channels * bits / 8), uint16(bits), []byte("data"), uint32(len(samples)), samples,
	} {
		_ = binary.Write(&file, binary.LittleEndian, field)
	}
	return file.Bytes()
}

func TestEveryDepthIsScaledToOne(t *testing.T) {
	for bits, samples := range map[int][]byte{
		8: {0, 192}, 16: {0, 0x80, 0, 0x40}, 24: {0, 0, 0x80, 0, 0, 0x40}, 32: {0, 0, 0, 0x80, 0, 0, 0, 0x40},
		-32: {0, 0, 0x80, 0xbf, 0, 0, 0, 0x3f}, -64: {0, 0, 0, 0, 0, 0, 0xf0, 0xbf, 0, 0, 0, 0, 0, 0, 0xe0, 0x3f},
	} {
		if s, err := readPair("", string(wavFile(2, bits, 8000, samples))); err != nil || s.x.Re[0] != -1 || s.d.Re[0] != 0.5 || s.rate != 8000 {
			t.Errorf("%d bits: %+v, %v", bits, s, err)
		}
	}
}

func TestSoundsThatDoNotFit(t *testing.T) {
	mono := func(rate, frames int) string { return string(wavFile(1, 16, rate, make([]byte, 2*frames))) }
	for want, files := range map[string][]string{
		"file1 is at 8000 Hz and file2 at 16000 Hz": {mono(8000, 4), mono(16000, 4)},
		"file1 has 4 samples and file2 has 5":       {mono(8000, 4), mono(8000, 5)},
		"no samples":                                {mono(8000, 0)},
		"cannot be read":                            {mono(8000, 4)[:30]},
		"sample 0 of channel 1 is NaN":              {string(wavFile(1, -32, 8000, []byte{0, 0, 0xc0, 0x7f}))},
	} {
		if _, err := readPair("", files...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if s := must(readPair("", mono(8000, 10)[:44+8])); s.x.Len() != 4 || !strings.Contains(s.notes, "4 of the 10 samples") {
		t.Errorf("%+v", s)
	}
}

func TestWrittenSoundReadsBack(t *testing.T) {
	var file bytes.Buffer
	x, d := []float64{0.25, -3}, []float64{1, 0.125}
	if err := WriteWAV(&file, 360, x, d); err != nil {
		t.Fatal(err)
	}
	if s := must(readPair("", file.String())); !slices.Equal(s.x.Re, x) || !slices.Equal(s.d.Re, d) || s.rate != 360 {
		t.Errorf("%+v", s)
	}
}

func outside(t *testing.T, name string) []byte {
	t.Helper()
	folder := os.Getenv("ADAPTLAB_OUTSIDE_FILES")
	if folder == "" {
		t.Skip("ADAPTLAB_OUTSIDE_FILES is not set")
	}
	return must(os.ReadFile(filepath.Join(folder, name)))
}

// The expected values are SciPy's.
func TestPublishedSoundsMatchOrAreRefusedByName(t *testing.T) {
	var expected struct {
		Files map[string]struct {
			Rate, Peak       float64
			Channels, Frames int
			First            [][]float64 `json:"first_5_frames"`
		}
	}
	if err := json.Unmarshal(outside(t, "wav-expected.json"), &expected); err != nil || len(expected.Files) < 18 {
		t.Fatal(len(expected.Files), err)
	}
	exotic := regexp.MustCompile(`-be[-.]|-(5|12|20|36|45|53|64)bit(\.|-extra)`)
	for name, want := range expected.Files {
		r, err := Read(outside(t, name), "")
		switch {
		case err != nil:
			format := "big-endian"
			if match := exotic.FindStringSubmatch(name); match == nil {
				t.Errorf("%s is refused: %v", name, err)
			} else if match[1] != "" {
				format = "bit depth " + match[1]
			}
			if t.Logf("%s: %v", name, err); !strings.Contains(err.Error(), format) {
				t.Errorf("%s is refused without naming %s", name, format)
			}
		case want.Frames == 0: // SciPy does not read μ-law
			if !strings.Contains(r.Format, "mu-law") {
				t.Errorf("%s: %s", name, r.Format)
			}
		default:
			peak := 0.0
			for channel, c := range r.Columns {
				peak = max(peak, slices.Max(c.Values.Re), -slices.Min(c.Values.Re))
				for n, frame := range want.First {
					if c.Values.Re[n] != frame[channel] {
						t.Errorf("%s: sample %d of channel %d is %v, want %v", name, n, channel, c.Values.Re[n], frame[channel])
					}
				}
			}
			if r.Rate != want.Rate || len(r.Columns) != want.Channels || r.Len() != want.Frames || math.Abs(peak-want.Peak) > 1e-15 {
				t.Errorf("%s: rate %v, %d × %d, peak %v", name, r.Rate, len(r.Columns), r.Len(), peak)
			}
		}
	}
}

func TestTheYearIsNotTheSunspots(t *testing.T) {
	if s := must(readPair("", string(outside(t, "sunspots/sunspots.csv")))); s.x.Len() != 309 || s.x.Re[0] != 5 || s.x.Re[1] != 11 || !s.d.IsZero() {
		t.Errorf("%v", s.x.Re[:3])
	}
}
