package chart

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
)

// A message is a 32-bit length, that many bytes of JSON padded to a multiple of four, and then
// 32-bit floats, all little-endian. Each mark's Data points into the floats.

const (
	wordBytes = 4
	// usualArrays is enough for most frames, which spares their table from growing.
	usualArrays = 100
	// largestDrawn keeps a diverging value finite in single precision, so that its direction survives.
	largestDrawn = 1e30
)

// Encode returns a message. The plots are those that the header holds, if any. It sets their marks' Data.
func Encode(header any, plots ...Plot) ([]byte, error) {
	floats := floatTable{offsets: make(map[arrayID]int, usualArrays), arrays: make([][]float64, 0, usualArrays)}
	for _, plot := range plots {
		for _, c := range plot.Charts {
			for i := range c.Marks {
				floats.addMark(&c.Marks[i])
			}
		}
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	for len(text)%wordBytes != 0 {
		text = append(text, ' ')
	}
	message := make([]byte, 0, wordBytes+len(text)+wordBytes*floats.count)
	message = binary.LittleEndian.AppendUint32(message, uint32(len(text)))
	message = append(message, text...)
	return floats.appendTo(message), nil
}

// Decode reads the JSON of a message into header, and returns the floats that follow it.
func Decode(message []byte, header any) (floats []byte, err error) {
	if len(message) < wordBytes {
		return nil, io.ErrUnexpectedEOF
	}
	length := binary.LittleEndian.Uint32(message)
	body := message[wordBytes:]
	if uint64(len(body)) < uint64(length) {
		return nil, io.ErrUnexpectedEOF
	}
	return body[length:], json.Unmarshal(body[:length], header)
}

// floatTable collects the arrays of a message. Marks often share an array, such as the instants,
// and it is then sent once.
type floatTable struct {
	arrays  [][]float64
	offsets map[arrayID]int
	count   int
}

// arrayID is equal for two slices of the same memory.
type arrayID struct {
	first  *float64
	length int
}

func (t *floatTable) addMark(m *Mark) {
	arrays := [][]float64{m.X, m.Y, m.Z, m.N}
	for len(arrays) > 0 && len(arrays[len(arrays)-1]) == 0 {
		arrays = arrays[:len(arrays)-1]
	}
	m.Data = make([]int, 0, 2*len(arrays))
	for _, values := range arrays {
		m.Data = append(m.Data, t.add(values), len(values))
	}
}

// add returns the offset of the values.
func (t *floatTable) add(values []float64) int {
	if len(values) == 0 {
		return 0
	}
	id := arrayID{first: &values[0], length: len(values)}
	if _, known := t.offsets[id]; !known {
		t.offsets[id] = t.count
		t.arrays = append(t.arrays, values)
		t.count += len(values)
	}
	return t.offsets[id]
}

func (t *floatTable) appendTo(message []byte) []byte {
	for _, values := range t.arrays {
		for _, v := range values {
			if math.Abs(v) > largestDrawn {
				v = math.Copysign(largestDrawn, v)
			}
			message = binary.LittleEndian.AppendUint32(message, math.Float32bits(float32(v)))
		}
	}
	return message
}
