package match

import "math"

// BM25's constants: how soon repeats stop counting, and how much length weighs.
const (
	saturation   = 0.9
	lengthWeight = 0.5
)

// An Index records where a query's features occur in a series of texts, which
// are numbered from 0 in the order added. It keeps nothing else of them.
type Index struct {
	query   *Query
	scanner camelScanner
	keys    []uint64

	hits    []int32 // the features found, text after text
	ends    []int   // ends[i] is where the hits of text i start
	lengths []int   // lengths[i] is the letters before text i

	textsWith []int32 // how many texts have each feature
	lastText  []int32 // and the last that had it, from 1
	weights   []float64
	inTitle   []bool

	counts  []float64 // Score's tally
	counted []int32
}

// NewIndex returns an empty index for q.
func NewIndex(q *Query) *Index {
	n := len(q.weights)
	return &Index{
		query: q, ends: []int{0}, lengths: []int{0},
		textsWith: make([]int32, n), lastText: make([]int32, n), counts: make([]float64, n),
		inTitle: make([]bool, n),
	}
}

// Add reads the next text and returns its number. It shows each word to also, if
// that is not nil, which saves another index from reading the text again.
func (x *Index) Add(text string, also func(Word)) int {
	number := len(x.ends) - 1
	length, previous := x.lengths[number], uint64(0)
	for x.scanner.reset(text); x.scanner.next(); {
		w := &x.scanner.word
		if length += len(w.letters); also != nil {
			also(Word{Letters: w.letters, Spaced: w.spaced()})
		}
		keys := w.appendGrams(x.keys[:0])
		if w.spaced() {
			stem := w.stemKey()
			keys, previous = append(keys, w.exactKey(), stem, pairKey(previous, stem)), stem
		} else if w.script == ideograph {
			for _, l := range w.letters {
				keys = append(keys, uint64(l))
			}
		}
		for _, key := range keys {
			if x.query.mayHave(key) {
				x.record(key, int32(number+1))
			}
		}
		x.keys = keys
	}
	x.ends, x.lengths = append(x.ends, len(x.hits)), append(x.lengths, length)
	return number
}

// AddTitle reads the title of the page that the texts are from.
func (x *Index) AddTitle(title string) {
	number := x.Add(title, nil)
	for _, feature := range x.hits[x.ends[number]:] {
		x.inTitle[feature] = true
	}
}

// Most returns the score of a text that has all of the query many times over,
// and how much of that the title's words make up.
func (x *Index) Most() (all, title float64) {
	if x.weights == nil {
		x.weigh()
	}
	for feature, weight := range x.weights {
		if all += weight; x.inTitle[feature] {
			title += weight
		}
	}
	return all, title
}

func (x *Index) record(key uint64, text int32) {
	feature, ok := x.query.features[key]
	if !ok {
		return
	}
	x.hits = append(x.hits, feature)
	if x.lastText[feature] != text {
		x.lastText[feature] = text
		x.textsWith[feature]++
	}
}

// A Range is the texts From up to To, whose hits each count as Weight.
type Range struct {
	From, To int
	Weight   float64
}

// Score returns the BM25 score of the ranges as one document, and the same
// without the title's words, which say what the page is about and not where to
// look in it. The first range alone gives the length, against that of usual
// average texts. No text may be added after the first call.
func (x *Index) Score(usual float64, ranges ...Range) (all, untitled float64) {
	if x.weights == nil {
		x.weigh()
	}
	counted := x.counted[:0]
	for _, r := range ranges {
		for _, feature := range x.hits[x.ends[r.From]:x.ends[r.To]] {
			if x.counts[feature] == 0 {
				counted = append(counted, feature)
			}
			x.counts[feature] += r.Weight
		}
	}
	texts := len(x.ends) - 1
	average := usual * float64(x.lengths[texts]+1) / float64(texts)
	length := float64(x.lengths[ranges[0].To] - x.lengths[ranges[0].From])
	damping := saturation * (1 - lengthWeight + lengthWeight*length/average)
	for _, feature := range counted {
		count := x.counts[feature]
		score := x.weights[feature] * count / (count + damping)
		if all += score; !x.inTitle[feature] {
			untitled += score
		}
		x.counts[feature] = 0
	}
	x.counted = counted
	return all, untitled
}

// weigh makes a feature count the more, the fewer texts have it.
func (x *Index) weigh() {
	texts := float64(len(x.ends) - 1)
	x.weights = make([]float64, len(x.textsWith))
	for feature, with := range x.textsWith {
		x.weights[feature] = x.query.weights[feature] * math.Log((texts+1)/(float64(with)+0.5))
	}
}
