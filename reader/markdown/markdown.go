// Package markdown writes document blocks as GitHub-flavoured Markdown or as
// plain text. A document's text never turns into markup, and is escaped only
// where it otherwise would.
package markdown

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

// Options choose what is written. The zero value gives Markdown without link
// targets or images.
type Options struct {
	// Plain writes text with no markup but list markers, footnote marks, the
	// dollar signs around TeX and the tildes around what is struck out. It has
	// no link targets or images.
	Plain bool
	// Links writes [label](url) in place of the label alone.
	Links bool
	// Images writes ![alt](url). Without it an image is left out, unless its
	// alternative text says something that the text around it does not.
	Images bool
	// LinksOnce writes each address only at its first link, and none that leads
	// to a place in Page. Labels stay.
	LinksOnce bool
	// Page is the address of the page that the blocks are from.
	Page string
	// Given, if set, has addresses that LinksOnce leaves out from the start.
	// Writing does not change it.
	Given *Given
}

// Write returns blocks as text, with no line break at the end. Any run of a
// document's blocks gives valid Markdown. A block's Source is written unchanged.
func Write(blocks []document.Block, opts Options) string {
	return write(blocks, opts, nil)
}

// Layout returns what Write does, and the byte offset at which each block
// ends. A block that writes nothing ends where the one before it does.
func Layout(blocks []document.Block, opts Options) (text string, ends []int) {
	text, ends, _ = LayoutContext(context.Background(), blocks, opts)
	return text, ends
}

// LayoutContext is Layout that stops between two blocks when ctx ends.
func LayoutContext(ctx context.Context, blocks []document.Block, opts Options) (text string, ends []int, err error) {
	const blocksPerLook = 64
	ends = make([]int, 0, len(blocks))
	text = write(blocks, opts, func(end int) bool {
		if ends = append(ends, end); len(ends)%blocksPerLook == 0 {
			err = ctx.Err()
		}
		return err == nil
	})
	if err != nil {
		return "", nil, err
	}
	return text, ends, nil
}

// Escape returns text as one line of Markdown that shows exactly that text,
// whether it stands alone or in a heading, link label or table cell.
func Escape(text string) string {
	var l line
	l.text(trimSpace(strings.Join(strings.FieldsFunc(document.StripInvisible(text), unicode.IsControl), " ")), literal)
	return string(l.appendEscaped(nil, anywhere))
}

// A writer holds the text so far and the buffers that blocks share.
type writer struct {
	out     []byte
	body    []byte // the current block, before its containers indent it
	nesting nesting
	inline  inline
}

var writers = sync.Pool{New: func() any { return new(writer) }}

// write tells goOn, if there is one, where each block ends.
func write(blocks []document.Block, opts Options, goOn func(end int) bool) string {
	if opts.Plain {
		opts.Links, opts.Images = false, false
	}
	w := writers.Get().(*writer)
	w.inline.opts, w.inline.given = opts, newGivenLinks(opts)
	for i := range blocks {
		w.block(&blocks[i], i > 0 && blocks[i-1].Source != "")
		if goOn != nil && !goOn(len(w.out)) {
			break
		}
	}
	text := string(w.out)
	w.release()
	return text
}

// release wipes the buffers, so that the pool holds no page's text. Those that
// a huge document or block has grown are not kept.
func (w *writer) release() {
	const mostText, mostBlock, mostPieces = 1 << 20, 16 << 10, 256
	if cap(w.out) > mostText {
		return
	}
	clear(w.out)
	w.out, w.nesting, w.inline.opts, w.inline.given = w.out[:0], nesting{}, Options{}, nil
	if cap(w.body) > mostBlock || cap(w.inline.pieces) > mostPieces {
		w.body, w.inline = nil, inline{}
	}
	for _, buffer := range [...][]byte{w.body, w.inline.line.bytes, w.inline.spare.bytes} {
		clear(buffer[:cap(buffer)])
	}
	clear(w.inline.pieces[:cap(w.inline.pieces)])
	writers.Put(w)
}

func (w *writer) block(b *document.Block, afterSource bool) {
	if b.Source != "" {
		if !afterSource {
			w.blankLine()
		}
		w.out, w.nesting = append(w.out, b.Source...), nesting{}
		return
	}
	w.body = w.appendBody(w.body[:0], b)
	if len(w.body) == 0 {
		return
	}
	if !w.nesting.started {
		w.blankLine()
	}
	w.out = w.nesting.appendBlock(w.out, w.body, b, w.inline.opts.Plain)
}

// blankLine ends the text so far, if there is any, with an empty line.
func (w *writer) blankLine() {
	for len(w.out) > 0 && !bytes.HasSuffix(w.out, []byte("\n\n")) {
		w.out = append(w.out, '\n')
	}
}
