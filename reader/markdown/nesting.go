package markdown

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

// maxItemNumber is the largest number that Markdown takes as a list marker.
const maxItemNumber = 999_999_999

// nesting writes the markers and indentation of quotes, list items and footnotes.
type nesting struct {
	started   bool // a block has been written
	paragraph bool // and it was a paragraph
	open      []level
	indent    []byte                // starts each further line in the open containers
	path      []*document.Container // scratch: the current block's, outermost first
}

// A level is an open container.
type level struct {
	*document.Container
	indentEnd int  // the length of indent within it
	paren     bool // its number is followed by ")"
}

// appendBlock appends the break before b, its markers, and its indented body.
func (n *nesting) appendBlock(out, body []byte, b *document.Block, plain bool) []byte {
	shared := n.trace(b.In)
	tight, paren := n.continuesList(shared)
	n.open, n.indent = n.open[:shared], n.indent[:0]
	if shared > 0 {
		n.indent = n.indent[:n.open[shared-1].indentEnd]
	}
	if n.started {
		out = append(out, '\n')
		if !tight {
			out = append(append(out, bytes.TrimRight(n.indent, " ")...), '\n')
		}
	}
	out = append(out, n.indent...)
	for _, c := range n.path[shared:] {
		out = n.appendMarker(out, c, paren && !plain, plain)
		paren = false
	}
	if len(n.path) > shared && b.Kind == document.Paragraph {
		out = append(out, checkbox(b.In.Task)...)
	}
	n.started, n.paragraph = true, b.Kind == document.Paragraph
	return n.appendIndented(out, body)
}

// trace fills path, and returns how many of its containers are already open.
func (n *nesting) trace(innermost *document.Container) int {
	n.path = n.path[:0]
	for c := innermost; c != nil; c = c.Parent {
		n.path = append(n.path, c)
	}
	slices.Reverse(n.path)
	shared := 0
	for shared < len(n.path) && shared < len(n.open) && n.path[shared] == n.open[shared].Container {
		shared++
	}
	return shared
}

// continuesList reports whether the block opens an item that needs no blank
// line before it, and whether that item's number takes a parenthesis.
func (n *nesting) continuesList(shared int) (tight, paren bool) {
	if shared == len(n.path) || !isItem(n.path[shared]) {
		return false, false
	}
	item := n.path[shared]
	if shared == len(n.open) {
		// Only a bullet or the number 1 may interrupt a paragraph.
		underItem := shared > 0 && isItem(n.path[shared-1]) && n.paragraph
		return underItem && (item.Kind == document.BulletItem || item.Number == 1), false
	}
	previous := n.open[shared]
	switch {
	case previous.Kind != item.Kind:
		return false, false
	case item.Kind == document.BulletItem || item.Number == previous.Number+1:
		return true, previous.paren
	}
	// Markdown counts on from a list's first number, so a jump needs a new
	// list, and only a change of delimiter starts one.
	return false, !previous.paren
}

func isItem(c *document.Container) bool {
	return c.Kind == document.BulletItem || c.Kind == document.NumberedItem
}

func (n *nesting) appendMarker(out []byte, c *document.Container, paren, plain bool) []byte {
	const spaces = "           "
	start := len(out)
	switch c.Kind {
	case document.Quote:
		if !plain {
			out, n.indent = append(out, "> "...), append(n.indent, "> "...)
		}
	case document.BulletItem:
		out, n.indent = append(out, "- "...), append(n.indent, "  "...)
	case document.NumberedItem:
		out = strconv.AppendInt(out, int64(min(max(c.Number, 0), maxItemNumber)), 10)
		if paren {
			out = append(out, ") "...)
		} else {
			out = append(out, ". "...)
		}
		n.indent = append(n.indent, spaces[:len(out)-start]...)
	case document.Footnote:
		out = append(append(out, footnoteMark(c.Label, plain)...), ": "...)
		n.indent = append(n.indent, spaces[:4]...)
	}
	n.open = append(n.open, level{Container: c, indentEnd: len(n.indent), paren: paren})
	return out
}

func checkbox(task document.Task) string {
	switch task {
	case document.OpenTask:
		return "[ ] "
	case document.DoneTask:
		return "[x] "
	default:
		return ""
	}
}

func footnoteMark(label string, plain bool) string {
	label = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '-'
	}, label)
	if plain {
		return "[" + label + "]"
	}
	return "[^" + label + "]"
}

func (n *nesting) appendIndented(out, body []byte) []byte {
	if len(n.indent) == 0 {
		return append(out, body...)
	}
	for {
		// A lone carriage return ends a line too, and must not leave the container.
		end := bytes.IndexAny(body, "\r\n")
		if end < 0 {
			return append(out, body...)
		}
		if bytes.HasPrefix(body[end:], []byte("\r\n")) {
			end++
		}
		out, body = append(out, body[:end+1]...), body[end+1:]
		if len(body) > 0 && body[0] == '\n' {
			out = append(out, bytes.TrimRight(n.indent, " ")...)
		} else {
			out = append(out, n.indent...)
		}
	}
}
