package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (set isa) uniform() string {
	name := set.begin("uniform", "func(dst *float64, words *uint32, n int, step float64)")
	dst, words, n := argument("dst"), argument("words"), argument("n")
	i := zeroed()
	SHLQ(U8(2), n)
	word, odd := sized(0, set.size/2), sized(2, set.size/2)
	set.broadcastArgument("step", 1)
	VPCMPEQD(odd, odd, odd)
	VPSRLD(U8(31), odd, odd)
	while("words", i, n, 4*set.size, func() {
		VPOR(at(words, i, 0), odd, word)
		VCVTDQ2PD(word, set.vec(0))
		VMULPD(set.vec(1), set.vec(0), set.vec(0))
		VMOVUPD(set.vec(0), Mem{Base: dst, Index: i, Scale: 2})
	})
	end()
	return name
}

// widen converts single precision to double, and scales it.
func (set isa) widen() string {
	name := set.begin("widen", "func(dst *float64, values *float32, n int, scale float64)")
	dst, values, n := argument("dst"), argument("values"), argument("n")
	i := zeroed()
	SHLQ(U8(2), n)
	set.broadcastArgument("scale", 1)
	while("values", i, n, 4*set.size, func() {
		VCVTPS2PD(at(values, i, 0), set.vec(0))
		VMULPD(set.vec(1), set.vec(0), set.vec(0))
		VMOVUPD(set.vec(0), Mem{Base: dst, Index: i, Scale: 2})
	})
	end()
	return name
}

// The entries of lanes.lawConstants.
const (
	one = iota
	lowestBit
	sqrtHalfBits
	mantissaMask
	thirtyOne
	twoLn2
	signBit
	angleStep
	logSeries
	sinSeries = logSeries + 4
	cosSeries = sinSeries + 4
)

// law writes a kernel that follows a portable law, operation for operation. Each operation waits
// for the last, so it works on up to four registers of words in turn.
type law struct {
	isa
	constants, n, i reg.Register
	dst, words      [4]reg.Register
	chains          []chain
}

// chain is one register of words on its way through a law.
type chain struct {
	word, z, s, c   reg.Register
	first           int // the number of the first of those registers
	quarter, offset int // where the words came from
}

func (set isa) beginLaw(name string) (string, *law) {
	name = set.begin(name, "func(dst *float64, words *uint32, constants *float32, n int, scale float64)")
	l := &law{isa: set, constants: argument("constants"), n: argument("n")}
	SHLQ(U8(2), l.n)
	l.dst, l.words = quarters("dst", l.n, 2), quarters("words", l.n, 1)
	return name, l
}

// loop runs body along the given quarters of words.
func (l *law) loop(label string, quarters []int, body func()) {
	l.i = zeroed()
	for count := 4 / len(quarters); count > 0; count /= 2 {
		l.chains = nil
		for k := range count * len(quarters) {
			l.chains = append(l.chains, chain{
				word:    l.vec(4 * k),
				z:       l.vec(4*k + 1),
				s:       l.vec(4*k + 2),
				c:       l.vec(4*k + 3),
				first:   4 * k,
				quarter: quarters[k/count],
				offset:  k % count * 8 * l.size,
			})
		}
		while(fmt.Sprint(label, count), l.i, l.n, count*8*l.size, body)
	}
}

// each writes the first step for every chain, then the second, and so on.
func (l *law) each(steps ...func(p chain)) {
	for _, step := range steps {
		for _, p := range l.chains {
			step(p)
		}
	}
}

func (l *law) constant(k int) Mem { return Mem{Base: l.constants, Disp: 64 * k} }

// source returns the chain's place in its own quarter of words, or in a later one.
func (l *law) source(p chain, later int) Mem { return at(l.words[p.quarter+later], l.i, p.offset) }

// cubic sets a register to a polynomial in z, whose coefficients start at the given constant.
func (l *law) cubic(series int, of func(chain) reg.Register) {
	for k := range 3 {
		l.each(func(p chain) {
			if k == 0 {
				VMULPS(l.constant(series), p.z, of(p))
			} else {
				VMULPS(p.z, of(p), of(p))
			}
			VADDPS(l.constant(series+k+1), of(p), of(p))
		})
	}
}

// exponential takes the word already shifted down, and leaves −2 ln u in its place.
func (l *law) exponential() {
	l.each(func(p chain) {
		VORPS(l.constant(lowestBit), p.word, p.word)
		VCVTDQ2PS(p.word, p.word)
		VPSUBD(l.constant(sqrtHalfBits), p.word, p.word)
	}, func(p chain) {
		VANDPS(l.constant(mantissaMask), p.word, p.s)
		VPADDD(l.constant(sqrtHalfBits), p.s, p.s)
		VADDPS(l.constant(one), p.s, p.c)
		VSUBPS(l.constant(one), p.s, p.s)
		VDIVPS(p.c, p.s, p.s)
	}, func(p chain) {
		VPSRLD(U8(23), p.word, p.word)
		VCVTDQ2PS(p.word, p.word)
		VMOVUPD(l.constant(thirtyOne), p.z)
		VSUBPS(p.word, p.z, p.word)
		VMULPS(l.constant(twoLn2), p.word, p.word)
	}, func(p chain) { VMULPS(p.s, p.s, p.z) })
	l.cubic(logSeries, func(p chain) reg.Register { return p.c })
	l.each(func(p chain) {
		VMULPS(p.s, p.c, p.c)
		VSUBPS(p.c, p.word, p.word)
	})
}

// store widens one of the chain's registers to float64, scales it and writes it. It spoils word and z.
func (l *law) store(p chain, from, later int) {
	l.broadcastArgument("scale", p.first+1)
	upperHalf(from, p.first, l.size)
	for half, from := range []int{from, p.first} {
		VCVTPS2PD(sized(from, l.size/2), l.vec(from))
		VMULPD(p.z, l.vec(from), l.vec(from))
		VMOVUPD(l.vec(from), Mem{Base: l.dst[p.quarter+later], Index: l.i, Scale: 2, Disp: 2*p.offset + 8*half*l.size})
	}
}

// boxMuller first puts each signed radius in the place of its word, and then turns it.
func (set isa) boxMuller() string {
	name, l := set.beginLaw("boxMuller")
	l.loop("radii", []int{0, 2}, func() {
		l.each(func(p chain) {
			VMOVUPD(l.source(p, 0), p.word)
			VPSRLD(U8(1), p.word, p.word)
		})
		l.exponential()
		l.each(func(p chain) {
			VSQRTPS(p.word, p.word)
			l.withSign(p, 1, p.word)
			VMOVUPD(p.word, l.source(p, 0))
		})
	})
	l.loop("angles", []int{0, 2}, func() {
		l.each(func(p chain) {
			VMOVUPD(l.source(p, 1), p.word)
			VPADDD(p.word, p.word, p.word)
			VCVTDQ2PS(p.word, p.word)
		}, func(p chain) {
			VMULPS(l.constant(angleStep), p.word, p.word)
			VMULPS(p.word, p.word, p.z)
		})
		l.cubic(sinSeries, func(p chain) reg.Register { return p.s })
		l.cubic(cosSeries, func(p chain) reg.Register { return p.c })
		l.each(func(p chain) {
			for _, series := range []reg.Register{p.s, p.c} {
				VMULPS(p.z, series, series)
				VADDPS(l.constant(one), series, series)
			}
			VMULPS(p.word, p.s, p.s)
		}, func(p chain) {
			VSUBPS(p.s, p.c, p.word)
			VADDPS(p.s, p.c, p.z)
			VADDPS(p.s, p.s, p.s)
			VMULPS(p.c, p.s, p.s)
			VMULPS(p.z, p.word, p.c)
		}, func(p chain) {
			VMULPS(l.source(p, 0), p.c, p.c)
			VMULPS(l.source(p, 0), p.s, p.s)
		}, func(p chain) {
			l.store(p, p.first+3, 0)
			l.store(p, p.first+2, 1)
		})
	})
	end()
	return name
}

// withSign sets dst to word, with the sign of one of the chain's sources.
func (l *law) withSign(p chain, later int, dst reg.Register) {
	VMOVUPD(l.source(p, later), p.z)
	VANDPS(l.constant(signBit), p.z, p.z)
	VXORPS(p.z, p.word, dst)
}

func (set isa) laplace() string {
	name, l := set.beginLaw("laplace")
	l.loop("words", []int{0, 1, 2, 3}, func() {
		l.each(func(p chain) {
			VMOVUPD(l.constant(signBit), p.word)
			VANDNPS(l.source(p, 0), p.word, p.word)
		})
		l.exponential()
		l.each(func(p chain) {
			l.withSign(p, 0, p.c)
			l.store(p, p.first+3, 0)
		})
	})
	end()
	return name
}

// quarters returns the addresses of the four quarters of an argument, each size·n bytes long.
func quarters(name string, n reg.Register, size uint8) [4]reg.Register {
	addresses := [4]reg.Register{argument(name), GP64(), GP64(), GP64()}
	for k, address := range addresses[1:] {
		LEAQ(Mem{Base: addresses[k], Index: n, Scale: size}, address)
	}
	return addresses
}
