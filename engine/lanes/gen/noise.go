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
		for round := range 10 {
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

// boxMuller follows the portable function of that name, operation for operation.
func (set isa) boxMuller() string {
	name := set.begin("boxMuller", "func(cos, sin *float64, radius, angle *uint32, constants *float32, n int, scale float64)")
	cos, sin, radius, angle := argument("cos"), argument("sin"), argument("radius"), argument("angle")
	constants, n := argument("constants"), argument("n")
	SHLQ(U8(2), n)
	r, s, c, z, t, word, phi := set.vec(0), set.vec(1), set.vec(2), set.vec(3), set.vec(4), set.vec(5), set.vec(6)
	constant, one, scale := set.vec(7), set.vec(8), set.vec(9)
	set.broadcastArgument("scale", 9)
	VBROADCASTSS(Mem{Base: constants}, one)
	used := 0
	next := func() reg.Register {
		used++
		VBROADCASTSS(Mem{Base: constants, Disp: 4 * used}, constant)
		return constant
	}
	cubic := func(dst reg.Register) {
		VMULPS(next(), z, dst)
		for range 2 {
			VADDPS(next(), dst, dst)
			VMULPS(z, dst, dst)
		}
		VADDPS(next(), dst, dst)
	}
	i := zeroed()
	// store widens r·t to float64.
	store := func(dst reg.Register) {
		VMULPS(r, t, t)
		upperHalf(4, 3, set.size)
		for half, from := range []int{4, 3} {
			VCVTPS2PD(sized(from, set.size/2), set.vec(from))
			VMULPD(scale, set.vec(from), set.vec(from))
			VMOVUPD(set.vec(from), Mem{Base: dst, Index: i, Scale: 2, Disp: 8 * half * set.size})
		}
	}
	while("pairs", i, n, 8*set.size, func() {
		VMOVUPD(at(radius, i, 0), word)
		VPSRLD(U8(1), word, word)
		VORPS(next(), word, word)
		VCVTDQ2PS(word, word)
		VMOVUPD(next(), c)
		VPSUBD(c, word, word)
		VANDPS(next(), word, s)
		VPADDD(c, s, s)
		VADDPS(one, s, t)
		VSUBPS(one, s, s)
		VDIVPS(t, s, s)
		VMULPS(s, s, z)
		cubic(t)
		VMULPS(s, t, t)
		VPSRLD(U8(23), word, r)
		VCVTDQ2PS(r, r)
		VSUBPS(r, next(), r)
		VMULPS(next(), r, r)
		VSUBPS(t, r, r)
		VSQRTPS(r, r)

		VMOVUPD(at(angle, i, 0), word)
		VANDPS(next(), word, t)
		VXORPS(t, r, r)
		VPADDD(word, word, word)
		VCVTDQ2PS(word, phi)
		VMULPS(next(), phi, phi)
		VMULPS(phi, phi, z)
		for _, series := range []reg.Register{s, c} {
			cubic(series)
			VMULPS(z, series, series)
			VADDPS(one, series, series)
		}
		VMULPS(phi, s, s)

		VSUBPS(s, c, t)
		VADDPS(s, c, z)
		VMULPS(z, t, t)
		store(cos)
		VADDPS(s, s, t)
		VMULPS(c, t, t)
		store(sin)
	})
	end()
	return name
}
