package rank

import (
	"context"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/reader/document"
)

// Lengths of an entry's passages, in characters.
const (
	entryLength = 700
	// wholeEntryLength is the most of an entry that is given whole, whatever is asked of it.
	wholeEntryLength = 1200
)

// namedRelevance is the least relevance of an entry that the query names.
const namedRelevance = 0.9

// askedField favours the start of a part such as "Returns" whose title is asked for.
const askedField = 4

// mostNamed is how many overloads of a name are given.
const mostNamed = 5

// A namedEntry is an entry that the query names.
type namedEntry struct {
	section int
	// asked scores its units by the rest of the query. It is nil if there is no rest.
	asked []float32
}

// sameThing lists the words by which manuals and their readers call one part of an entry.
var sameThing = [...]string{
	" arguments argument args parameters parameter params ",
	" throws throw raises raise exceptions exception errors ",
	" syntax usage synopsis ",
}

// lookUp returns the entries that the query names, and scores the parts of the
// first. If the query asks nothing else, it narrows scores to that name.
func (m *Measure) lookUp(ctx context.Context, weights *Features, scores []float32) (named []namedEntry) {
	sections, rest := m.namedEntries(m.text, m.query)
	if len(sections) > 0 && !slices.ContainsFunc(rest, func(word string) bool { return !isAsking(keyOf(word)) }) {
		m.keepMentions(ctx, scores, sections[0])
	}
	for _, section := range sections[:min(len(sections), mostNamed)] {
		named = append(named, namedEntry{section: section})
	}
	if len(rest) == 0 || len(named) == 0 {
		return named
	}
	asked := slices.Clone(rest)
	for _, word := range rest {
		for _, words := range sameThing {
			if strings.Contains(words, " "+strings.ToLower(word)+" ") {
				asked = append(asked, words)
			}
		}
	}
	// On a page of its own, the entry's name does not outweigh what is asked of it.
	s := &m.Sections[sections[0]]
	alone, err := Split(ctx, &document.Document{Blocks: m.Blocks[s.Block : m.Units[s.to-1].Block+1], Metadata: document.Metadata{Language: m.language}})
	if err != nil || len(alone.Units) != s.to-s.from {
		return named
	}
	parts, err := alone.Measure(ctx, strings.Join(asked, " "))
	if err != nil {
		return named
	}
	named[0].asked = parts.scores(ctx, weights)
	for _, field := range alone.Sections[min(2, len(alone.Sections)):] {
		if field.from < field.to && named[0].asked[field.from] != unrelated && parts.query.Relevance(match.Field{Text: field.Title, Weight: 1}) > 0 {
			named[0].asked[field.from] += askedField
		}
	}
	return named
}

// keepMentions leaves related only the units that have a name by which the query
// found an entry, or stand under it. Entries with a like name answer nothing.
func (m *Measure) keepMentions(ctx context.Context, scores []float32, entry int) {
	var asked []string
	for n := range names(m.Sections[entry].Title) {
		if own := n.own(); own != "" && strings.Contains(keyOf(strings.ReplaceAll(m.text, " ", "")), keyOf(own)) && !isAsking(keyOf(own)) {
			asked = append(asked, own)
		}
	}
	mentions := func(text string) bool {
		return slices.ContainsFunc(asked, func(own string) bool { return hasWhole(text, own) })
	}
	for i := 0; i < len(scores) && !ended(ctx, i); i++ {
		section := &m.Sections[m.Units[i].Section]
		if scores[i] != unrelated && !mentions(m.Content(i)) && !mentions(section.Title) && !mentions(m.Sections[section.Entry].Title) {
			scores[i] = unrelated
		}
	}
}

// takeNamed takes the opening of the entry that the query names, the part of it
// that is asked about, the openings of its namesakes, and then more of it.
func (c *chooser) takeNamed(count int) {
	if len(c.named) == 0 {
		return
	}
	entry := c.named[0]
	s := &c.Sections[entry.section]
	opening, part := c.run(entry.section, s.from), -1
	for i := range bestFirst(entry.asked) {
		part = s.from + i
		break
	}
	if count > 1 || part < opening.To {
		c.take(opening)
	}
	if part >= 0 && !c.taken[part] {
		c.take(c.grow(part, entryLength, c.sharesSection))
	}
	for _, namesake := range c.named[1:] {
		if from := c.Sections[namesake.section].from; len(c.choices) < count && !c.taken[from] {
			c.take(c.run(namesake.section, from))
		}
	}
	for i := range bestFirst(entry.asked) {
		if len(c.choices) >= count-1 {
			break
		}
		if !c.taken[s.from+i] {
			c.take(c.grow(s.from+i, entryLength, c.sharesSection))
		}
	}
	for i := s.from; i < s.to && len(c.choices) < count; i++ {
		if !c.taken[i] && c.Sections[c.Units[i].Section].Entry == entry.section {
			span := c.run(entry.section, i)
			c.take(span)
			i = span.To - 1
		}
	}
	for i := range c.choices {
		c.choices[i].named = true
	}
}

// run returns an entry's units from one on, up to the next entry: all, if they
// are few, and otherwise a passage's worth. From the start, it has the heading.
func (c *chooser) run(entry, from int) Span {
	s := Span{From: from, To: from + 1, Best: from}
	if from == c.Sections[entry].from {
		s.Headed = entry
	}
	length, enough := c.length(from), s.To
	for ; s.To < c.Sections[entry].to && !c.taken[s.To] && c.Sections[c.Units[s.To].Section].Entry == c.Sections[c.Units[from].Section].Entry; s.To++ {
		if length += c.length(s.To); length > wholeEntryLength {
			s.To = enough
			break
		}
		// A field's label goes with what follows it.
		if length <= entryLength && !c.Blocks[c.Units[s.To].Block].Term {
			enough = s.To + 1
		}
	}
	return s
}
