package engines

import (
	"encoding/binary"
	"slices"
)

// These are from WebAssembly's binary format, whose unsigned numbers are Go's varints.
const (
	headerBytes = 8
	dataSection = 11
	// A segment starts with these two bytes, for "in memory 0" and "at the constant address". Then come the address,
	// the end of that expression, the length and the content.
	segmentStart    = "\x00\x41"
	endOfExpression = 0x0b
)

// joinSegments returns a module with its data in one segment. Go's linker leaves out each run of zeros by starting
// another segment, and the addresses of those tens of thousands compress far worse than the zeros do.
func joinSegments(module []byte) []byte {
	joined := slices.Clone(module[:headerBytes])
	for rest := module[headerBytes:]; len(rest) > 0; {
		kind := rest[0]
		var section []byte
		section, rest = cutSized(rest[1:])
		if kind == dataSection {
			section = asOneSegment(section)
		}
		joined = appendSized(append(joined, kind), section)
	}
	return joined
}

// asOneSegment rewrites the content of a data section.
func asOneSegment(section []byte) []byte {
	count, rest := cutNumber(section)
	var memory []byte
	for range count {
		var address int
		var content []byte
		// The address is a signed number, but one that is not negative reads the same.
		address, rest = cutNumber(rest[len(segmentStart):])
		content, rest = cutSized(rest[1:])
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	const oneSegment, addressZero = 1, 0
	start := slices.Concat([]byte{oneSegment}, []byte(segmentStart), []byte{addressZero, endOfExpression})
	return appendSized(start, memory)
}

func cutNumber(data []byte) (number int, rest []byte) {
	value, length := binary.Uvarint(data)
	return int(value), data[length:]
}

// cutSized reads a length, and then that many bytes.
func cutSized(data []byte) (content, rest []byte) {
	length, rest := cutNumber(data)
	return rest[:length], rest[length:]
}

func appendSized(data, content []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(content))), content...)
}
