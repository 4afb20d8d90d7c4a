package lanes

const (
	philoxRounds       = 7 // the fewest with which it passes TestU01's BigCrush
	philoxM0, philoxM1 = 0xD2511F53, 0xCD9E8D57
	philoxW0, philoxW1 = 0x9E3779B9, 0xBB67AE85
)

// philoxKeys returns the pair of keys for each round.
func philoxKeys(seed uint64) (keys [2 * philoxRounds]uint32) {
	for round := range uint32(philoxRounds) {
		keys[2*round], keys[2*round+1] = uint32(seed)+round*philoxW0, uint32(seed>>32)+round*philoxW1
	}
	return keys
}

// philox maps a counter to four random words.
func philox(c0, c1, c2, c3 uint32, keys *[2 * philoxRounds]uint32) (_, _, _, _ uint32) {
	c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[0], keys[1])
	c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[2], keys[3])
	c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[4], keys[5])
	c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[6], keys[7])
	c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[8], keys[9])
	c0, c1, c2, c3 = philoxRound(c0, c1, c2, c3, keys[10], keys[11])
	return philoxRound(c0, c1, c2, c3, keys[12], keys[13])
}

func philoxRound(c0, c1, c2, c3, k0, k1 uint32) (_, _, _, _ uint32) {
	p0, p1 := uint64(c0)*philoxM0, uint64(c2)*philoxM1
	return uint32(p1>>32) ^ (c1 ^ k0), uint32(p1), uint32(p0>>32) ^ (c3 ^ k1), uint32(p0)
}
