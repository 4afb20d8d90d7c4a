package filter

import "adaptlab/engine/param"

// The menu has these groups, in the order in which the catalogue first names them.
const (
	basics          = "The basics"
	leastSquares    = "Least squares"
	otherMeasures   = "Other measures of error"
	colouredInput   = "Coloured input"
	variableSteps   = "Variable steps"
	sparsePlants    = "Sparse plants"
	otherStructures = "Other structures"
	noiseControl    = "Active noise control"
	equalisers      = "Equalisers"
	yourOwn         = "Your own"
)

// Catalogue lists the algorithms. The first eight have colours of their own, in this order.
var Catalogue = param.Declare[Algorithm]("algorithm",
	param.Variant{
		Name: "sd", Zero: &SD{}, Label: "SD", Group: basics,
		Help: "Steepest descent: follows the true gradient, so it needs R and p.",
	},
	param.Variant{
		Name: "lms", Zero: &LMS{}, Label: "LMS", Group: basics,
		Help: "Least mean squares: follows the gradient of one sample's squared error.",
	},
	param.Variant{
		Name: "nlms", Zero: &NLMS{}, Label: "NLMS", Group: basics,
		Help: "Normalised LMS: divides the step by the energy in the taps.",
	},
	param.Variant{
		Name: "rls", Zero: &RLS{}, Label: "RLS", Group: leastSquares,
		Help: "Recursive least squares: solves the weighted least-squares problem at every sample.",
	},
	param.Variant{
		Name: "sign-error", Zero: &SignError{}, Label: "Sign-error", Group: otherMeasures,
		Help: "LMS with the sign of the error. Real data only.",
	},
	param.Variant{
		Name: "sign-data", Zero: &SignData{}, Label: "Sign-data", Group: otherMeasures,
		Help: "LMS with the sign of each input. Real data only.",
	},
	param.Variant{
		Name: "sign-sign", Zero: &SignSign{}, Label: "Sign-sign", Group: otherMeasures,
		Help: "LMS with both signs. Real data only.",
	},
	param.Variant{
		Name: "apa", Zero: &APA{}, Label: "APA", Group: colouredInput,
		Help: "Affine projection: NLMS over the last few regressors at once.",
	},
	param.Variant{
		Name: "batch", Zero: &Batch{}, Label: "Batch", Group: leastSquares,
		Help: "Estimates R and p from all the samples so far, and forms the weights afresh.",
	},
	param.Variant{
		Name: "gngd", Zero: &GNGD{}, Label: "GNGD", Group: variableSteps,
		Help: "Generalised normalised gradient descent: NLMS that adapts its regulariser ε.",
	},
	param.Variant{
		Name: "kwong", Zero: &Kwong{}, Label: "Kwong", Group: variableSteps,
		Help: "LMS whose step follows the squared error: long at first, and short near the optimum.",
	},
	param.Variant{
		Name: "mathews", Zero: &Mathews{}, Label: "Mathews–Xie", Group: variableSteps,
		Help: "LMS whose step grows while successive updates agree.",
	},
	param.Variant{
		Name: "ang", Zero: &Ang{}, Label: "Ang–Farhang", Group: variableSteps,
		Help: "LMS whose step grows while each update agrees with a fading sum of earlier ones.",
	},
	param.Variant{
		Name: "benveniste", Zero: &Benveniste{}, Label: "Benveniste", Group: variableSteps,
		Help: "LMS whose step follows the exact gradient of the squared error.",
	},
	param.Variant{
		Name: "set-membership", Zero: &SetMembership{}, Label: "SM-NLMS", Group: variableSteps,
		Help: "Set-membership NLMS: updates only when the error passes a bound.",
	},
	param.Variant{
		Name: "lmf", Zero: &LMF{}, Label: "LMF", Group: otherMeasures,
		Help: "Least mean fourth: jitters less than LMS in noise with short tails.",
	},
	param.Variant{
		Name: "correntropy", Zero: &Correntropy{}, Label: "Correntropy", Group: otherMeasures,
		Help: "LMS that ignores very large errors, such as impulses of noise.",
	},
	param.Variant{
		Name: "proportionate", Zero: &Proportionate{}, Label: "IPNLMS", Group: sparsePlants,
		Help: "Improved proportionate NLMS: gives the large taps of a sparse plant most of the step.",
	},
	param.Variant{
		Name: "zero-attracting", Zero: &ZeroAttracting{}, Label: "ZA-LMS", Group: sparsePlants,
		Help: "Zero-attracting LMS: pulls every weight towards zero, which quietens the idle taps.",
	},
	param.Variant{
		Name: "lms-newton", Zero: &LMSNewton{}, Label: "LMS/Newton", Group: colouredInput,
		Help: "LMS that is told R, and turns each update by its inverse, so that all modes converge alike.",
	},
	param.Variant{
		Name: "dct-lms", Zero: &DCTLMS{}, Label: "DCT-LMS", Group: colouredInput,
		Help: "LMS on the cosine transform of the taps, with a step for each frequency.",
	},
	param.Variant{
		Name: "dft-lms", Zero: &DFTLMS{}, Label: "DFT-LMS", Group: colouredInput,
		Help: "LMS on the Fourier transform of the taps, with a step for each frequency. Real data only.",
	},
	param.Variant{
		Name: "frequency-domain", Zero: &FrequencyDomain{}, Label: "FD-LMS", Group: colouredInput,
		Help: "Frequency-domain block LMS: one update by FFT for each M samples, with a step for each frequency. Real data only.",
	},
	param.Variant{
		Name: "lattice", Zero: &Lattice{}, Label: "Lattice", Group: colouredInput,
		Help: "Gradient lattice: decorrelates the input, and weights the results in place of the taps.",
	},
	param.Variant{
		Name: "sliding-window", Zero: &SlidingWindow{}, Label: "Sliding LS", Group: leastSquares,
		Help: "Sliding-window least squares: fits the latest samples exactly, and forgets all the others.",
	},
	param.Variant{
		Name: "kalman", Zero: &Kalman{}, Label: "Kalman", Group: leastSquares,
		Help: "The Kalman filter: the best tracker of weights that take a random walk.",
	},
	param.Variant{
		Name: "iir", Zero: &IIR{}, Label: "IIR", Group: otherStructures,
		Help: "An output-error filter with feedback, which can match a ringing plant with few weights. Real data only.",
	},
	param.Variant{
		Name: "volterra", Zero: &Volterra{}, Label: "Volterra", Group: otherStructures,
		Help: "Second-order Volterra filter: adds a constant and products of taps, so that it can be nonlinear. Real data only.",
	},
	param.Variant{
		Name: "fxlms", Zero: &FxLMS{}, Label: "FxLMS", Group: noiseControl,
		Help: "Filtered-x LMS: updates along x as it comes out of an estimate of the secondary path.",
	},
	param.Variant{
		Name: "fxnlms", Zero: &FxNLMS{}, Label: "FxNLMS", Group: noiseControl,
		Help: "Normalised filtered-x LMS: divides the step by the energy of the filtered input.",
	},
	param.Variant{
		Name: "dfe", Zero: &DFE{}, Label: "DFE", Group: equalisers,
		Help: "Decision-feedback equaliser, by LMS: subtracts what the symbols that it has decided leave behind.",
	},
	param.Variant{
		Name: "dfe-nlms", Zero: &NormalisedDFE{}, Label: "NLMS-DFE", Group: equalisers,
		Help: "A decision-feedback equaliser that learns by NLMS.",
	},
	param.Variant{
		Name: "dfe-rls", Zero: &LeastSquaresDFE{}, Label: "RLS-DFE", Group: equalisers,
		Help: "A decision-feedback equaliser that learns by RLS, from very few training symbols.",
	},
	param.Variant{
		Name: "cma", Zero: &CMA{}, Label: "CMA", Group: equalisers,
		Help: "Constant-modulus algorithm: equalises blindly, by drawing |y| towards a constant.",
	},
	param.Variant{
		Name: "rule", Zero: &TypedRule{}, Label: "Your rule", Group: yourOwn,
		Help: "An update that you write yourself, in a subset of MATLAB.",
	},
)
