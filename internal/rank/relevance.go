package rank

import (
	"strings"

	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/internal/rank/meaning"
)

// How much a query's word counts toward relevance when only a heading above the
// passage, or only the page's title, has it.
const (
	headingRelevance = 0.9
	titleRelevance   = 0.75
)

// mostByMeaning is the relevance of a text that is near in meaning alone. To the
// vectors, 2018 is as near to 2019 as a folder is to a directory.
const mostByMeaning = 0.49

// Relevance judges each text against query, from 0 to 1, by the query's words
// that it holds or else by its meaning. Above 0.5, the text is about the query.
// It depends on no other text, so it compares across pages.
func Relevance(query string, texts []string) []float64 {
	words := match.NewQuery(query, "")
	near := meaning.NewQuery(words, sampleOf(len(texts), func(i int) string { return texts[i] }), "")
	scores := make([]float64, len(texts))
	for i, text := range texts {
		scores[i] = max(words.Relevance(match.Field{Text: text, Weight: 1}), mostByMeaning*near.Nearness(text))
	}
	return scores
}

// relevance judges a span on the scale of [Relevance].
func (r *Ranking) relevance(s Span, titleWeight float64) float64 {
	u := r.Units[s.Best]
	byWords := r.query.Relevance(
		match.Field{Text: r.wordsOf(s), Weight: 1},
		match.Field{Text: u.Header + " " + strings.Join(r.Path(u.Section), " "), Weight: headingRelevance},
		match.Field{Text: r.title, Weight: titleWeight},
	)
	return max(byWords, mostByMeaning*r.meaning.Nearness(r.Content(s.Best)))
}

// sampleOf returns enough of count texts, from all over, to tell their language by.
func sampleOf(count int, text func(i int) string) string {
	const texts, bytesEach = 60, 300
	var sample strings.Builder
	for i := 0; i < count; i += count/texts + 1 {
		sample.WriteString(text(i)[:min(len(text(i)), bytesEach)])
		sample.WriteByte(' ')
	}
	return sample.String()
}
