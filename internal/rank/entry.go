package rank

import (
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// findEntries marks the sections that define something by name: terms, and
// headings that are signatures or identifiers.
func (p *Page) findEntries() {
	const leastSeries = 3
	type tally struct{ headings, identifiers int }
	repeats, under := map[string]int{}, make([]tally, len(p.Sections))
	for _, s := range p.Sections[1:] {
		if s.level == termLevel {
			repeats[s.Title]++
			continue
		}
		if under[s.Parent].headings++; hasIdentifier(s.Title) {
			under[s.Parent].identifiers++
		}
	}
	for i := 1; i < len(p.Sections); i++ {
		s := &p.Sections[i]
		s.Entry = p.Sections[s.Parent].Entry
		var isEntry bool
		switch siblings := under[s.Parent]; {
		case s.Title == "" || s.Omission == i:
		case s.level == termLevel:
			// "Returns:" is a field of the entry around it.
			isEntry = s.Entry == 0 || !strings.HasSuffix(s.Title, ":") && (repeats[s.Title] < leastSeries || hasIdentifier(s.Title))
			isEntry = isEntry || p.Sections[s.Parent].level == termLevel && p.Sections[s.Parent].Entry != s.Parent
		default:
			// "YouTube" alone is a topic, but "Timeout" among identifiers is one too.
			isEntry = p.isSignature(s) || siblings.identifiers >= leastSeries && 2*siblings.identifiers > siblings.headings
		}
		if isEntry {
			s.Entry = i
		}
	}
}

// EntryOf returns the section of the entry that a unit is in, or 0.
func (p *Page) EntryOf(unit int) int {
	return p.Sections[p.Units[unit].Section].Entry
}

// isSignature reports whether a heading is code, or names the call that follows it.
func (p *Page) isSignature(s *Section) bool {
	const reach = 300 // bytes of modifiers and types before a name
	heading := &p.Blocks[s.Block]
	if code, all := markedLength(heading.Spans, document.InlineCode); heading.Term || 2*code > all {
		return true
	}
	for name := range names(s.Title) {
		if name.called || strings.Contains(name.text, "_") {
			return true
		}
	}
	if s.Body == len(p.Views) || strings.Contains(s.Title, " ") {
		return false
	}
	next := p.Views[s.Body].Content
	return strings.Contains(next[:min(len(next), reach)], s.Title+"(")
}

func hasIdentifier(title string) bool {
	for name := range names(title) {
		if name.isIdentifier() {
			return true
		}
	}
	return false
}
