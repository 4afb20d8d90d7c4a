package filter

import "adaptlab/engine/rule"

// DCTLMS is transform-domain LMS (Narayan, Peterson and Narasimha, 1983). The cosine transform C nearly
// decorrelates a low-pass input, and each of its outputs has a step divided by its own power.
//
// The weights in the transform's domain are Cw. The rule turns each update back with Cᵀ, which gives
// the same errors, and keeps w comparable with the Wiener solution.
type DCTLMS struct{ TransformSteps }

// RuleText implements Stated.
func (a *DCTLMS) RuleText() rule.Text {
	return rule.Text{
		Setup: `C = dctmtx(M);
P = power*ones(M, 1);`,
		Update: `u = C*x;
P = beta*P + (1 - beta)*abs(u).^2;
w = w + mu/M*conj(e)*(C'*(u./(eps + P)));`,
	}
}

// Describe implements Algorithm.
func (a *DCTLMS) Describe(int) Description {
	return Description{Normalised: true, MostTaps: 256}
}
