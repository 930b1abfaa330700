package layout

import (
	"slices"
	"strings"
)

// A piece is a paragraph, a code block or a table, as found in one column.
type piece struct {
	lines []line
	rows  [][]richText // of a table
	code  bool
	page  int
	// open is set when the last line fills its column, so the text may go on in the next.
	open bool
	// startsColumn is set for the first text of a column.
	startsColumn bool
	level        int // of a heading
}

func (p *piece) first() *line { return &p.lines[0] }
func (p *piece) last() *line  { return &p.lines[len(p.lines)-1] }
func (p *piece) isText() bool { return p.rows == nil && !p.code }

// A column is one region of a page.
type column struct {
	lines []line
	page  int
}

// appendPieces cuts a column into tables, code and paragraphs.
func (b *body) appendPieces(pieces []piece, c column) []piece {
	start := len(pieces)
	edges := extent{c.lines[0].left, c.lines[0].right}
	for _, l := range c.lines {
		edges = extent{min(edges.left, l.left), max(edges.right, l.right)}
	}
	textFrom := 0
	for i := 0; i < len(c.lines); {
		rows, length := tableAt(c.lines[i:], b.words)
		if rows != nil {
			pieces = b.appendText(pieces, c.lines[textFrom:i], edges)
			pieces = append(pieces, piece{lines: c.lines[i : i+length], rows: rows})
			textFrom = i + length
		} else if length < 30 { // a stray row may hide the table's start; a long run is not tried again
			length = 1
		}
		i += length
	}
	pieces = b.appendText(pieces, c.lines[textFrom:], edges)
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
		pieces = append(pieces, piece{lines: lines[start:i], open: open, level: last.level})
		start = i
	}
	return pieces
}

func startsParagraph(open []line, l line, right float32, edges extent) bool {
	previous, em := open[len(open)-1], l.Size
	if l.level > 0 {
		return false
	}
	if leaderIndex(previous.text) >= 0 {
		return true
	}
	inItem := markerOf(open[0].text).length > 0
	// The next word would have fitted, so the line was ended on purpose.
	endedEarly := previous.right+l.firstWord+1.2*em < right
	if m := markerOf(l.text); m.length > 0 && (m.certain || endedEarly || previous.endsSentence() || inItem && l.left < open[0].left+em) {
		return true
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

// joinAcrossColumns mends the paragraphs that a column's or page's end has cut.
func (b *body) joinAcrossColumns(pieces []piece) []piece {
	joined := pieces[:0]
	for _, p := range pieces {
		if cut := b.cutParagraph(joined, p); cut != nil {
			cut.lines, cut.open = slices.Concat(cut.lines, p.lines), p.open
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

// cutParagraph returns the earlier piece that p continues, or nil.
func (b *body) cutParagraph(earlier []piece, p piece) *piece {
	const maxFootnotes = 8
	if !p.startsColumn || !p.isText() || p.level > 0 || markerOf(p.first().text).length > 0 {
		return nil
	}
	for i := len(earlier) - 1; i >= 0 && i >= len(earlier)-1-maxFootnotes; i-- {
		cut := &earlier[i]
		last := cut.last()
		if last.Size < 0.93*p.first().Size && p.first().Size <= b.size {
			continue
		}
		// One page's end at most, so that a citation is never far off.
		if !cut.isText() || !cut.open || cut.level > 0 || cut.page < p.page-1 || last.endsSentence() || last.Style != p.first().Style {
			return nil
		}
		inMidSentence := p.first().mayContinue() || cut.page == p.page && len(p.lines) > 1 && isLowerCaseWord(lastToken(last.text))
		if inMidSentence && leaderIndex(last.text) < 0 && (len(cut.lines) > 1 || len(p.lines) > 1 || last.last() == '-') {
			return cut
		}
		return nil
	}
	return nil
}

func isLowerCaseWord(word string) bool { return richText{text: word}.mayContinue() }
