package match

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxQueryLetters bounds the work for a query. Later words are not matched.
const maxQueryLetters = 1000

// The weights of what is matched, against 1 for a whole word and 1 for its stem.
const (
	pairWeight      = 0.8
	ideographWeight = 0.7
	// commonWeight scales everything about a word that is there for grammar.
	commonWeight = 0.2
)

// A Query is the words that someone asked for.
type Query struct {
	// Words are all of its words, in order.
	Words []Word
	// Language is the language that its common words are of, or empty.
	Language string
	// ASCII is set if it has no other letters, as English does not.
	ASCII bool

	// terms are the words that carry meaning.
	terms []word
	// syllabic is set for Vietnamese, whose spaces part syllables that never
	// inflect and that differ by their accents alone.
	syllabic bool
	// weights says what each feature (a word, stem, pair or gram) is worth.
	weights []float64
	// features gives the number of a key, and sieve rules most keys out cheaply.
	features map[uint64]int32
	sieve    [1 << sieveBits / 64]uint64
}

const sieveBits = 15

// NewQuery prepares text for matching. language is that of the text to be
// searched, or empty.
func NewQuery(text, language string) *Query {
	const vietnameseAccents = "\u031b\u0323\u0309" // horn, dot below, hook
	q := &Query{features: map[uint64]int32{}, syllabic: strings.ContainsAny(norm.NFD.String(text), vietnameseAccents)}
	words, common, spoken := splitQuery(norm.NFKC.String(text), language)
	q.Language = spoken
	q.ASCII = !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
	previousWeight := 0.0
	for i := range words {
		w, weight := &words[i], 1.0
		if common[i] {
			weight = commonWeight
		} else if !slices.ContainsFunc(q.terms, func(t word) bool { return slices.Equal(t.letters, w.letters) }) {
			q.terms = append(q.terms, *w)
		}
		q.Words = append(q.Words, Word{w.letters, w.spaced(), common[i]})
		q.addWord(w, weight)
		if i > 0 && w.spaced() && words[i-1].spaced() {
			q.add(pairKey(words[i-1].stemKey(), w.stemKey()), pairWeight*math.Sqrt(weight*previousWeight))
		}
		previousWeight = weight
	}
	return q
}

// Means reports whether text has one of the query's words that carry meaning.
func (q *Query) Means(text string) bool {
	return slices.Contains(q.findTerms(text), 1)
}

func (q *Query) addWord(w *word, weight float64) {
	grams, gramWeight := w.appendGrams(nil), weight
	if w.spaced() {
		q.add(w.exactKey(), weight)
		q.add(w.stemKey(), weight)
		// A long word has more grams, but is not worth that many words.
		gramWeight /= math.Sqrt(float64(len(grams)))
	}
	for _, key := range grams {
		q.add(key, gramWeight)
	}
	if w.script == ideograph {
		for _, l := range w.letters {
			q.add(uint64(l), weight*ideographWeight)
		}
	}
}

func (q *Query) add(key uint64, weight float64) {
	if feature, ok := q.features[key]; ok {
		q.weights[feature] = max(q.weights[feature], weight)
		return
	}
	q.features[key] = int32(len(q.weights))
	q.weights = append(q.weights, weight)
	bit := sieveBit(key)
	q.sieve[bit/64] |= 1 << (bit % 64)
}

func sieveBit(key uint64) uint64 {
	return key * multiplier >> (64 - sieveBits)
}

func (q *Query) mayHave(key uint64) bool {
	bit := sieveBit(key)
	return q.sieve[bit/64]&(1<<(bit%64)) != 0
}
