package dataset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	wav "github.com/tphakala/go-wav"
	"github.com/tphakala/go-wav/pcm"

	"adaptlab/engine/param"
)

func isBigEndianWAV(file []byte) bool { return bytes.HasPrefix(file, []byte("RIFX")) }

func isWAV(file []byte) bool { return wav.Sniff(file) || isBigEndianWAV(file) }

func readWAV(file []byte) (*Recording, error) {
	const advice = "Save it as an ordinary WAV file of 8, 16, 24 or 32 bits, or of floats"
	if isBigEndianWAV(file) {
		return nil, errors.New("big-endian WAV (RIFX) is not supported. " + advice)
	}
	samples, info, err := pcm.DecodeInterleavedBytes(file)
	if err != nil {
		cause := strings.NewReplacer("go-wav/internal/riff: ", "", "go-wav/pcm: ", "", "go-wav: ", "").Replace(err.Error())
		return nil, fmt.Errorf("this WAV file cannot be read (%s). %s", cause, advice)
	}
	width := info.BitDepth / 8
	frames := len(samples) / (width * info.Channels)
	switch {
	case frames == 0:
		return nil, errors.New("this WAV file has no samples")
	case frames > MostSamples || info.Channels > MostColumns:
		return nil, fmt.Errorf("this WAV file has %d channels of %d samples; at most %d of %d are allowed", info.Channels, frames, MostColumns, MostSamples)
	}
	r := &Recording{Format: fmt.Sprintf("%d-bit %s WAV", info.SourceBitDepth, strings.Replace(info.SourceFormat.String(), "pcm", "PCM", 1)), Rate: float64(info.SampleRate), sound: true}
	if uint64(frames) < info.TotalFrames {
		r.Notes = append(r.Notes, fmt.Sprintf("The file ends early: it has %d of the %d samples that its header announces.", frames, info.TotalFrames))
	}
	decode := sampleDecoder(info)
	for channel := range info.Channels {
		c := Column{Signal: true, Values: param.List{Re: make([]float64, frames)}}
		for n := range frames {
			v := decode(samples[(n*info.Channels+channel)*width:])
			if c.Values.Re[n] = v; !(math.Abs(v) <= param.Largest) && c.Fault == nil {
				c.FaultAt, c.Fault = n, fmt.Errorf("sample %d of channel %d is %v, which is not a number that can be filtered", n, channel+1, v)
			}
		}
		r.Columns = append(r.Columns, c)
	}
	return r, nil
}

// sampleDecoder scales integers to ±1.
func sampleDecoder(info wav.StreamInfo) func([]byte) float64 {
	order := binary.LittleEndian
	switch isFloat := info.Format == wav.SampleFormatFloat; {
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
	samples := make([]byte, 0, 4*len(channels)*len(channels[0]))
	for n := range channels[0] {
		for _, channel := range channels {
			samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(channel[n])))
		}
	}
	return pcm.EncodeInterleaved(w, pcm.Config{SampleRate: rate, BitDepth: 32, Channels: len(channels), Format: wav.SampleFormatFloat}, samples)
}
