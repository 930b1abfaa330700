package meaning

import (
	"cmp"
	"math"
	"slices"

	"github.com/okur-reader/okur/internal/rank/match"
)

// An Index compares a series of texts, numbered from 0, with a query. A piece
// counts the more, the fewer of the texts have it.
type Index struct {
	query *Query

	// seen are the distinct pieces, from 1, and slots gives each of the table's its place there.
	seen  []seenPiece
	slots []int32
	// pieces are the slots of each text's pieces, and ends[i] is where those of text i start.
	pieces []int32
	ends   []int32
	// recent spares most words the search of the table, which is too large for the processor's cache.
	recent [1 << recentBits]splitWord

	direction Vector
	terms     terms
}

const recentBits = 11

// A splitWord says where in pieces a word has been split before.
type splitWord struct {
	key      uint64
	from, to int32
}

type seenPiece struct {
	piece, texts, lastText, weight int32
	cosines                        [maxTerms]float32
}

// NewIndex returns an empty index for q, with room for so many texts.
func NewIndex(q *Query, texts int) *Index {
	const usualPieces, usualDistinct, mostAhead = 24, 6, 2000 // for each text
	ahead := min(texts, mostAhead)
	return &Index{
		query: q, slots: make([]int32, q.table.size()), seen: make([]seenPiece, 1, 1+usualDistinct*ahead),
		pieces: make([]int32, 0, usualPieces*ahead), ends: make([]int32, 1, 1+texts),
	}
}

// AddWord reads the next word of a text.
func (x *Index) AddWord(word match.Word) {
	from := len(x.pieces)
	if from-int(x.ends[len(x.ends)-1]) >= mostPieces {
		return
	}
	key := seed(word.Spaced)
	for _, letter := range word.Letters {
		key = extend(key, letter)
	}
	known := &x.recent[key>>(64-recentBits)]
	if known.key == key {
		x.pieces = append(x.pieces, x.pieces[known.from:known.to]...)
		return
	}
	x.pieces = x.query.table.appendPieces(x.pieces, word)
	for i, piece := range x.pieces[from:] {
		if x.slots[piece] == 0 {
			x.slots[piece] = int32(len(x.seen))
			x.seen = append(x.seen, seenPiece{piece: piece})
		}
		x.pieces[from+i] = x.slots[piece]
	}
	*known = splitWord{key, int32(from), int32(len(x.pieces))}
}

// EndText ends a text, and starts the next.
func (x *Index) EndText() {
	start, number := x.ends[len(x.ends)-1], int32(len(x.ends))
	for _, slot := range x.pieces[start:] {
		if s := &x.seen[slot]; s.lastText != number {
			s.texts, s.lastText = s.texts+1, number
		}
	}
	x.ends = append(x.ends, int32(len(x.pieces)))
}

// Weigh ends the adding of texts, and must come before any comparison.
func (x *Index) Weigh() {
	// A short page says little about what is rare, so it counts as a longer one.
	texts := float64(len(x.ends) + 10)
	for i := range x.seen {
		rarity := math.Log(texts/float64(x.seen[i].texts+1)) / math.Log(texts)
		x.seen[i].weight = int32(math.Ceil(mostWeight * rarity))
	}
	weight := func(piece int32) int { return int(x.seen[x.slots[piece]].weight) }
	x.direction = x.query.direction(weight)
	x.chooseTerms(weight)
	// Rows are copied in batches, since the processor then waits for them all at once.
	var rows [32][dimensions]byte
	for batch := range slices.Chunk(x.seen[1:], len(rows)) {
		for i := range batch {
			copy(rows[i][:], x.query.table.row(batch[i].piece))
		}
		for i := range batch {
			batch[i].cosines = x.terms.cosines(&rows[i])
		}
	}
}

// chooseTerms takes the query's words that weigh the most.
func (x *Index) chooseTerms(weight func(piece int32) int) {
	type term struct {
		vector *Vector
		weight float32
	}
	var all []term
	for _, word := range x.query.words {
		if word.common || len(word.pieces) == 0 {
			continue
		}
		var s sum
		rarest := 0
		for _, piece := range word.pieces {
			s.add(x.query.table.row(piece), weight(piece))
			rarest = max(rarest, weight(piece))
		}
		all = append(all, term{s.flush(), float32(rarest)})
	}
	slices.SortStableFunc(all, func(a, b term) int { return cmp.Compare(b.vector.length(), a.vector.length()) })
	all = all[:min(len(all), maxTerms)]
	total := float32(0)
	for _, t := range all {
		total += t.weight
	}
	for i, t := range all {
		t.vector.normalize()
		x.terms.set(i, t.vector, t.weight/total)
	}
}

// Vector returns the vector of a text.
func (x *Index) Vector(text int) Vector {
	var s sum
	for _, slot := range x.pieces[x.ends[text]:x.ends[text+1]] {
		s.add(x.query.table.row(x.seen[slot].piece), int(x.seen[slot].weight))
	}
	return *s.flush()
}

// Cosine compares a vector with the whole query.
func (x *Index) Cosine(v *Vector) float32 {
	return v.cosine(&x.direction)
}

// Cover returns how near a text comes to each of the query's words with its
// nearest piece, as a mean from 0 to 1.
func (x *Index) Cover(text int) (cover float32) {
	var nearest [maxTerms]float32
	for _, slot := range x.pieces[x.ends[text]:x.ends[text+1]] {
		for term, cosine := range &x.seen[slot].cosines {
			if cosine > nearest[term] {
				nearest[term] = cosine
			}
		}
	}
	for term, cosine := range nearest {
		cover += x.terms.shares[term] * cosine
	}
	return cover
}
