package summary

// Catalogue lists the summaries in the order of the menu. The first that suits a plan is its default.
var Catalogue = []Summary{
	{Name: "steadyMSE", Title: "Steady MSE", Log: true, Of: steadyMSE},
	{Name: "misadjustment", Title: "Misadjustment", Log: true, Suits: hasFloor, Of: misadjustment},
	{Name: "cleanMSE", Title: "Squared gap from the clean signal", Log: true, Suits: knowsClean, Of: cleanMSE},
	{Name: "snrIn", Title: "SNR in", Unit: "dB", Suits: knowsClean, Of: snrIn},
	{Name: "snrOut", Title: "SNR out", Unit: "dB", Suits: knowsClean, Of: snrOut},
	{Name: "snrGain", Title: "SNR gain", Unit: "dB", Suits: knowsClean, Of: snrGain},
}
