package dataset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	wav "github.com/tphakala/go-wav"
	"github.com/tphakala/go-wav/pcm"
)

// bitsOffset is where the chunk of the format gives the bits of a sample.
const bitsOffset = 14

var (
	errNoSound = errors.New("this WAV file has no samples")
	chunkName  = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9 ]{3}$`)
)

func isBigEndianWAV(file []byte) bool { return bytes.HasPrefix(file, []byte("RIFX")) }

func isWAV(file []byte) bool { return wav.Sniff(file) || isBigEndianWAV(file) }

// withoutPackageNames removes the decoder's own name from its messages, since it means nothing to a user.
var withoutPackageNames = strings.NewReplacer("go-wav/internal/riff: ", "", "go-wav/pcm: ", "", "go-wav: ", "")

func readWAV(file []byte) (*Recording, error) {
	const advice = "Save it as an ordinary WAV file of 8, 16, 24 or 32 bits, or of floats"
	if isBigEndianWAV(file) {
		return nil, errors.New("big-endian WAV (RIFX) is not supported. " + advice)
	}
	format, samples := findChunks(file)
	if samples.isEmpty() {
		return nil, errNoSound
	}
	isPadded := format.has24BitsIn32()
	if isPadded {
		// The decoder goes by the bits alone, so it is told of all 32.
		file = slices.Clone(file)
		file[format.start+bitsOffset] = 32
	}
	data, info, err := pcm.DecodeInterleavedBytes(file)
	if err != nil {
		return nil, fmt.Errorf("this WAV file cannot be read (%s). %s", withoutPackageNames.Replace(err.Error()), advice)
	}
	sampleBytes := info.BitDepth / 8
	length := len(data) / (sampleBytes * info.Channels)
	switch {
	case length == 0:
		return nil, errNoSound
	case length > MaxSamples || info.Channels > MaxColumns:
		const message = "this WAV file has %d channels of %d samples; at most %d of %d are allowed"
		return nil, fmt.Errorf(message, info.Channels, length, MaxColumns, MaxSamples)
	}
	encoding := strings.Replace(info.SourceFormat.String(), "pcm", "PCM", 1)
	r := &Recording{
		Format:  fmt.Sprintf("%d-bit %s WAV", info.SourceBitDepth, encoding),
		Rate:    float64(info.SampleRate),
		isSound: true,
	}
	// A program that writes to a pipe cannot know the length, and announces about the largest that there is.
	const placeholderSize = 0x7fff0000
	isStreamed := samples.size >= placeholderSize && samples.size < math.MaxUint32
	if uint64(length) < info.TotalFrames && !isStreamed {
		r.note("The file ends early: it has %d of the %d samples that its header announces.", length, info.TotalFrames)
	}
	decode := sampleDecoder(info)
	if isPadded {
		r.Format = "24-bit PCM WAV, in slots of 32 bits"
		if fillsLowBytes(data) {
			info.BitDepth = 24
			decode = sampleDecoder(info)
		}
	}
	for channel := range info.Channels {
		c := newSignal(length, length)
		for n := range length {
			c.Values.Re[n] = decode(data[(n*info.Channels+channel)*sampleBytes:])
		}
		if info.Format == wav.SampleFormatFloat {
			c.checkRange(fmt.Sprint("channel ", channel+1))
		}
		r.Columns = append(r.Columns, c)
	}
	return r, nil
}

// wavMemory allows 8 bytes for each sample, and two for each byte of a file that is copied or expanded first.
func wavMemory(file []byte) int {
	format, _ := findChunks(file)
	sampleBytes := 1
	if len(format.body) >= bitsOffset+2 {
		sampleBytes = max(1, int(binary.LittleEndian.Uint16(format.body[bitsOffset:]))/8)
	}
	size := 8 * len(file) / min(8, sampleBytes)
	if sampleBytes == 1 || format.has24BitsIn32() {
		size += 2 * len(file)
	}
	return size
}

// chunk is a part of a WAV file. Its body runs from start, in the file, to the end of the file, whatever size it announces.
type chunk struct {
	start int
	size  uint32
	body  []byte
}

// findChunks returns the chunks of the format and the samples, for what the decoder does not tell.
func findChunks(file []byte) (format, samples chunk) {
	const fileHeader, chunkHeader = 12, 8
	for at := fileHeader; at+chunkHeader <= len(file); {
		c := chunk{start: at + chunkHeader, size: binary.LittleEndian.Uint32(file[at+4:]), body: file[at+chunkHeader:]}
		switch string(file[at : at+4]) {
		case "fmt ":
			format = c
		case "data":
			return format, c
		}
		at = c.start + int(c.size) + int(c.size%2)
	}
	return format, chunk{}
}

// isEmpty reports a size of 0 that is followed by another chunk. If samples follow, the size was just never filled in.
func (c chunk) isEmpty() bool {
	return c.size == 0 && len(c.body) >= 8 && chunkName.Match(c.body[:4]) && int(binary.LittleEndian.Uint32(c.body[4:])) <= len(c.body)-8
}

func (c chunk) has24BitsIn32() bool {
	const channelsOffset, frameBytesOffset = 2, 12
	field := func(offset int) int { return int(binary.LittleEndian.Uint16(c.body[offset:])) }
	return len(c.body) >= bitsOffset+2 && field(bitsOffset) == 24 && field(frameBytesOffset) == 4*field(channelsOffset)
}

// fillsLowBytes reports 24-bit samples in the low bytes of their slots. The standard wants the high ones, but not all programs obey.
func fillsLowBytes(data []byte) bool {
	usesLowest := false
	for slot := range slices.Chunk(data[:len(data)/4*4], 4) {
		extendsSign := slot[3] == 0xff && slot[2] >= 0x80
		if slot[3] != 0 && !extendsSign {
			return false
		}
		usesLowest = usesLowest || slot[0] != 0
	}
	return usesLowest
}

// sampleDecoder returns a function that reads one sample. It scales integers to ±1.
func sampleDecoder(info wav.StreamInfo) func([]byte) float64 {
	order := binary.LittleEndian
	isFloat := info.Format == wav.SampleFormatFloat
	switch {
	case isFloat && info.BitDepth == 64:
		return func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
	case isFloat:
		return func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	case info.BitDepth == 8:
		return func(b []byte) float64 { return (float64(b[0]) - 128) / 128 }
	case info.BitDepth == 16:
		return func(b []byte) float64 { return float64(int16(order.Uint16(b))) / (1 << 15) }
	case info.BitDepth == 24:
		return func(b []byte) float64 { return float64(int32(int8(b[2]))<<16|int32(order.Uint16(b))) / (1 << 23) }
	}
	return func(b []byte) float64 { return float64(int32(order.Uint32(b))) / (1 << 31) }
}

// WriteWAV writes channels of equal length as 32-bit floats.
func WriteWAV(w io.Writer, rate int, channels ...[]float64) error {
	return WriteWAVWithNote(w, rate, "", channels)
}

// WriteWAVWithNote is WriteWAV with a description in the file, of up to 256 ASCII characters. It may be "".
func WriteWAVWithNote(w io.Writer, rate int, note string, channels [][]float64) error {
	samples := make([]byte, 0, 4*len(channels)*len(channels[0]))
	for n := range channels[0] {
		for _, channel := range channels {
			samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(channel[n])))
		}
	}
	config := pcm.Config{SampleRate: rate, BitDepth: 32, Channels: len(channels), Format: wav.SampleFormatFloat}
	if note != "" {
		config.Bext = &pcm.Bext{Description: note}
	}
	return pcm.EncodeInterleaved(w, config, samples)
}
