// Package rank finds the parts of a page that answer a query. It splits the page
// into sections and sentences, scores each sentence by a linear model over its
// words, meaning and place, and grows passages around the best.
package rank

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

// maxCodeBytes is the size above which code is a document that happens to be
// preformatted, such as an RFC, and is split between lines like a source file.
const maxCodeBytes = 16 << 10

// A Page is a document split into the units that passages are made of.
type Page struct {
	// Blocks are those of the main content, and then those that were left out.
	Blocks   []document.Block
	Views    []excerpt.Block
	Units    []Unit
	Sections []Section

	title, language string
}

// A Unit is a sentence, a table row or a piece of code.
type Unit struct {
	excerpt.Unit
	Block, Section int
	// length is its characters as written, inline markup aside.
	length int
}

// Split prepares a document for ranking. It fails only if ctx ends.
func Split(ctx context.Context, doc *document.Document) (*Page, error) {
	p := &Page{Blocks: slices.Clip(doc.Blocks), Sections: []Section{{}}, title: doc.Title, language: doc.Language}
	for _, omission := range doc.LeftOut {
		p.Blocks = append(p.Blocks, omission.Blocks...)
	}
	p.Views = make([]excerpt.Block, 0, len(p.Blocks))
	p.splitBlocks(ctx, 0, len(doc.Blocks))
	for _, omission := range doc.LeftOut {
		p.splitBlocks(ctx, p.openOmission(omission), len(p.Views)+len(omission.Blocks))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.closeSections()
	p.findEntries()
	return p, nil
}

// splitBlocks takes the blocks up to end into the section root.
func (p *Page) splitBlocks(ctx context.Context, root, end int) {
	var units []excerpt.Unit
	section := root
	for i := len(p.Views); i < end && !ended(ctx, i); i++ {
		block := &p.Blocks[i]
		p.Views = append(p.Views, excerpt.Of(block))
		section = p.sectionOf(i, end, section, root)
		switch {
		case block.Kind == document.Heading && !block.Term && !p.headsNothing(i, end):
			continue
		case block.Kind == document.Code && block.Source == "" && (block.Line > 0 || len(block.Text) > maxCodeBytes):
			units = p.Views[i].LineUnits(units[:0])
		default:
			units = p.Views[i].Units(units[:0])
		}
		p.Units = slices.Grow(p.Units, len(units))
		for _, u := range units {
			p.Units = append(p.Units, Unit{u, i, section, lengthOf(u, p.Views[i].Content)})
		}
	}
}

// ended reports whether ctx has ended, but looks only every so many steps.
func ended(ctx context.Context, step int) bool {
	return step%64 == 0 && ctx.Err() != nil
}

// headsNothing reports whether a heading has no text under it, as in a list of
// headlines. It is then a passage itself.
func (p *Page) headsNothing(heading, end int) bool {
	if heading+1 == end {
		return true
	}
	next := &p.Blocks[heading+1]
	return next.Kind == document.Heading && next.Level <= p.Blocks[heading].Level
}

// Content returns a unit's text, without markup.
func (p *Page) Content(i int) string {
	u := &p.Units[i]
	return p.Views[u.Block].Content[u.From:u.To]
}

func lengthOf(u excerpt.Unit, content string) int {
	text, length := content[u.From:u.To], 0
	for i := range len(text) { // Decoding each character takes three times as long.
		if utf8.RuneStart(text[i]) {
			length++
		}
	}
	if u.Header != "" {
		length += len("| ")*strings.Count(text, "\t") + len("|  |")
	}
	return length
}

func (p *Page) length(i int) int { return p.Units[i].length }

// A Span is the units From up to To, which make one passage, and its Best unit.
type Span struct {
	From, To, Best int
	// Headed is set if the passage starts with the heading of this section, an entry.
	Headed int
}

// BlocksOf returns a span as blocks.
func (p *Page) BlocksOf(s Span) []document.Block {
	first, last := p.Units[s.From], p.Units[s.To-1]
	start := first.Block
	if s.Headed > 0 {
		start = min(start, p.Sections[s.Headed].Block)
	}
	blocks := make([]document.Block, 0, last.Block-start+1)
	for i := start; i <= last.Block; i++ {
		from, to := 0, len(p.Views[i].Content)
		if i == first.Block && s.Headed == 0 {
			from = first.From
		}
		if i == last.Block {
			to = last.To
		}
		blocks = append(blocks, p.Views[i].Slice(from, to))
	}
	return blocks
}

// wordsOf returns a span's content, without markup.
func (p *Page) wordsOf(s Span) string {
	var words strings.Builder
	for i := s.From; i < s.To; i++ {
		words.WriteString(p.Content(i))
		words.WriteByte(' ')
	}
	return words.String()
}

// prose returns a unit's content, unless it is code.
func (p *Page) prose(i int) string {
	if p.Blocks[p.Units[i].Block].Kind == document.Code {
		return ""
	}
	return p.Content(i)
}
