package openapi

import (
	"context"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/format/text"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// A writer gathers the reference's blocks.
type writer struct {
	ctx  context.Context //nolint:containedctx // it lives for one call of Parse
	root *node
	doc  document.Document
	// References let a small file say a great deal, so work and output are bounded by its size.
	steps, room, bytes int

	// sectionStart is the block at which the operation began, and inSection the named schemas written since.
	sectionStart int
	inSection    map[*node]bool
	// known holds the named schemas that have been written, or are postponed to the last section.
	known     map[*node]bool
	postponed []namedSchema
	atEnd     bool
}

// spend reports whether there is anything left to take one more step, and extra ones, with.
func (w *writer) spend(extra int) bool {
	w.steps -= 1 + extra
	return !w.isFull()
}

func (w *writer) isFull() bool {
	return w.steps < 0 || w.bytes < 0 || len(w.doc.Blocks) >= w.room || w.ctx.Err() != nil
}

func (w *writer) add(block document.Block) {
	if w.spend(0) {
		w.bytes -= len(block.Source) + len(block.Text) + len(document.TextOf(block.Spans))
		w.doc.Blocks = append(w.doc.Blocks, block)
	}
}

func (w *writer) note(note string) {
	if !slices.Contains(w.doc.Notes, note) {
		w.doc.Notes = append(w.doc.Notes, note)
	}
}

func (w *writer) heading(level int, title string) {
	w.add(document.Block{Kind: document.Heading, Level: level, Spans: document.Plain(words.OneLine(title))})
}

func (w *writer) line(in *document.Container, spans ...document.Span) {
	w.add(document.Block{Spans: spans, In: in})
}

func (w *writer) labelled(label, value string) {
	if value != "" {
		w.line(nil, plain(label+": "+words.OneLine(value)))
	}
}

// item writes "`name` (facts): description" in a list, and returns the place for what belongs to it.
func (w *writer) item(parent *document.Container, name string, facts []string, description string) *document.Container {
	in := &document.Container{Kind: document.BulletItem, Parent: parent}
	if !w.isFull() {
		w.line(in, append([]document.Span{code(name)}, described(facts, description)...)...)
	}
	return in
}

func described(facts []string, description string) (spans []document.Span) {
	if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) > 0 {
		spans = append(spans, plain(" ("+words.OneLine(strings.Join(facts, ", "))+")"))
	}
	if description = words.OneLine(description); description == "" {
		return spans
	}
	const mostQuotes = 40
	if quotes := strings.Count(description, "`"); quotes%2 == 1 || quotes > mostQuotes {
		return append(spans, plain(": "+description))
	}
	for i, part := range strings.Split(": "+description, "`") {
		if i%2 == 1 && part != "" {
			spans = append(spans, code(part))
		} else if part != "" {
			spans = append(spans, plain(part))
		}
	}
	return spans
}

// prose writes a description, which is Markdown. Its headings go under the
// section's, and its fences are written anew so that none is left open.
func (w *writer) prose(markdown string) {
	if w.isFull() {
		return
	}
	for _, block := range text.Markdown("\n" + document.StripInvisible(markdown)).Blocks {
		source := strings.Trim(block.Source, "\n")
		block.Source, block.Line, block.Anchors = "", 0, nil
		switch block.Kind {
		case document.Heading:
			block.Level = min(block.Level+2, 6)
		case document.Paragraph:
			block.Source = source + "\n\n"
		default:
		}
		w.add(block)
	}
}

func plain(words string) document.Span { return document.Span{Text: words} }

func code(line string) document.Span {
	return document.Span{Text: words.OneLine(line), Marks: document.InlineCode}
}
