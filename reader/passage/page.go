package passage

import (
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

// maxCodeBytes is the size above which code is a document that happens to be
// preformatted, such as an RFC, and is split between lines like a source file.
const maxCodeBytes = 16 << 10

// A page is a Source split into the units that passages are made of.
type page struct {
	Source
	views    []excerpt.Block
	units    []unit
	sections []section
}

// A unit is a sentence, a table row or a piece of code.
type unit struct {
	excerpt.Unit
	block, section int
}

// A section is a heading and what lies under it. Section 0 is the page's start,
// and has no heading.
type section struct {
	title         string
	block, parent int
}

func split(source Source) *page {
	p := &page{Source: source, views: make([]excerpt.Block, len(source.Blocks)), sections: []section{{}}}
	var units []excerpt.Unit
	for i := range p.Blocks {
		block := &p.Blocks[i]
		p.views[i] = excerpt.Of(block)
		if block.Kind == document.Heading {
			p.openSection(i)
		}
		switch {
		case block.Kind == document.Heading && !p.headsNothing(i):
			continue
		case block.Kind == document.Code && block.Source == "" && (block.Line > 0 || len(block.Text) > maxCodeBytes):
			units = p.views[i].LineUnits(units[:0])
		default:
			units = p.views[i].Units(units[:0])
		}
		for _, u := range units {
			p.units = append(p.units, unit{u, i, len(p.sections) - 1})
		}
	}
	return p
}

func (p *page) openSection(block int) {
	parent := len(p.sections) - 1
	for parent > 0 && levelOf(&p.Blocks[p.sections[parent].block]) >= levelOf(&p.Blocks[block]) {
		parent = p.sections[parent].parent
	}
	p.sections = append(p.sections, section{headingText(&p.Blocks[block]), block, parent})
}

// headsNothing reports whether a heading has no text under it, as in a list of
// headlines. It is then a passage itself.
func (p *page) headsNothing(heading int) bool {
	if heading+1 == len(p.Blocks) {
		return true
	}
	next := &p.Blocks[heading+1]
	return next.Kind == document.Heading && next.Level <= p.Blocks[heading].Level
}

func (p *page) content(i int) string {
	u := &p.units[i]
	return p.views[u.block].Content[u.From:u.To]
}

// length returns the characters of a unit as written, inline markup aside.
func (p *page) length(i int) int {
	text := p.content(i)
	length := utf8.RuneCountInString(text)
	if p.units[i].Header != "" {
		length += len("| ")*strings.Count(text, "\t") + len("|  |")
	}
	return length
}

func (p *page) headingPath(section int) []string {
	if section == 0 {
		return []string{}
	}
	path := p.headingPath(p.sections[section].parent)
	if title := p.sections[section].title; title != "" {
		path = append(path, title)
	}
	return path
}

// A span is the units from up to to, which make one passage, and its best unit.
type span struct {
	from, to, best int
}

// blocksOf returns a span as blocks.
func (p *page) blocksOf(s span) []document.Block {
	first, last := p.units[s.from], p.units[s.to-1]
	blocks := make([]document.Block, 0, last.block-first.block+1)
	for i := first.block; i <= last.block; i++ {
		from, to := 0, len(p.views[i].Content)
		if i == first.block {
			from = first.From
		}
		if i == last.block {
			to = last.To
		}
		blocks = append(blocks, p.views[i].Slice(from, to))
	}
	return blocks
}

// wordsOf returns a span's content, without markup.
func (p *page) wordsOf(s span) string {
	var words strings.Builder
	for i := s.from; i < s.to; i++ {
		words.WriteString(p.content(i))
		words.WriteByte(' ')
	}
	return words.String()
}
