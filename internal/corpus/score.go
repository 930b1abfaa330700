package corpus

import (
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/words"
)

// A Score holds a benchmark's figures, each from 0 to 1.
type Score struct{ Precision, Recall, F1 float64 }

// A Match counts what one answer shares with its reference, in the terms of
// the record's benchmark: words, runs of four words, or snippets.
type Match struct{ Shared, Got, Wanted int }

// Benchmarks that have a metric of their own. Any other is scored by words.
const (
	zyte        = "zyte"
	trafilatura = "trafilatura"
)

// Compare matches an answer, as Markdown, with the record's reference.
func (r *Record) Compare(markdown string) Match {
	text := PlainText(markdown)
	switch {
	case strings.HasPrefix(r.Corpus, zyte):
		return matchBags(shingles(Words(text)), shingles(Words(r.Text)))
	case strings.HasPrefix(r.Corpus, trafilatura):
		found := countSnippets(text, r.With)
		return Match{Shared: found, Got: found + countSnippets(text, r.Without), Wanted: len(r.With)}
	}
	return matchBags(Words(strings.ToLower(text)), Words(strings.ToLower(r.Text)))
}

// SharedWords counts the words of the record's reference that a plain text has.
func (r *Record) SharedWords(text string) int {
	return matchBags(Words(strings.ToLower(text)), Words(strings.ToLower(r.Text))).Shared
}

// Total applies the metric of the named corpus to the matches of its pages.
func Total(corpus string, matches []Match) Score {
	var precision, recall, f1 mean
	switch {
	case strings.HasPrefix(corpus, zyte):
		for _, m := range matches {
			precision.add(ratio(m.Shared, m.Got), min(m.Got, 1))
			recall.add(ratio(m.Shared, m.Wanted), min(m.Wanted, 1))
		}
	case strings.HasPrefix(corpus, trafilatura):
		for _, m := range matches {
			precision.add(ratio(m.Shared, m.Got), m.Got)
			recall.add(ratio(m.Shared, m.Wanted), m.Wanted)
		}
	default:
		for _, m := range matches {
			if m == (Match{}) {
				m = Match{1, 1, 1} // nothing was the right answer
			}
			precision.add(ratio(m.Shared, m.Got), 1)
			recall.add(ratio(m.Shared, m.Wanted), 1)
			f1.add(ratio(2*m.Shared, m.Got+m.Wanted), 1)
		}
		return Score{precision.value(), recall.value(), f1.value()}
	}
	p, r := precision.value(), recall.value()
	return Score{p, r, ratio(2*p*r, p+r)}
}

// Words returns the runs of letters, numbers and underscores in text.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

func shingles(words []string) []string {
	const length = 4
	var runs []string
	for i := 0; i < len(words) && (i == 0 || i+length <= len(words)); i++ {
		runs = append(runs, strings.Join(words[i:min(i+length, len(words))], " "))
	}
	return runs
}

func matchBags(got, wanted []string) Match {
	left := make(map[string]int, len(wanted)/2)
	for _, item := range wanted {
		left[item]++
	}
	match := Match{Got: len(got), Wanted: len(wanted)}
	for _, item := range got {
		if left[item] > 0 {
			left[item]--
			match.Shared++
		}
	}
	return match
}

func countSnippets(text string, snippets []string) (found int) {
	text = words.OneLine(text)
	for _, snippet := range snippets {
		if strings.Contains(text, words.OneLine(snippet)) {
			found++
		}
	}
	return found
}

type mean struct{ sum, weight float64 }

func (m *mean) add(value float64, weight int) {
	m.sum += value * float64(weight)
	m.weight += float64(weight)
}

func (m mean) value() float64 { return ratio(m.sum, m.weight) }

func ratio[T int | float64](part, whole T) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
