package meaning

import (
	"strings"

	"github.com/okur-reader/okur/internal/rank/match"
)

// commonDivisor lessens the weight of a query's word that is there for grammar.
const commonDivisor = 4

// A scale says which cosine unrelated texts reach by chance, and from which a
// text counts as near. Texts in one language share its small words and
// endings, which brings them nearer than a translation is.
type scale struct{ chance, near float32 }

var (
	inEnglish       = scale{0.42, 0.6}
	inOtherLanguage = scale{0.55, 0.8}
	acrossLanguages = scale{0.08, 0.45}
	// perhapsAcross is for keywords that may be in another language, or in none.
	perhapsAcross = scale{0.3, 0.5}
)

// A Query is a query's words as the pieces of one table.
type Query struct {
	table *table
	words []queryWord
	scale scale
	// unweighted is its direction where no page says what is rare.
	unweighted Vector
}

type queryWord struct {
	pieces []int32
	common bool
}

// NewQuery prepares a query for texts of which sample is a part, and whose
// declared language is a BCP 47 tag or empty. The English table is the better
// one, but only if the query and the texts are in English.
func NewQuery(words *match.Query, sample, language string) *Query {
	switch textsInEnglish := isEnglish(sample, language); {
	case !textsInEnglish && words.Language != "en":
		return splitQuery(multilingual(), words, inOtherLanguage)
	case !textsInEnglish || words.Language != "" && words.Language != "en":
		return splitQuery(multilingual(), words, acrossLanguages)
	case words.Language == "en" || words.ASCII && mostlyWhole(english(), words):
		return splitQuery(english(), words, inEnglish)
	case !words.ASCII:
		return splitQuery(multilingual(), words, acrossLanguages)
	}
	// Keywords do not tell their language, but break into fewer pieces in its table.
	if countPieces(multilingual(), words) < countPieces(english(), words) {
		return splitQuery(multilingual(), words, perhapsAcross)
	}
	return splitQuery(english(), words, inEnglish)
}

// IsEnglish reports whether the query and the texts are in English.
func (q *Query) IsEnglish() bool { return q.scale == inEnglish }

// splitQuery leaves out the words that break into scraps, as made-up words and
// codes do. Their pieces would only be noise.
func splitQuery(t *table, words *match.Query, s scale) *Query {
	q, means := &Query{table: t, scale: s}, false
	for _, word := range words.Words {
		pieces := t.appendPieces(nil, word)
		switch {
		case len(pieces) == 0 || word.Spaced && len(pieces) > 2 && 2*len(pieces) > len(word.Letters):
			continue
		case word.Spaced:
			q.words = append(q.words, queryWord{pieces, word.Common})
		default:
			for i := range pieces { // In a phrase without spaces, each piece is a word.
				q.words = append(q.words, queryWord{pieces[i : i+1], word.Common})
			}
		}
		means = means || !word.Common
	}
	if !means {
		q.words = nil
	}
	q.unweighted = q.direction(func(int32) int { return 1 })
	return q
}

func countPieces(t *table, words *match.Query) (count int) {
	for _, word := range words.Words {
		count += len(t.appendPieces(nil, word))
	}
	return count
}

// mostlyWhole reports whether a table has more than half of a query's words in one piece.
func mostlyWhole(t *table, words *match.Query) bool {
	whole := 0
	for _, word := range words.Words {
		if len(t.appendPieces(nil, word)) == 1 {
			whole++
		}
	}
	return 2*whole > len(words.Words)
}

// isEnglish goes by a text's short words, since many pages declare no language
// or their template's. These make up a seventh of English prose, and less of
// lists and tables.
func isEnglish(text, declared string) bool {
	words, english := 0, 0
	for word := range strings.FieldsSeq(text) {
		words += 1 + len(word)/24 // A long run is many words in a script without spaces.
		switch word {
		case "the", "The", "of", "and", "with", "that", "this", "This", "you", "it", "by", "from", "are", "or", "be":
			english++
		}
	}
	if strings.HasPrefix(strings.ToLower(declared), "en") {
		return 50*english > words
	}
	return 20*english > words
}

// direction returns the query's vector, of length 1, with its pieces weighted by weight.
func (q *Query) direction(weight func(piece int32) int) Vector {
	var s sum
	for _, word := range q.words {
		for _, piece := range word.pieces {
			if word.common {
				s.add(q.table.row(piece), weight(piece)/commonDivisor)
			} else {
				s.add(q.table.row(piece), weight(piece))
			}
		}
	}
	s.flush().normalize()
	return s.total
}

// Cosine compares the query with a text, whatever page it is from.
func (q *Query) Cosine(text string) float32 {
	var s sum
	var words match.Words
	var pieces []int32
	for words.Reset(text); len(pieces) < mostPieces && words.Next(); {
		pieces = q.table.appendPieces(pieces, words.Word())
	}
	for _, piece := range pieces {
		s.add(q.table.row(piece), 1)
	}
	return s.flush().cosine(&q.unweighted)
}

// Nearness judges a text from 0, as near as by chance, to 1.
func (q *Query) Nearness(text string) float64 {
	return float64(min(max((q.Cosine(text)-q.scale.chance)/(q.scale.near-q.scale.chance), 0), 1))
}

// IsNear reports whether a cosine is more than a faint one.
func (q *Query) IsNear(cosine float32) bool {
	return cosine > q.scale.chance/2
}
