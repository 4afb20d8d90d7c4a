package lanes

var (
	zeros [MaxWidth]float64
	ones  = Fill(make([]float64, MaxWidth), 1)
)

// Ones returns a row of ones, which must not be modified.
func Ones(width int) []float64 { return ones[:width] }

// Fill sets every element of dst to value and returns dst.
func Fill(dst []float64, value float64) []float64 {
	for i := range dst {
		dst[i] = value
	}
	return dst
}

// Vector is one column vector w in each lane.
//
// An adaptive filter alternates an update of w with a product against it. AddScaled therefore only
// records the update, and the next call applies it in the same pass over memory. The results are
// the same bits as if it had been applied at once.
type Vector struct {
	values  []float64
	width   int
	kernels *laneKernels
	a, b, u []float64 // the recorded update, if u is not nil
}

// Over returns the Vector stored in values, laid out [row][lane].
func Over(values []float64, width int) Vector {
	return Vector{values: values, width: width, kernels: active.byWidth[width]}
}

// AddScaled adds a·b·u to w, where a and b hold one factor for each lane.
// The three must stay unchanged until the next call on v.
func (v *Vector) AddScaled(a, b, u []float64) {
	if v.u != nil {
		v.Flush()
	}
	v.a, v.b, v.u = a[:v.width], b[:v.width], u[:len(v.values)]
}

// Dot sets dst to wᵀx in each lane.
func (v *Vector) Dot(dst, x []float64) { v.dot(dst, zeros[:], x, 1) }

// Residual sets dst to d − wᵀx in each lane.
func (v *Vector) Residual(dst, d, x []float64) { v.dot(dst, d, x, -1) }

func (v *Vector) dot(dst, base, x []float64, sign float64) {
	w := v.values
	dst, base, x = dst[:v.width], base[:v.width], x[:len(w)]
	switch {
	case v.kernels == nil && v.u == nil:
		dotGo(dst, base, w, x, sign)
	case v.kernels == nil:
		addScaledDotGo(dst, base, w, x, v.a, v.b, v.u, sign)
	case v.u == nil:
		v.kernels.dot(&dst[0], &base[0], &w[0], &x[0], nil, nil, nil, len(w), sign)
	default:
		v.kernels.addScaledDot(&dst[0], &base[0], &w[0], &x[0], &v.a[0], &v.b[0], &v.u[0], len(w), sign)
	}
	v.u = nil
}

// Flush applies the recorded update, if there is one.
func (v *Vector) Flush() {
	switch {
	case v.u == nil:
	case v.kernels == nil:
		addScaledGo(v.values, v.a, v.b, v.u)
	default:
		v.kernels.addScaled(nil, nil, &v.values[0], nil, &v.a[0], &v.b[0], &v.u[0], len(v.values), 0)
	}
	v.u = nil
}

// Values returns the storage of w with every update applied. The caller may modify it.
func (v *Vector) Values() []float64 {
	v.Flush()
	return v.values
}

// Dot sets dst to aᵀb in each of len(dst) lanes.
func Dot(dst, a, b []float64) {
	v := Over(a, len(dst))
	v.Dot(dst, b)
}

// Inner returns aᵀb for two plain vectors.
func Inner(a, b []float64) float64 {
	if len(a) == 0 {
		return 0
	}
	var sum [1]float64
	Dot(sum[:], a, b)
	return sum[0]
}

// AddScaled adds a·u to dst in each of len(a) lanes.
func AddScaled(dst, a, u []float64) {
	v := Over(dst, len(a))
	v.AddScaled(a, ones, u)
	v.Flush()
}
