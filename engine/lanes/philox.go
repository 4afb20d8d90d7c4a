package lanes

const (
	philoxRounds       = 10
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
	for k := 0; k < len(keys)-1; k += 2 {
		p0, p1 := uint64(c0)*philoxM0, uint64(c2)*philoxM1
		c0, c1, c2, c3 = uint32(p1>>32)^c1^keys[k], uint32(p1), uint32(p0>>32)^c3^keys[k+1], uint32(p0)
	}
	return c0, c1, c2, c3
}
