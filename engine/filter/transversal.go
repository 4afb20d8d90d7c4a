package filter

import "adaptlab/engine/lanes"

// transversal is the part that every filter on samples has: its weights and its output.
type transversal struct {
	*Steps
	w lanes.Vector
}

func newTransversal(s *Steps) transversal {
	f := transversal{s, s.NewVector()}
	lanes.Broadcast(f.w.Values(), s.Initial, s.Width)
	return f
}

// Weights implements Filter.
func (f *transversal) Weights() []float64 { return f.w.Values() }

// measure sets e(n) = d(n) − wᴴx(n).
func (f *transversal) measure(n int) {
	row := f.Index(n)
	x, at := row*f.Stride, row*f.Planes*f.Width
	for plane := range f.Planes {
		f.w.Residual(f.E[at:], f.D[at:], f.X[plane][x:])
		at += f.Width
	}
}

// correct adds gain·x(n)·e*(n) to v.
func (f *transversal) correct(v *lanes.Vector, n int, gain []float64) {
	row := f.Index(n)
	x, at := row*f.Stride, row*f.Planes*f.Width
	for plane := range f.Planes {
		v.AddScaled(gain, f.E[at:], f.X[plane][x:])
		at += f.Width
	}
}

func (u Update) errorTerm() Term {
	e := append([]float64(nil), u.E...)
	if len(e) == 2 {
		e[1] = -e[1]
	}
	return Term{Symbol: "e*(n)", Values: e}
}

func (u Update) inputTerm() Term { return Term{Symbol: "x(n)", Values: u.X, Vector: true} }
