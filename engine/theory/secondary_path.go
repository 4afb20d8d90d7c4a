package theory

// SecondaryPath lies between a filter's output and its error: e(n) = d(n) − Σₖ s[k]·y(n−k).
// The problem's R and p are then those of s∗x, so J(w) is the MSE of weights that hold still.
type SecondaryPath struct {
	// Path is s, and Estimate is what the filters are told of it.
	Path, Estimate []complex128
	// OutlookOf says where a gradient rule takes the mean weights.
	OutlookOf func(Gradient) Outlook
}

// Outlook is what becomes of the mean weights under slow adaptation.
type Outlook struct {
	// RunsAway says that they move away from the optimum however small the step, as Runaway describes.
	RunsAway bool
	Runaway  Runaway
	// RestingMSE is otherwise that of the weights at which they stop, or NaN if that is not known.
	RestingMSE float64
}

// Gradient describes the update w ← (1 − μγ)w + μ·e*·u, apart from its step μ.
type Gradient struct {
	// Filtered says that u is x through the estimate of the secondary path. Otherwise it is x itself.
	Filtered bool
	Leak     float64
	// Normalised says that the last term is divided by Eps + ‖u‖².
	Normalised bool
	Eps        float64
}

// Runaway is the growth of the mean weights' error under slow adaptation.
type Runaway struct {
	// Steps is the sum of μ over the samples in which that error grows tenfold.
	Steps float64
	// At Frequency, in cycles a sample, u is out of phase with s∗x by Degrees, which is above 90.
	Frequency, Degrees float64
}

// Delay returns the lag about which the energy of the estimate is centred.
func (s *SecondaryPath) Delay() float64 {
	var moment, energy float64
	for lag, tap := range s.Estimate {
		power := real(tap)*real(tap) + imag(tap)*imag(tap)
		moment += float64(lag) * power
		energy += power
	}
	if energy == 0 {
		return 0
	}
	return moment / energy
}
