package meaning

import "math"

// maxTerms is how many of a query's words are each looked for by themselves.
const maxTerms = 2 * lanes

// A word holds one coordinate of three terms, so that one multiplication serves
// them all. A term's length is termScale, which keeps a product within its lane.
const (
	lanes, laneBits = 3, 21
	termScale       = 400
)

// terms are the directions of a query's rarest words.
type terms struct {
	coordinates [dimensions][maxTerms / lanes]int64
	// shares say how much of the query each is, and add up to 1 or, if there is none, 0.
	shares [maxTerms]float32
}

func (t *terms) set(term int, direction *Vector, share float32) {
	t.shares[term] = share
	for i, coordinate := range direction {
		t.coordinates[i][term/lanes] += int64(math.Round(float64(coordinate*termScale))) << (term % lanes * laneBits)
	}
}

// cosines compares a row of the table with each term.
func (t *terms) cosines(row *[dimensions]byte) (cosines [maxTerms]float32) {
	var first, second, square int64
	for i := 0; i < dimensions; i += 2 {
		x, y, c := int64(row[i])-rowBias, int64(row[i+1])-rowBias, t.coordinates[i:i+2]
		first, second, square = first+x*c[0][0]+y*c[1][0], second+x*c[0][1]+y*c[1][1], square+x*x+y*y
	}
	scale := 1 / (termScale*float32(math.Sqrt(float64(square))) + 1)
	for word, products := range [...]int64{first, second} {
		for lane := range lanes {
			product := products << (64 - laneBits) >> (64 - laneBits)
			cosines[word*lanes+lane], products = float32(product)*scale, (products-product)>>laneBits
		}
	}
	return cosines
}
