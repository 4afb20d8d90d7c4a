package filter

import (
	"adaptlab/engine/rule"
	"adaptlab/engine/theory"
)

// DFTLMS is DCTLMS with the discrete Fourier transform, which it takes afresh at every sample. The
// powers of a real input are the same at f and −f, so the update that it turns back is real.
type DFTLMS struct{ TransformSteps }

// RuleText implements Stated.
func (a *DFTLMS) RuleText() rule.Text {
	return rule.Text{
		Setup: `P = power*ones(M, 1);`,
		Update: `u = fft(x);
P = beta*P + (1 - beta)*abs(u).^2/M;
w = w + mu/M*e*real(ifft(u./(eps + P)));`,
	}
}

// Describe implements Algorithm.
func (a *DFTLMS) Describe(int) Description { return Description{Normalised: true} }

// Resolve implements Algorithm.
func (a *DFTLMS) Resolve(p *theory.Problem) error {
	if err := needRealData(p, "DFT-LMS is"); err != nil {
		return err
	}
	return a.TransformSteps.Resolve(p)
}
