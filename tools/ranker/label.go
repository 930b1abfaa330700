package main

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/document"
)

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// A page has its units' letters in one string, in which evidence is looked for.
type page struct {
	*rank.Page
	letters string
	ends    []int
}

func newPage(doc *document.Document) *page {
	split, _ := rank.Split(context.Background(), doc)
	p := &page{Page: split}
	var all strings.Builder
	for i := range p.Units {
		all.WriteString(letters(p.Content(i)))
		p.ends = append(p.ends, all.Len())
	}
	p.letters = all.String()
	return p
}

func (p *page) ask(query string, fold int, evidence []string) *question {
	m, _ := p.Measure(context.Background(), query)
	return &question{m, fold, evidence, newExample(m, p.answers(evidence))}
}

// answers returns the units that hold the middle of a run of evidence.
func (p *page) answers(evidence []string) map[int]bool {
	units := map[int]bool{}
	for _, run := range evidence {
		for from := 0; run != ""; {
			at := strings.Index(p.letters[from:], run)
			if at < 0 {
				break
			}
			unit, _ := slices.BinarySearch(p.ends, from+at+len(run)/2+1)
			units[unit], from = true, from+at+len(run)
		}
	}
	return units
}

// An example is the units that a question is fitted on.
type example []candidate

type candidate struct {
	features rank.Features
	answers  bool
	// offset is the logarithm of the number of units that this one stands for.
	offset float32
}

// newExample takes the answers, the wrong units that match best, and a sample of the rest.
func newExample(m *rank.Measure, answers map[int]bool) (e example) {
	const hardest, sampled = 50, 40
	if len(answers) == 0 {
		return nil
	}
	var wrong []candidate
	for i := range m.Units {
		if c := (candidate{features: m.Features(i), answers: answers[i]}); c.answers {
			e = append(e, c)
		} else {
			wrong = append(wrong, c)
		}
	}
	match, order := make([]float32, len(wrong)), make([]int, len(wrong))
	for i := range wrong {
		match[i], order[i] = 4*wrong[i].features[rank.WordsNear]+wrong[i].features[rank.Cosine], i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(match[b], match[a]) })
	stride := max((len(wrong)-hardest)/sampled, 1)
	for place, i := range order {
		if place >= hardest {
			wrong[i].offset = float32(math.Log(float64(stride)))
		}
		if place < hardest || place%stride == 0 {
			e = append(e, wrong[i])
		}
	}
	return e
}
