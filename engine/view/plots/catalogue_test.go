package plots

import "testing"

// valueTests checks the numbers that each plot draws against mathematics.
var valueTests = map[string]func(*testing.T){
	"surface":       testSurface,
	"learning":      testLearning,
	"weights":       testWeights,
	"taps":          testTaps,
	"bowl":          testBowl,
	"update":        testUpdate,
	"modes":         testModes,
	"split":         testSplit,
	"cloud":         testCloud,
	"mean":          testMean,
	"weight-error":  testWeightError,
	"signed-error":  testSignedError,
	"error-spectra": testErrorSpectra,
	"formulae":      testFormulae,
	"band":          testBand,
	"orthogonality": testOrthogonality,
	"eigenvalues":   testEigenvalues,
	"matrix":        testMatrix,
	"response":      testResponse,
	"channel":       testChannel,
	"constellation": testConstellation,
	"eye":           testEye,
	"isi":           testISI,
	"zeros":         testZeros,
	"beam":          testBeam,
	"waveforms":     testWaveforms,
	"spectra":       testSpectra,
	"spectrogram":   testSpectrogram,
	"erle":          testERLE,
	"variable":      testVariable,
	"stability":     testStability,
	"surfaces":      testSurfaces,
	"against":       testAgainst,
	"sweep":         testSweepTable,
}

func TestTheValuesOfEveryPlot(t *testing.T) {
	for _, plot := range Catalogue() {
		test, ok := valueTests[plot.Name]
		if !ok {
			t.Errorf("the plot %q has no test of its values; add one to valueTests", plot.Name)
			continue
		}
		t.Run(plot.Name, test)
	}
}
