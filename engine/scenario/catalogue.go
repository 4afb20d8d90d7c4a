package scenario

import "adaptlab/engine/param"

// Catalogue lists the scenarios.
var Catalogue = param.Declare[Scenario]("kind",
	param.Variant{
		Name: "identify", Zero: &Identify{}, Label: "Identify a system",
		Help: "The filter learns to imitate an unknown plant from its input and its noisy output.",
	},
	param.Variant{
		Name: "quadratic", Zero: &Quadratic{}, Label: "Given R and p",
		Help: "An error surface typed in directly. Stochastic filters get independent Gaussian vectors with these statistics.",
	},
	param.Variant{
		Name: "predict", Zero: &Predict{}, Label: "Predict a signal",
		Help: "The filter predicts a signal from its own past. With tones in the input it is a line enhancer.",
	},
	param.Variant{
		Name: "equalise", Zero: &Equalise{}, Label: "Equalise a channel",
		Help: "The filter undoes a channel, trained on a delayed copy of the symbols sent.",
	},
	param.Variant{
		Name: "cancel", Zero: &Cancel{}, Label: "Cancel interference",
		Help: "The filter subtracts interference from a signal, given a reference for it. The error is the cleaned signal.",
	},
	param.Variant{
		Name: "anc", Zero: &NoiseControl{}, Label: "Active noise control",
		Help: "The filter drives a loudspeaker, to cancel a noise at a microphone. Its output gets there along a secondary path, " +
			"which filtered-x LMS allows for.",
	},
	param.Variant{
		Name: "beamform", Zero: &Beamform{}, Label: "Steer an array",
		Help: "The weights of a half-wavelength line array learn to pass one source and reject the others.",
	},
	param.Variant{
		Name: "mvdr", Zero: &MVDR{}, Label: "Constrained array (MVDR, Frost)",
		Help: "A line array minimises its output power, while its gain in the look direction stays 1. LMS here is Frost's algorithm.",
	},
	param.Variant{
		Name: "landscape", Zero: &Landscape{}, Label: "Descend a landscape",
		Help: "A surface over two weights with several minima, for steepest descent alone.",
	},
	param.Variant{
		Name: "recorded", Zero: &Recorded{}, Label: "Recorded signals",
		Help: "One run on given samples, from an empty delay line.",
	},
)
