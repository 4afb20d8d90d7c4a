package signal

import (
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"adaptlab/engine/param"
)

func bandProcess(components int, band ...float64) (*Process, error) {
	source := White(2)
	source.Band = param.Real(band...)
	return source.Process(Setting{Taps: 8, Samples: 100, Components: components})
}

// A flat spectrum of power P from f₁ to f₂ has r(k) = P·sinc((f₂ − f₁)k)·exp(jπ(f₁ + f₂)k), or the real part of that.
func TestABandHasTheAutocorrelationOfAFlatSpectrum(t *testing.T) {
	for _, c := range []struct {
		low, high  float64
		components int
	}{{0, 0.125, 1}, {0.1, 0.2, 1}, {0.3, 0.5, 1}, {0, 0.5, 1}, {0.045, 0.055, 1}, {-0.3, 0.1, 2}} {
		p, err := bandProcess(c.components, c.low, c.high)
		if err != nil {
			t.Fatal(err)
		}
		for lag, got := range p.Autocovariance(12) {
			want := complex(2, 0)
			if angle := math.Pi * (c.high - c.low) * float64(lag); lag > 0 {
				want = cmplx.Rect(2*math.Sin(angle)/angle, math.Pi*(c.low+c.high)*float64(lag))
			}
			if c.components == 1 {
				want = complex(real(want), 0)
			}
			if cmplx.Abs(got-want) > 2e-3 {
				t.Errorf("%v: r(%d) = %v, want %v", c, lag, got, want)
			}
		}
	}
}

func TestABandIs70DecibelsDownOutside(t *testing.T) {
	p, err := bandProcess(1, 0.1, 0.2)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range []float64{0, 0.05, 0.093, 0.207, 0.3, 0.5} {
		if share := p.Density(f) / p.Density(0.15); share > 1e-7 {
			t.Errorf("at %g the density is %g of that in the band", f, share)
		}
	}
}

func TestABadBandIsRefused(t *testing.T) {
	for want, band := range map[string][]float64{
		"two frequencies": {0.1},
		"lower frequency": {0.2, 0.1},
		"negative":        {-0.1, 0.1},
		"use a tone":      {0.1, 0.1001},
	} {
		if _, err := bandProcess(1, band...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", band, err, want)
		}
	}
}
