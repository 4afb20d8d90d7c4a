package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// philox keeps each 32-bit word in a 64-bit element, where the full product fits, and so works on
// the even and the odd counters in separate registers.
func (set isa) philox() string {
	name := set.begin("philox", "func(dst, index, run, keys *uint32, n int, offset, stream, part uint32)")
	dst, index, run, keys, n := argument("dst"), argument("index"), argument("run"), argument("keys"), argument("n")
	SHLQ(U8(2), n)
	m0, m1, key0, key1, high := set.vec(8), set.vec(9), set.vec(10), set.vec(11), set.vec(12)
	for j, multiplier := range []U32{0xD2511F53, 0xCD9E8D57} {
		word := GP32()
		MOVL(multiplier, word)
		VMOVD(word, sized(8+j, 1))
		VPBROADCASTD(sized(8+j, 1), set.vec(8+j))
	}
	mix := func(product, key, word reg.Register) {
		VPSRLQ(U8(32), product, high)
		if set.size == 8 {
			VPTERNLOGD(U8(0x96), high, key, word) // three-way exclusive or
		} else {
			VPXOR(key, word, word)
			VPXOR(high, word, word)
		}
	}
	i := zeroed()
	while("counters", i, n, 8*set.size, func() {
		var even, odd [4]reg.Register
		for j := range 4 {
			even[j], odd[j] = set.vec(j), set.vec(4+j)
		}
		VBROADCASTSS(address("offset"), even[0])
		VPADDD(at(index, i, 0), even[0], even[0])
		VMOVUPD(at(run, i, 0), even[1])
		VBROADCASTSS(address("stream"), even[2])
		VBROADCASTSS(address("part"), even[3])
		for j := range 4 {
			VPSRLQ(U8(32), even[j], odd[j])
		}
		for round := range 7 {
			VPBROADCASTD(Mem{Base: keys, Disp: 8 * round}, key0)
			VPBROADCASTD(Mem{Base: keys, Disp: 8*round + 4}, key1)
			for _, c := range []*[4]reg.Register{&even, &odd} {
				VPMULUDQ(m0, c[0], c[0])
				VPMULUDQ(m1, c[2], c[2])
				mix(c[2], key0, c[1])
				mix(c[0], key1, c[3])
				*c = [4]reg.Register{c[1], c[2], c[3], c[0]}
			}
		}
		plane := GP64()
		MOVQ(dst, plane)
		for j := range 4 {
			// Interleave the low words: a0 a1 b0 b1, then a0 b0 a1 b1.
			VSHUFPS(U8(0x88), odd[j], even[j], high)
			VPSHUFD(U8(0xD8), high, high)
			VMOVUPD(high, at(plane, i, 0))
			ADDQ(n, plane)
		}
	})
	end()
	return name
}

func (set isa) uniform() string {
	name := set.begin("uniform", "func(dst *float64, words *uint32, n int, step float64)")
	dst, words, n, i := argument("dst"), argument("words"), argument("n"), zeroed()
	SHLQ(U8(2), n)
	word, one := sized(0, set.size/2), sized(2, set.size/2)
	set.broadcastArgument("step", 1)
	VPCMPEQD(one, one, one)
	VPSRLD(U8(31), one, one)
	while("words", i, n, 4*set.size, func() {
		VPOR(at(words, i, 0), one, word)
		VCVTDQ2PD(word, set.vec(0))
		VMULPD(set.vec(1), set.vec(0), set.vec(0))
		VMOVUPD(set.vec(0), Mem{Base: dst, Index: i, Scale: 2})
	})
	end()
	return name
}

// pair is the registers for one radius and one angle.
type pair struct {
	r, s, c, z, t, word reg.Register
	first               int
}

// boxMuller follows the portable function of that name, operation for operation. Its steps depend
// on each other, so it interleaves the two pairs that each counter gave.
func (set isa) boxMuller() string {
	name := set.begin("boxMuller", "func(dst *float64, words *uint32, constants *float32, n int, scale float64)")
	constants, n := argument("constants"), argument("n")
	SHLQ(U8(2), n)
	dst, words := planes("dst", n, 2), planes("words", n, 1)
	constant, one, scale := set.vec(12), set.vec(13), set.vec(14)
	set.broadcastArgument("scale", 14)
	VBROADCASTSS(Mem{Base: constants}, one)
	both := func(step func(p pair, k int)) {
		for k := range 2 {
			v := func(j int) reg.Register { return set.vec(6*k + j) }
			step(pair{v(0), v(1), v(2), v(3), v(4), v(5), 6 * k}, k)
		}
	}
	// with takes a step that uses the next constant.
	used := 0
	with := func(step func(p pair, c reg.Register)) {
		used++
		VBROADCASTSS(Mem{Base: constants, Disp: 4 * used}, constant)
		both(func(p pair, _ int) { step(p, constant) })
	}
	cubic := func(of func(pair) reg.Register) {
		with(func(p pair, c reg.Register) { VMULPS(c, p.z, of(p)) })
		for range 2 {
			with(func(p pair, c reg.Register) { VADDPS(c, of(p), of(p)); VMULPS(p.z, of(p), of(p)) })
		}
		with(func(p pair, c reg.Register) { VADDPS(c, of(p), of(p)) })
	}
	i := zeroed()
	// store widens r·t to float64.
	store := func(p pair, plane reg.Register) {
		VMULPS(p.r, p.t, p.t)
		upperHalf(p.first+4, p.first+3, set.size)
		for half, from := range []int{p.first + 4, p.first + 3} {
			VCVTPS2PD(sized(from, set.size/2), set.vec(from))
			VMULPD(scale, set.vec(from), set.vec(from))
			VMOVUPD(set.vec(from), Mem{Base: plane, Index: i, Scale: 2, Disp: 8 * half * set.size})
		}
	}
	while("pairs", i, n, 8*set.size, func() {
		both(func(p pair, k int) { VMOVUPD(at(words[2*k], i, 0), p.word); VPSRLD(U8(1), p.word, p.word) })
		with(func(p pair, c reg.Register) { VORPS(c, p.word, p.word); VCVTDQ2PS(p.word, p.word) })
		with(func(p pair, c reg.Register) { VMOVUPD(c, p.c); VPSUBD(c, p.word, p.word) })
		with(func(p pair, c reg.Register) {
			VANDPS(c, p.word, p.s)
			VPADDD(p.c, p.s, p.s)
			VADDPS(one, p.s, p.t)
			VSUBPS(one, p.s, p.s)
			VDIVPS(p.t, p.s, p.s)
			VPSRLD(U8(23), p.word, p.r)
			VCVTDQ2PS(p.r, p.r)
		})
		both(func(p pair, _ int) { VMULPS(p.s, p.s, p.z) })
		cubic(func(p pair) reg.Register { return p.t })
		with(func(p pair, c reg.Register) { VMULPS(p.s, p.t, p.t); VSUBPS(p.r, c, p.r) })
		with(func(p pair, c reg.Register) { VMULPS(c, p.r, p.r); VSUBPS(p.t, p.r, p.r); VSQRTPS(p.r, p.r) })

		both(func(p pair, k int) { VMOVUPD(at(words[2*k+1], i, 0), p.word) })
		with(func(p pair, c reg.Register) {
			VANDPS(c, p.word, p.t)
			VPADDD(p.word, p.word, p.word)
			VCVTDQ2PS(p.word, p.word)
		})
		with(func(p pair, c reg.Register) { VMULPS(c, p.word, p.word); VMULPS(p.word, p.word, p.z) })
		cubic(func(p pair) reg.Register { return p.s })
		cubic(func(p pair) reg.Register { return p.c })
		both(func(p pair, _ int) {
			for _, series := range []reg.Register{p.s, p.c} {
				VMULPS(p.z, series, series)
				VADDPS(one, series, series)
			}
			VMULPS(p.word, p.s, p.s)
			VXORPS(p.t, p.r, p.r)
		})
		both(func(p pair, k int) {
			VSUBPS(p.s, p.c, p.t)
			VADDPS(p.s, p.c, p.z)
			VMULPS(p.z, p.t, p.t)
			store(p, dst[2*k])
			VADDPS(p.s, p.s, p.t)
			VMULPS(p.c, p.t, p.t)
			store(p, dst[2*k+1])
		})
	})
	end()
	return name
}

// planes returns the addresses of the four quarters of an argument, each size·n bytes long.
func planes(name string, n reg.Register, size uint8) [4]reg.Register {
	addresses := [4]reg.Register{argument(name), GP64(), GP64(), GP64()}
	for k, address := range addresses[1:] {
		LEAQ(Mem{Base: addresses[k], Index: n, Scale: size}, address)
	}
	return addresses
}
