package engines

import "testing"

func TestSegmentsAreJoinedWithZerosBetween(t *testing.T) {
	const header, otherSection = "\x00asm\x01\x00\x00\x00", "\x05\x03\x01\x00\x01"
	// "ab" is at address 2, and "c" at address 6.
	module := header + otherSection + "\x0b\x0e\x02" + "\x00\x41\x06\x0b\x01c" + "\x00\x41\x02\x0b\x02ab"
	want := header + otherSection + "\x0b\x0d\x01" + "\x00\x41\x00\x0b\x07\x00\x00ab\x00\x00c"
	if got := string(joinSegments([]byte(module))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
