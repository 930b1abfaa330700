package markdown

import (
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

// An emphasis is a stretch of a line that is bold, italic or struck out. A
// line's emphases are listed outermost first.
type emphasis struct {
	mark        document.Marks
	start, end  int
	inner       int    // how many of the following ones lie within it
	open, close string // both empty if it is left unmarked
}

// addEmphases puts delimiters into the line wherever they will parse as such.
// Elsewhere bold and italics are given up, as stray asterisks would change the
// text. A strike changes the meaning, so it falls back on a tag.
func (in *inline) addEmphases() {
	in.chooseDelimiters()
	in.spare.reset()
	in.copyLine(in.insertDelimiters(in.emphases, 0), len(in.line.bytes))
	in.line, in.spare = in.spare, in.line
}

func (in *inline) chooseDelimiters() {
	stars := make([]*emphasis, 0, 2) // the open ones that use asterisks
	lastEnd := -1                    // where asterisks last closed
	tripleEnd := -1                  // the end of an emphasis that opened with three
	strikeEnd := -1
	for i := range in.emphases {
		e := &in.emphases[i]
		inner := in.emphases[i+1 : i+1+e.inner]
		if e.mark == document.Strike {
			e.open, e.close = "<del>", "</del>"
			if in.line.fits(e, inner) && !in.line.touches(e, '~') && e.start != strikeEnd {
				e.open, e.close = "~~", "~~"
			}
			strikeEnd = e.end
			continue
		}
		if len(inner) == 0 {
			in.line.shedPunctuation(e)
		}
		for len(stars) > 0 && stars[len(stars)-1].end <= e.start {
			lastEnd, stars = stars[len(stars)-1].end, stars[:len(stars)-1]
		}
		// After "***", an opener that could also close would pair with it.
		ambiguous := e.start == lastEnd || e.start < tripleEnd && in.line.classBefore(e.start) != space
		if ambiguous || e.start == e.end || !in.line.fits(e, inner) {
			continue
		}
		if len(stars) > 0 && stars[0].start == e.start {
			tripleEnd = stars[0].end
		}
		e.open, e.close = "*", "*"
		if e.mark == document.Strong {
			e.open, e.close = "**", "**"
		}
		stars = append(stars, e)
	}
}

// fits reports whether delimiters around e would open and close.
func (l *line) fits(e *emphasis, inner []emphasis) bool {
	first, last := l.classAt(e.start), l.classBefore(e.end)
	for i := range inner {
		// Asterisks join into one run, but tildes are punctuation to them.
		if e.mark == document.Strike || inner[i].mark == document.Strike {
			if inner[i].start == e.start {
				first = punctuation
			}
			if inner[i].end == e.end {
				last = punctuation
			}
		}
	}
	return flanks(l.classBefore(e.start), first) && flanks(l.classAt(e.end), last)
}

func (l *line) touches(e *emphasis, c byte) bool {
	return l.at(e.start-1) == c || l.at(e.start) == c || l.at(e.end-1) == c || l.at(e.end) == c
}

// shedPunctuation narrows e where punctuation at its edge touches a word
// outside it: "**Note:**this" does not parse, and "**Note**:this" does.
func (l *line) shedPunctuation(e *emphasis) {
	if l.classBefore(e.start) == word {
		for e.start < e.end && l.isText(e.start) && l.classAt(e.start) != word {
			_, size := utf8.DecodeRune(l.bytes[e.start:e.end])
			e.start += size
		}
	}
	if l.classAt(e.end) == word {
		for e.start < e.end && l.isText(e.end-1) && l.classBefore(e.end) != word {
			_, size := utf8.DecodeLastRune(l.bytes[e.start:e.end])
			e.end -= size
		}
	}
}

// insertDelimiters copies the line from the offset done to the end of the last
// of emphases, with their delimiters, and returns how far it got.
func (in *inline) insertDelimiters(emphases []emphasis, done int) int {
	for len(emphases) > 0 {
		e := &emphases[0]
		in.copyLine(done, e.start)
		in.spare.write(e.open, markup)
		in.copyLine(in.insertDelimiters(emphases[1:1+e.inner], e.start), e.end)
		in.spare.write(e.close, markup)
		done, emphases = e.end, emphases[1+e.inner:]
	}
	return done
}

func (in *inline) copyLine(start, end int) {
	in.spare.bytes = append(in.spare.bytes, in.line.bytes[start:end]...)
	in.spare.roles = append(in.spare.roles, in.line.roles[start:end]...)
}
