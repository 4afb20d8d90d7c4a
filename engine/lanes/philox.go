package lanes

const (
	philoxRounds       = 7 // This is the fewest with which it passes TestU01's BigCrush
	philoxM0, philoxM1 = 0xD2511F53, 0xCD9E8D57
	philoxW0, philoxW1 = 0x9E3779B9, 0xBB67AE85
)

// philoxKeys returns the pair of keys for each round.
func philoxKeys(seed uint64) (keys [2 * philoxRounds]uint32) {
	for round := range uint32(philoxRounds) {
		keys[2*round] = uint32(seed) + round*philoxW0
		keys[2*round+1] = uint32(seed>>32) + round*philoxW1
	}
	return keys
}

func multiply(a, b uint32) (high, low uint32) {
	product := uint64(a) * uint64(b)
	return uint32(product >> 32), uint32(product)
}

func philoxRound(c0, c1, c2, c3, k0, k1 uint32) (_, _, _, _ uint32) {
	p0, p1 := uint64(c0)*philoxM0, uint64(c2)*philoxM1
	return uint32(p1>>32) ^ (c1 ^ k0), uint32(p1), uint32(p0>>32) ^ (c3 ^ k1), uint32(p0)
}

// counters is one group of Philox counters (row, run, source, part), part of the way through.
//
// Each of the first five products depends on the row or on the run, but not on both. So they are
// taken once for each row and each lane, which leaves nine of the fourteen for each counter.
// The assembly knows this layout.
type counters struct {
	byRow  [4][2 * quarter]uint32 // The second halves are padding, so that a whole register can be loaded.
	byLane [2][MaxWidth]uint32    // A narrow row is repeated, to fill a register.
	rowOf  [quarter]uint32        // This gives the row of each of the first counters.
	keys   [2 * philoxRounds]uint32
}

// setLanes takes the products that depend on the run. Successive groups share them.
func (c *counters) setLanes(runs []uint32, stream Stream) {
	high, _ := multiply(stream.Source, philoxM1)
	for lane, run := range runs {
		high, low := multiply(high^run^c.keys[0], philoxM0)
		c.byLane[0][lane] = high ^ c.keys[3]
		c.byLane[1][lane] = low ^ c.keys[5]
	}
}

// setRows takes the products that depend on the row.
func (c *counters) setRows(first uint32, stream Stream) {
	k1 := stream.Part ^ c.keys[1]
	k2 := stream.Source*philoxM1 ^ c.keys[2]
	for row := range uint32(quarter) {
		high, low1 := multiply(first+row, philoxM0)
		high, low2 := multiply(high^k1, philoxM1)
		high, low3 := multiply(high^k2, philoxM0)
		c.byRow[0][row] = low1
		c.byRow[1][row] = low2 ^ c.keys[4]
		c.byRow[2][row] = high
		c.byRow[3][row] = low3 ^ c.keys[7]
	}
}

// finish writes the four words of each counter to the four quarters of words.
func (c *counters) finish(words []uint32, width int) {
	n := quarter * width
	keys := c.keys
	for row := range quarter {
		w0 := words[row*width:][:width]
		w1 := words[n+row*width:][:len(w0)]
		w2 := words[2*n+row*width:][:len(w0)]
		w3 := words[3*n+row*width:][:len(w0)]
		lanes0, lanes1 := c.byLane[0][:len(w0)], c.byLane[1][:len(w0)]
		row0, row1, row2, row3 := c.byRow[0][row], c.byRow[1][row], c.byRow[2][row], c.byRow[3][row]
		for lane := range w0 {
			high, low := multiply(row0^lanes0[lane], philoxM1)
			c0, c1, c2, c3 := high^row1, low, row2^lanes1[lane], row3
			c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[6], 0) // setRows has mixed in the second key.
			c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[8], keys[9])
			c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[10], keys[11])
			w0[lane], w1[lane], w2[lane], w3[lane] = philoxRound(c0, c1, c2, c3, keys[12], keys[13])
		}
	}
}
