package signal

import "adaptlab/engine/lanes"

// laws are the distributions that Source.Law can name.
var laws = map[string]struct {
	draw           lanes.Law
	excessKurtosis float64
}{
	"gaussian": {lanes.Gaussian, 0},
	"uniform":  {lanes.Uniform, -1.2},
	"binary":   {lanes.Binary, -2},
	"laplace":  {lanes.Laplace, 3},
	// E v⁴ = 3·0.1² + 6·0.1·0.9 + 0.01·90².
	"impulsive": {lanes.Impulsive, 78.57},
	// These are for symbols. With L levels, the excess kurtosis is −1.2(L² + 1)/(L² − 1).
	"4 levels":  {lanes.Levels(4), -1.2 * 17 / 15},
	"8 levels":  {lanes.Levels(8), -1.2 * 65 / 63},
	"16 levels": {lanes.Levels(16), -1.2 * 257 / 255},
}

// Draw returns the law of this name.
func Draw(law string) lanes.Law { return laws[law].draw }

// Draw returns the law of the driving noise.
func (p *Process) Draw() lanes.Law { return Draw(p.Law) }

// ExcessKurtosis returns the excess kurtosis of the driving noise, which is 0 if it is Gaussian.
func (p *Process) ExcessKurtosis() float64 { return laws[p.Law].excessKurtosis }
