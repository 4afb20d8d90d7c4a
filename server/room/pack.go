package room

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"adaptlab/engine/view"
)

// A packed message is four zero bytes, with which no other message starts, and then a DEFLATE stream.
// That holds an ordinary message whose JSON is a Relay, and whose floats are in runs: a count as a
// varint, a quantum as a float, and the values. With a quantum of 0 they are plain floats. Otherwise
// each is a varint: 0 if a plain float follows, or else 1 + the zigzag code of its change in quanta.

const (
	// A draft has this many levels along an axis, which is more than a phone or a laptop has pixels for it.
	levels = 1024
	// Values further out than this many quanta are sent as they are.
	mostQuanta = 1 << 24
)

// run is one array of a message's floats.
type run struct {
	length  int
	quantum float32
}

// A deflater takes most of a megabyte, and a room packs up to twenty messages a second.
var deflaters = sync.Pool{New: func() any {
	deflater, _ := flate.NewWriter(nil, flate.DefaultCompression) // fails only for an unknown level
	return deflater
}}

func pack(p parcel, rough bool) ([]byte, error) {
	var floats []byte
	var err error
	if p.Type = "relay"; p.message != nil {
		floats, err = view.Decode(p.message, &p.Message)
	}
	runs := map[int]run{0: {length: len(floats) / 4}}
	if rough && len(floats) > 0 {
		runs, err = roughRuns(p.Relay)
	}
	header, encodeErr := view.Encode(p.Relay)
	var numbers []byte
	for _, offset := range slices.Sorted(maps.Keys(runs)) {
		numbers = runs[offset].appendTo(numbers, floats[4*offset:])
	}
	packed := bytes.NewBuffer(make([]byte, 4))
	deflater := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(packed)
	// The flush gives text and numbers a code each. Close reports any failure.
	_, _ = deflater.Write(header)
	_ = deflater.Flush()
	_, _ = deflater.Write(numbers)
	err = errors.Join(err, encodeErr, deflater.Close())
	return packed.Bytes(), err
}

// Inflate returns a packed message's content, whose JSON view.Decode reads. Any other message is returned as it is.
func Inflate(message []byte) ([]byte, error) {
	if stream, packed := bytes.CutPrefix(message, make([]byte, 4)); packed {
		return io.ReadAll(flate.NewReader(bytes.NewReader(stream)))
	}
	return message, nil
}

// roughRuns gives each array, by its offset, the coarsest quantum that no mark of it would show.
func roughRuns(r Relay) (map[int]run, error) {
	var picture struct{ Plots []view.Plot }
	shown, err := view.Parse(r.View)
	if err := errors.Join(err, json.Unmarshal(r.Message, &picture)); err != nil {
		return nil, err
	}
	runs := map[int]run{}
	for _, plot := range picture.Plots {
		for _, chart := range plot.Charts {
			var zoom view.Range
			if i := slices.IndexFunc(shown.Ranges, func(r view.Range) bool { return r.Chart == chart.Key }); i >= 0 {
				zoom = shown.Ranges[i]
			}
			across, up := quantumOf(chart.X, zoom.X), quantumOf(chart.Y, zoom.Y)
			for _, mark := range chart.Marks {
				quanta := [4]float32{across, up, quantumOf(chart.Z, nil), 1}
				if mark.Kind == view.Band {
					quanta[2] = up
				}
				for i := 0; i < len(mark.Data); i += 2 {
					offset, next := mark.Data[i], run{mark.Data[i+1], quanta[i/2]}
					if known, shared := runs[offset]; next.length > 0 && (!shared || next.quantum < known.quantum) {
						runs[offset] = next
					}
				}
			}
		}
	}
	return runs, nil
}

// quantumOf is a power of two, so that whole numbers and zero stay as they are wherever it is at most 1.
func quantumOf(axis *view.Axis, zoom []float64) float32 {
	if axis == nil || axis.Log {
		return 0
	}
	span := math.Abs(axis.Max - axis.Min)
	if len(zoom) == 2 {
		span = min(span, math.Abs(zoom[1]-zoom[0]))
	}
	return float32(math.Exp2(min(60, math.Round(math.Log2(span/levels)))))
}

func (r run) appendTo(dst, floats []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(binary.AppendUvarint(dst, uint64(r.length)), math.Float32bits(r.quantum))
	if r.quantum == 0 {
		return append(dst, floats[:4*r.length]...)
	}
	var last int64
	for plain := range slices.Chunk(floats[:4*r.length], 4) {
		quanta := math.Round(float64(math.Float32frombits(binary.LittleEndian.Uint32(plain))) / float64(r.quantum))
		if !(math.Abs(quanta) < mostQuanta) {
			dst = append(append(dst, 0), plain...)
			continue
		}
		change := int64(quanta) - last
		dst, last = binary.AppendUvarint(dst, 1+uint64(change<<1^change>>63)), int64(quanta)
	}
	return dst
}
