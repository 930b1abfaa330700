package meaning

import "math"

const dimensions = 128

// A Vector is the weighted sum of the vectors of a text's pieces.
type Vector [dimensions]float32

// Add adds another text to v.
func (v *Vector) Add(other *Vector) {
	for i := range v {
		v[i] += other[i]
	}
}

func (v *Vector) dot(other *Vector) float32 {
	var a, b, c, d float32
	for i := 0; i < dimensions; i += 4 {
		a, b, c, d = a+v[i]*other[i], b+v[i+1]*other[i+1], c+v[i+2]*other[i+2], d+v[i+3]*other[i+3]
	}
	return a + b + c + d
}

// length is never 0, so that it can divide.
func (v *Vector) length() float32 {
	return float32(math.Sqrt(float64(v.dot(v)))) + 1e-6
}

func (v *Vector) normalize() {
	scale := 1 / v.length()
	for i := range v {
		v[i] *= scale
	}
}

// cosine compares v with a vector whose length is 1.
func (v *Vector) cosine(direction *Vector) float32 {
	return v.dot(direction) / v.length()
}

// A sum adds up rows of a table. Most of ranking's time goes here, so it adds
// four numbers at once, as the 16-bit lanes of a word.
type sum struct {
	even, odd [dimensions / 8]uint64
	weight    int // of the rows in the lanes
	total     Vector
}

const (
	// A row's bytes are stored with this added, so that none is negative.
	rowBias = 128
	// laneWeight is the most weight that a lane holds without overflowing.
	laneWeight = 256
	// mostWeight is that of the rarest piece.
	mostWeight = 15
)

func (s *sum) add(row string, weight int) {
	const lowBytes = 0x00ff00ff00ff00ff
	if s.weight+weight > laneWeight {
		s.flush()
	}
	s.weight += weight
	row = row[:dimensions]
	for i := range s.even {
		b := row[8*i:][:8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		s.even[i] += word & lowBytes * uint64(weight)
		s.odd[i] += word >> 8 & lowBytes * uint64(weight)
	}
}

// flush empties the lanes into the total, and returns it.
func (s *sum) flush() *Vector {
	bias := int32(rowBias * s.weight)
	for i := range s.even {
		even, odd, total := s.even[i], s.odd[i], s.total[8*i:][:8]
		for lane := 0; lane < 8; lane, even, odd = lane+2, even>>16, odd>>16 {
			total[lane] += float32(int32(uint16(even)) - bias)
			total[lane+1] += float32(int32(uint16(odd)) - bias)
		}
		s.even[i], s.odd[i] = 0, 0
	}
	s.weight = 0
	return &s.total
}
