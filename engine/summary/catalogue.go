package summary

// Catalogue lists the summaries in the order of the menu. The first that suits a plan is its default.
var Catalogue = []Summary{
	// An array's MSE is no measure of it: a constrained one has less when it cancels the wanted source.
	{Name: "sinr", Title: "Output SINR", Unit: "dB", ShowsExcess: true, Theory: "Wiener solution", Suits: hasArray, Of: outputSINR},
	{Name: "steadyMSE", Title: "Steady MSE", Log: true, IsPower: true, Of: steadyMSE, Usual: usualMSE},
	{Name: "excessMSE", Title: "Excess MSE", Log: true, IsPower: true, ShowsExcess: true, Suits: isQuadratic, Of: excessMSE, Usual: usualExcess},
	{Name: "misadjustment", Title: "Misadjustment", Log: true, ShowsExcess: true, Suits: hasFloor, Of: misadjustment, Usual: usualMisadjustment},
	{Name: "settlingTime", Title: "Settling time", Unit: "samples", Log: true, Of: settlingTime},
	{
		Name: "symbolErrorRate", Title: "Symbol error rate", Log: true, Theory: "ideal channel",
		Suits: sendsSymbols, Of: symbolErrorRate,
	},
	{
		Name: "isi", Title: "Residual intersymbol interference", Unit: "dB", ShowsExcess: true, Theory: "optimum",
		Suits: sendsSymbols, Of: residualISI,
	},
	{Name: "cleanMSE", Title: "Squared gap from the clean signal", Log: true, IsPower: true, ShowsExcess: true, Suits: knowsClean, Of: cleanMSE},
	{Name: "snrIn", Title: "SNR in", Unit: "dB", Suits: knowsClean, Of: snrIn},
	{Name: "snrOut", Title: "SNR out", Unit: "dB", ShowsExcess: true, Suits: knowsClean, Of: snrOut},
	{Name: "snrGain", Title: "SNR gain", Unit: "dB", ShowsExcess: true, Suits: knowsClean, Of: snrGain},
	{Name: "jmin", Title: "Least MSE, Jmin", Log: true, IsPower: true, OfProblem: true, Suits: isQuadratic, Of: leastMSE},
	{Name: "spread", Title: "Eigenvalue spread", Log: true, OfProblem: true, Suits: hasEigenvalues, Of: spread},
}
