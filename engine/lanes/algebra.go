package lanes

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// This file holds the linear algebra of general matrices. Each lane has its own, stored column by
// column, and laid out [entry][lane].

// Dots sets dst to aᵀb, where a and b have the given number of rows.
func Dots(dst, a, b []float64, rows, width int) {
	column := rows * width
	count := len(a) / column
	dot := kernelsFor(width).dot
	for len(b) > 0 {
		dot(first(dst, count*width), &zeros[0], &a[0], first(b, column), nil, nil, nil, column, count, 1)
		dst = dst[count*width:]
		b = b[column:]
	}
}

// SharedDots is Dots for a matrix a that is the same in every lane, and is stored once.
func SharedDots(dst, a, b []float64, rows, width int) {
	if width == 1 {
		Dots(dst, a, b, rows, 1)
		return
	}
	clear(dst)
	for ; len(b) > 0; b = b[rows*width:] {
		for at := 0; at < len(a); at += rows {
			Convolve(dst[:width], a[at:][:rows], b, width)
			dst = dst[width:]
		}
	}
}

// Product sets dst to ab, where a and dst have the given number of rows.
func Product(dst, a, b []float64, rows, width int) {
	column := rows * width
	clear(dst)
	addScaled := kernelsFor(width).addScaled
	if len(a) == column {
		addScaled(nil, nil, first(dst, rows*len(b)), nil, &ones[0], &b[0], &a[0], column, len(b)/width, 0)
		return
	}
	for ; len(dst) > 0; dst = dst[column:] {
		for at := 0; at < len(a); at += column {
			addScaled(nil, nil, first(dst, column), nil, &ones[0], first(b, width), first(a[at:], column), column, 1, 0)
			b = b[width:]
		}
	}
}

// WithOuterProduct sets dst to matrix + column·row or, if op is OpSub, to their difference. Dst may be the matrix.
func WithOuterProduct(dst, matrix []float64, op Operation, column, row []float64, width int) {
	if &dst[0] != &matrix[0] {
		copy(dst, matrix)
	}
	sign := ones
	if op == OpSub {
		sign = minusOnes
	}
	columns := len(row) / width
	kernelsFor(width).addScaled(nil, nil, first(dst, columns*len(column)), nil, &sign[0], &row[0], &column[0], len(column), columns, 0)
}

// Solver solves square systems of one size, by Gaussian elimination with partial pivoting.
// A singular system gives infinities or NaN. It keeps nothing between calls.
type Solver struct {
	// equations holds one lane's [a b], a row for each equation.
	equations [][]float64
}

// NewSolver returns a solver for systems of this size, with this many right-hand sides.
func NewSolver(size, sides int) *Solver {
	s := &Solver{equations: make([][]float64, size)}
	for i := range s.equations {
		s.equations[i] = make([]float64, size+sides)
	}
	return s
}

// Solve sets dst to a⁻¹b in each lane.
func (s *Solver) Solve(dst, a, b []float64, width int) {
	size := len(s.equations)
	for lane := range width {
		for i, equation := range s.equations {
			Lane(equation[:size], a, i*width+lane, size*width)
			Lane(equation[size:], b, i*width+lane, size*width)
		}
		s.eliminate()
		s.substitute()
		for i, equation := range s.equations {
			for j, value := range equation[size:] {
				dst[(j*size+i)*width+lane] = value
			}
		}
	}
}

func (s *Solver) eliminate() {
	rows := s.equations
	for k := range rows {
		pivot := k
		for i := k + 1; i < len(rows); i++ {
			if math.Abs(rows[i][k]) > math.Abs(rows[pivot][k]) {
				pivot = i
			}
		}
		rows[k], rows[pivot] = rows[pivot], rows[k]
		for _, row := range rows[k+1:] {
			floats.AddScaled(row[k+1:], -row[k]/rows[k][k], rows[k][k+1:])
		}
	}
}

func (s *Solver) substitute() {
	rows := s.equations
	size := len(rows)
	for k := size - 1; k >= 0; k-- {
		solution := rows[k][size:]
		for j := range solution {
			solution[j] /= rows[k][k]
		}
		for _, row := range rows[:k] {
			for j, value := range solution {
				row[size+j] -= row[k] * value
			}
		}
	}
}

// Fourier takes discrete Fourier transforms of one length. It keeps nothing between calls.
type Fourier struct {
	fft    *fourier.CmplxFFT
	values []complex128
}

// NewFourier returns the transform of the given length.
func NewFourier(length int) *Fourier {
	return &Fourier{fft: fourier.NewCmplxFFT(length), values: make([]complex128, length)}
}

// Transform sets each column of dst to the transform of that of a. A column holds all its real
// parts, and then all its imaginary parts.
func (f *Fourier) Transform(dst, a []float64, width int) {
	half := len(f.values) * width
	for column := 0; column < len(a); column += 2 * half {
		for re := column; re < column+width; re++ {
			im := re + half
			for i := range f.values {
				f.values[i] = complex(a[re+i*width], a[im+i*width])
			}
			for i, value := range f.fft.Coefficients(f.values, f.values) {
				dst[re+i*width] = real(value)
				dst[im+i*width] = imag(value)
			}
		}
	}
}
