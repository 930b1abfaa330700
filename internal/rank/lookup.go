package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/rank/match"
)

// askingWords say what a look-up wants to know of an entry, and not which one.
const askingWords = " argument arguments args command default defaults define definition directive docs documentation error errors" +
	" example examples exception exceptions flag function mean meaning means method option options param parameter parameters params" +
	" property raise raises result return returned returns setting signature syntax take takes throw throws usage use value values work works "

func isAsking(key string) bool {
	return strings.Contains(askingWords, " "+key+" ")
}

// A queryName is one of a query's names, or several words that spell one.
type queryName struct {
	name
	key string
	// from and to are the query's words that it covers.
	from, to int
	// filler is set for a word that a query has for its grammar or to ask.
	filler bool
}

// A lookup finds the entries that a query names.
type lookup struct {
	*Page
	words   []queryName
	byKey   map[string][]queryName
	entries map[string]int // how many entries have a name with each of those keys
}

// namedEntries returns the entries that query names, the likeliest first, and
// the query's words that say what it asks of that one.
func (p *Page) namedEntries(query string, words *match.Query) (sections []int, rest []string) {
	if !slices.ContainsFunc(p.Sections, func(s Section) bool { return s.Entry > 0 }) {
		return nil, nil
	}
	l := newLookup(p, query, words)
	type candidate struct {
		section int
		score   float64
	}
	var found []candidate
	for _, section := range l.candidates() {
		if score := l.score(section); score > 0 {
			found = append(found, candidate{section, score})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	// Those nearly as good are overloads, or the other name in "sub or subn".
	const nearly = 0.15
	for _, c := range found {
		if c.score >= found[0].score-nearly {
			sections = append(sections, c.section)
		}
	}
	if len(sections) > 0 {
		around := l.keysAround(sections[0])
		for _, word := range l.words {
			if !around[word.key] && words.Means(word.text) {
				rest = append(rest, word.text)
			}
		}
	}
	return sections, rest
}

func newLookup(p *Page, query string, words *match.Query) *lookup {
	const mostWords, mostParts = 40, 6
	l := &lookup{Page: p, byKey: map[string][]queryName{}, entries: map[string]int{}}
	for n := range names(query) {
		key := keyOf(n.own())
		filler := !n.isIdentifier() && (isAsking(key) || !words.Means(n.text))
		if l.words = append(l.words, queryName{n, key, len(l.words), len(l.words) + 1, filler}); len(l.words) == mostWords {
			break
		}
	}
	for i, joined := range l.words {
		l.byKey[joined.key] = append(l.byKey[joined.key], joined)
		for _, next := range l.words[i+1 : min(i+mostParts, len(l.words))] {
			joined = queryName{key: joined.key + next.key, from: i, to: next.to, filler: joined.filler && next.filler}
			l.byKey[joined.key] = append(l.byKey[joined.key], joined)
		}
	}
	delete(l.byKey, "")
	return l
}

// candidates returns the entries whose titles have one of the query's names.
func (l *lookup) candidates() (sections []int) {
	for i := 1; i < len(l.Sections); i++ {
		if s := &l.Sections[i]; s.Entry != i || s.from == s.to {
			continue
		}
		for n := range names(l.Sections[i].Title) {
			if key := keyOf(n.own()); l.byKey[key] != nil {
				l.entries[key]++
				sections = append(sections, i)
			}
		}
	}
	return slices.Compact(sections)
}

// score says how surely the query names an entry, or is 0.
func (l *lookup) score(section int) (best float64) {
	// More entries than overloads explain share a keyword or a type, not a name.
	const mostOverloads = 4
	around := l.keysAround(section)
	first := true
	for n := range names(l.Sections[section].Title) {
		key, sureness := keyOf(n.own()), 1.0
		switch {
		case first || n.called && !n.typed || strings.HasPrefix(n.text, "-"):
		case n.typed || l.entries[key] > mostOverloads:
			continue
		default:
			sureness = 0.7
		}
		first = false
		for _, asked := range l.byKey[key] {
			best = max(best, l.scoreName(asked, n, sureness, around))
		}
	}
	if l.Sections[section].Omission > 0 {
		best /= 2
	}
	return best
}

// scoreName judges one name of an entry. Whatever else of the query stands in
// the entry's title or above it adds to that. A plain word names an entry only
// if nothing else is asked: "how do I take a row out" is not about take().
func (l *lookup) scoreName(asked queryName, n name, score float64, around map[string]bool) float64 {
	const asTyped, supported = 0.2, 0.5
	score += asTyped * float64(asked.to-asked.from-1) // The longer name is meant.
	if asked.own() == n.own() {
		score += asTyped
	}
	if asked.text != asked.own() && strings.HasSuffix(n.text, asked.text) {
		score += asTyped // with its qualifiers
	}
	if asked.filler {
		score /= 2
	}
	isPlain := !asked.isIdentifier() && (asked.to-asked.from == 1 || !n.isIdentifier())
	for i, word := range l.words {
		segments := word.segments()
		switch {
		case asked.from <= i && i < asked.to:
			segments = segments[:max(len(segments)-1, 0)]
		case word.filler:
			continue
		case isPlain && !around[word.key]:
			return 0
		}
		for _, segment := range segments {
			if around[keyOf(segment)] {
				score += supported
			}
		}
	}
	return score
}

// keysAround returns the names in an entry's title, in those above it and in the page's.
func (l *lookup) keysAround(section int) map[string]bool {
	keys := map[string]bool{}
	for _, title := range append(l.Path(section), l.title) {
		for n := range names(title[:min(len(title), 4*MaxTitle)]) {
			for _, segment := range n.segments() {
				keys[keyOf(segment)] = true
			}
		}
	}
	return keys
}
