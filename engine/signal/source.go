package signal

import (
	"fmt"
	"math"
	"reflect"

	"gonum.org/v1/gonum/cmplxs"

	"adaptlab/engine/param"
)

// Source describes a signal: shaped noise, plus tones, a constant, an impulse and a recording.
// A bare number in JSON is white Gaussian noise of that variance.
type Source struct {
	Law        string     `json:"law" label:"Law" words:"Gaussian|Uniform|Binary, ±1|Laplace|Impulsive" default:"\"gaussian\"" options:"gaussian uniform binary laplace impulsive" help:"Distribution of the white noise v(n) that drives the source. Impulsive noise is Gaussian, with an impulse at one sample in 100; the impulses have 90% of the power."`
	Spread     *float64   `json:"spread" replaces:"ar2Spread ar ma band" label:"Eigenvalue spread" fold:"Shape of the spectrum" symbol:"χ" range:"[1,1e9]" help:"Makes the random part AR(1), with the pole that gives its R exactly this spread at the experiment's taps."`
	AR2Spread  *float64   `json:"ar2Spread" replaces:"spread ar ma band" label:"Two-tap spread" fold:"Shape of the spectrum" symbol:"χ" range:"[1,1e9]" help:"Makes the source AR(2) with a₂ = 0.95, and this spread at two taps."`
	AR         param.List `json:"ar" replaces:"spread ar2Spread" label:"AR coefficients" fold:"Shape of the spectrum" length:"64" help:"a₁, a₂, … in x(n) + a₁x(n−1) + … = v(n)."`
	MA         param.List `json:"ma" replaces:"spread ar2Spread" label:"MA coefficients" fold:"Shape of the spectrum" length:"1024" help:"b₀, b₁, … in x(n) = b₀v(n) + b₁v(n−1) + …."`
	Band       param.List `json:"band" replaces:"spread ar2Spread" label:"Band" fold:"Shape of the spectrum" unit:"cycles a sample" length:"2" range:"[-0.5,0.5]" help:"[low, high] confines the random part to these frequencies, in cycles a sample. In a complex experiment the band has no mirror image."`
	Power      *float64   `json:"power" replaces:"drive" label:"Power" symbol:"σ²" range:"[0,1e30]" auto:"1, or 0 with a recording, unless a drive is given" help:"Variance of the random part after shaping."`
	Drive      *float64   `json:"drive" replaces:"power" label:"Drive" fold:"Shape of the spectrum" range:"[0,1e30]" help:"Variance of v(n), as an alternative to power."`
	Tones      []Tone     `json:"tones" label:"Tones" length:"16" help:"Sinusoids added on top, each with a random phase in each run."`
	Mean       float64    `json:"mean" label:"Mean" fold:"Mean, impulse, recording and others" default:"0" help:"A constant added on top."`
	Impulse    float64    `json:"impulse" label:"Impulse" fold:"Mean, impulse, recording and others" default:"0" help:"Height of one impulse added at n = 0. R counts it as averaged over the run."`
	Samples    param.List `json:"samples" label:"Recording" fold:"Mean, impulse, recording and others" length:"20000000" help:"Given samples added on top, from n = 0; zero before and after them. They make the experiment one run."`
	Gain       *float64   `json:"gain" label:"Recording's gain" fold:"Mean, impulse, recording and others" needs:"samples" auto:"1" help:"Multiplies the given samples."`
	RemoveMean bool       `json:"removeMean" label:"Remove its mean" fold:"Mean, impulse, recording and others" needs:"samples" default:"false" help:"Subtracts the mean of the given samples first."`
	Complex    bool       `json:"complex" label:"Complex" fold:"Mean, impulse, recording and others" default:"false" help:"Makes the experiment complex. In a complex experiment all noise is circular and tones are complex exponentials."`
}

var _ param.Shorthand = Source{}

// White returns white Gaussian noise.
func White(variance float64) Source { return Source{Law: "gaussian", Power: &variance} }

// Short implements param.Shorthand.
func (s Source) Short() (string, *float64) {
	if s.Power != nil && reflect.DeepEqual(s, White(*s.Power)) {
		return "power", s.Power
	}
	return "power", nil
}

// IsComplex reports whether the source makes its experiment complex.
func (s Source) IsComplex() bool {
	return s.Complex || s.AR.Complex() || s.MA.Complex() || s.Samples.Complex()
}

// Resolve fills in the power, and rejects fields that contradict each other.
func (s *Source) Resolve() error {
	if err := s.checkSpectrum(); err != nil {
		return err
	}
	switch {
	case s.Power != nil && s.Drive != nil:
		return &param.Error{
			Reason:    "give power or drive, not both: each sets the level",
			Predicate: "can have a power or a drive, but not both, since each sets the level",
		}
	case s.Power != nil || s.Drive != nil:
	case s.Samples.IsZero():
		s.Power = new(1.0)
	default:
		s.Power = new(0.0)
	}
	return nil
}

func (s *Source) checkSpectrum() error {
	bySpread := s.Spread != nil
	byAR2Spread := s.AR2Spread != nil
	byCoefficients := !s.AR.IsZero() || !s.MA.IsZero() || !s.Band.IsZero()
	if bySpread && byAR2Spread || (bySpread || byAR2Spread) && byCoefficients {
		return &param.Error{
			Reason: "give only one of spread, ar2Spread and ar, ma or band: each sets the spectrum",
			Predicate: "can have only one of an eigenvalue spread, a two-tap spread and AR or MA coefficients or a band, " +
				"since each sets the spectrum",
		}
	}
	const smallest = 1 / param.Largest
	if !s.MA.IsZero() && cmplxs.Norm(s.MA.Values(), math.Inf(1)) < smallest {
		return &param.Error{
			Path:      "ma",
			Reason:    fmt.Sprintf("%s needs a coefficient that is not zero, and at least %g in size", param.Quote(s.MA), smallest),
			Predicate: "cannot all be zero, or nearly zero",
		}
	}
	return nil
}
