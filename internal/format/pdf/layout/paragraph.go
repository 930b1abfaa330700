package layout

import (
	"slices"
	"strings"
)

// A piece is a paragraph, a code block or a table, as found in one column.
type piece struct {
	lines    []line
	table    *table
	code     bool
	page     int
	lastPage int // of a table that goes on
	// open is set when the last line fills its column, so the text may go on in the next.
	open bool
	// startsColumn is set for the first text of a column.
	startsColumn bool
	centred      bool // in its column, with room on both sides
	level        int  // of a heading
	byType       bool // only its look makes it one, and no tag or bookmark
}

func (p *piece) first() *line { return &p.lines[0] }
func (p *piece) last() *line  { return &p.lines[len(p.lines)-1] }
func (p *piece) isText() bool { return p.table == nil && !p.code }

func (p *piece) length() int {
	length := 0
	for i := range p.lines {
		length += len(p.lines[i].text)
	}
	return length
}

// A column is one region of a page, or a table that stands on its own.
type column struct {
	lines  []line
	table  *table
	edges  extent
	page   int
	source *Page
}

// appendPieces cuts a column into tables, code and paragraphs.
func (b *body) appendPieces(pieces []piece, c column) []piece {
	if c.table != nil {
		return append(pieces, piece{lines: c.lines, table: c.table, page: c.page, startsColumn: true})
	}
	start := len(pieces)
	textFrom := 0
	for i := 0; i < len(c.lines); {
		t, length := c.tableAt(c.lines[i:])
		if t != nil {
			if names := groupNames(c.lines[textFrom:i], t, c.lines[i]); names > 0 {
				if wider := c.draftOf(c.lines[i-names : i+length]).table(); wider != nil {
					t, i, length = wider, i-names, length+names
				}
			}
			pieces = b.appendText(pieces, c.lines[textFrom:i], c.edges)
			pieces = append(pieces, piece{lines: c.lines[i : i+length], table: t})
			textFrom = i + length
		}
		i += length
	}
	pieces = b.appendText(pieces, c.lines[textFrom:], c.edges)
	for i := start; i < len(pieces); i++ {
		pieces[i].page, pieces[i].startsColumn = c.page, i == start
	}
	return pieces
}

func (b *body) appendText(pieces []piece, lines []line, edges extent) []piece {
	for len(lines) > 0 {
		length := 1
		if b.isCode(lines[0]) {
			for length < len(lines) && b.isCode(lines[length]) && lines[length].y-lines[length-1].y < 4*lines[0].Size {
				length++
			}
			pieces = append(pieces, piece{lines: lines[:length], code: true})
		} else {
			for length < len(lines) && b.areClose(lines[length-1], lines[length], edges) {
				length++
			}
			pieces = appendParagraphs(pieces, lines[:length], edges)
		}
		lines = lines[length:]
	}
	return pieces
}

func (b *body) isCode(l line) bool { return l.Mono && !b.typewritten && l.level == 0 }

// areClose reports whether two lines are set alike and have no blank space between them.
func (b *body) areClose(previous, l line, edges extent) bool {
	if l.startsHeading || l.level != previous.level {
		return false
	}
	gap := (l.y - previous.y) / max(l.Size, previous.Size)
	runsOn := !previous.endsSentence() && previous.width() > 0.75*(edges.right-edges.left)
	continues, endsInBold := runsOn && l.mayContinue(), runsOn && l.Bold && l.endsSentence()
	sizeChange := abs(l.Size-previous.Size) / l.Size
	switch {
	case l.level > 0:
		return true
	case l.tag.Block != 0 && previous.tag.Block != 0 && !b.isCode(l):
		// Some programs tag each line as a paragraph, and some a whole page.
		if l.tag.Block != previous.tag.Block {
			return continues && gap < b.leading+0.5
		}
		return gap < max(b.leading+0.5, 2.1) && (sizeChange <= 0.2 || continues)
	case b.isCode(l): // a sentence may end with a name in the code font
		return runsOn && gap < b.leading+0.1 && abs(l.left-previous.left) < 1
	case sizeChange > 0.2, sizeChange > 0.08 && !continues:
		return false
	case l.Bold != previous.Bold && !continues && !endsInBold:
		return false
	case l.Size > 1.15*b.size:
		return gap < 1.6
	}
	return gap < b.leading+0.18 || continues && gap < max(b.leading+0.5, 2.1) && markerOf(l.text).length == 0
}

// appendParagraphs cuts closely set lines at indents, short lines and list markers.
func appendParagraphs(pieces []piece, lines []line, edges extent) []piece {
	right := slices.MaxFunc(lines, func(a, b line) int { return int(a.right - b.right) }).right
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i < len(lines) && !startsParagraph(lines[start:i], lines[i], right, edges) {
			continue
		}
		last := lines[i-1]
		open := last.width() > 0.6*(edges.right-edges.left) && last.right > right-6*last.Size && len(last.text) > 20
		centred := abs(last.centre()-edges.centre()) < last.Size && last.left > edges.left+3*last.Size
		pieces = append(pieces, piece{lines: lines[start:i], open: open, centred: centred, level: last.level})
		start = i
	}
	return pieces
}

func startsParagraph(open []line, l line, right float32, edges extent) bool {
	previous, em := open[len(open)-1], l.Size
	if l.level > 0 {
		return false
	}
	hangsAlike := len(l.cells) == 2 && len(open[0].cells) == 2 && abs(l.cells[1].left-open[0].cells[1].left) < 1
	if leaderIndex(previous.text) >= 0 || hangsAlike {
		return true
	}
	inItem := markerOf(open[0].text).length > 0
	// The next word would have fitted, so the line was ended on purpose.
	endedEarly := previous.right+l.firstWord+1.2*em < right
	if m := markerOf(l.text); m.length > 0 && (m.certain || endedEarly || previous.endsSentence() || inItem && l.left < open[0].left+em) {
		return true
	}
	if l.tag.Block != 0 && l.tag.Block == previous.tag.Block && (!endedEarly || !previous.endsSentence()) && previous.width() > 10*em {
		return false
	}
	narrow := previous.width() < 0.5*(edges.right-edges.left)
	isEntry := narrow && (endedEarly || !strings.Contains(previous.text, " ")) // as in an index
	if previous.last() == '-' || l.mayContinue() && !previous.endsSentence() && !isEntry {
		return false
	}
	if isCentred(previous, l) {
		return previous.endsSentence() || previous.width() < 0.6*l.width()
	}
	shift := l.left - previous.left
	switch {
	case endedEarly, narrow && previous.right+l.firstWord+1.2*em < edges.right:
		return true
	case len(open) > 1:
		return abs(shift) > 0.7*em
	case inItem:
		return shift < 0.3*em && previous.endsSentence()
	}
	return false
}

func isCentred(a, b line) bool {
	return abs(a.left+a.right-b.left-b.right) < 2 && abs(a.left-b.left) > a.Size/2
}
