package rank

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

const (
	// MaxTitle is the characters of a heading that a path or an outline gives.
	MaxTitle = 120
	// termLevel puts a term below every heading.
	termLevel = 7
)

// A Section is a heading or a term, and what lies under it. Section 0 is the
// page's start, and has no title.
type Section struct {
	Title string
	// Block is the first block of the heading or term, and Body the first after them.
	Block, Body int
	Parent      int
	// Entry is this section or the nearest around it that is an entry, or 0.
	Entry int
	// Omission is the section at the root of the left-out part that this is in, or 0.
	Omission int

	level      int
	references bool
	// floor is the least Depth of a block that still lies in the section.
	floor uint8
	// from and to are its units, with those of the sections in it.
	from, to int
}

// openOmission starts a section for a part that was left out of the main content.
func (p *Page) openOmission(omission document.Omission) int {
	number, block := len(p.Sections), len(p.Views)
	p.Sections = append(p.Sections, Section{
		Title: excerpt.Line(omission.Label, MaxTitle), Block: block, Body: block, Omission: number, from: len(p.Units),
	})
	return number
}

// sectionOf returns the section of block i, given that of the block before it.
// It opens one if the block is a heading or a term.
func (p *Page) sectionOf(i, end, at, root int) int {
	if i < p.Sections[at].Body {
		return at
	}
	block := &p.Blocks[i]
	s := Section{Block: i, Body: i + 1, Omission: p.Sections[root].Omission, floor: block.Depth, from: len(p.Units)}
	switch {
	case block.Term:
		for s.Body < end && p.Blocks[s.Body].Term && p.Blocks[s.Body].Depth == block.Depth {
			s.Body++
		}
		if s.Body < end && p.Blocks[s.Body].Depth > block.Depth {
			s.floor++
		}
		s.level, s.Title = termTitle(p.Blocks[i:s.Body])
	case block.Kind == document.Heading:
		s.level, s.Title = LevelOf(block), TitleOf(block)
	case isAnchoredName(block):
		s.level, s.Title = termLevel, TitleOf(block)
	}
	for ; at != root; at = p.Sections[at].Parent {
		open := &p.Sections[at]
		isSibling := s.level > 0 && s.level <= open.level && p.Blocks[open.Block].Depth == block.Depth
		if block.Depth >= open.floor && !isSibling {
			break
		}
	}
	if s.level == 0 {
		return at
	}
	s.Parent, s.references = at, p.Sections[at].references || p.Blocks[i].Depth == 0 && s.level < termLevel && titlesReferences(s.Title)
	p.Sections = append(p.Sections, s)
	return len(p.Sections) - 1
}

// termTitle returns the heading among the blocks of a term, or else all its names.
func termTitle(blocks []document.Block) (level int, title string) {
	const mostNames = 8
	var names []string
	for i := range blocks[:min(len(blocks), mostNames)] {
		if blocks[i].Kind == document.Heading {
			return LevelOf(&blocks[i]), TitleOf(&blocks[i])
		}
		names = append(names, TitleOf(&blocks[i]))
	}
	return termLevel, excerpt.Line(strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ", "), MaxTitle)
}

// isAnchoredName reports whether a paragraph serves as a term in a page that
// has no markup for one: a link can lead to it, and it is short and starts and
// mostly stays in bold or code.
func isAnchoredName(block *document.Block) bool {
	const marks = document.Strong | document.InlineCode
	if block.Kind != document.Paragraph || len(block.Anchors) == 0 || len(block.Spans) == 0 || block.Spans[0].Marks&marks == 0 {
		return false
	}
	marked, all := markedLength(block.Spans, marks)
	return all <= MaxTitle && 3*marked >= 2*all
}

// markedLength returns the bytes of spans that have any of marks, and of all.
func markedLength(spans []document.Span, marks document.Marks) (marked, all int) {
	for i := range spans {
		if all += len(spans[i].Text); spans[i].Marks&marks != 0 {
			marked += len(spans[i].Text)
		}
	}
	return marked, all
}

// closeSections finds where each section's units end.
func (p *Page) closeSections() {
	for i, u := range p.Units {
		p.Sections[u.Section].to = i + 1
	}
	for i := len(p.Sections) - 1; i > 0; i-- {
		s := &p.Sections[i]
		if s.to = max(s.to, s.from); s.Omission != i {
			p.Sections[s.Parent].to = max(p.Sections[s.Parent].to, s.to)
		}
	}
}

// LevelOf returns a heading's level, from 1 to 6.
func LevelOf(heading *document.Block) int {
	return min(max(heading.Level, 1), termLevel-1)
}

// TitleOf returns a heading or a term as one short line.
func TitleOf(block *document.Block) string {
	if block.Kind == document.Code {
		return excerpt.Line(block.Text, MaxTitle)
	}
	return excerpt.Line(document.TextOf(block.Spans), MaxTitle)
}

// Path returns the titles above and of a section, outermost first.
func (p *Page) Path(section int) []string {
	if section == 0 {
		return []string{}
	}
	s := &p.Sections[section]
	path := p.Path(s.Parent)
	// A left-out part is most often labelled by its own first heading.
	repeatsLabel := s.Parent > 0 && s.Parent == s.Omission && s.Title == p.Sections[s.Parent].Title
	if s.Title != "" && !repeatsLabel {
		path = append(path, s.Title)
	}
	return path
}
