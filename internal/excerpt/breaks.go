package excerpt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

// A grade says how well a place suits a cut.
type grade int

const (
	unfit grade = iota // inside a character, or before its accent
	inWord
	inMarkup
	afterWord
	afterClause
	afterSentence
	afterLine
)

// How far back, in bytes, to look for the start of a word and of a link.
const (
	wordReach   = 24
	linkReach   = 200
	markupReach = 1000 // for an open link or code span in a Source
)

// Break returns the best place to end a part that starts at from: between floor
// and limit, and as late as the best kind of place allows. It goes a little below
// floor to spare a word or a link, and returns from if there is no place at all.
func (b *Block) Break(from, floor, limit int) int {
	if limit >= len(b.Content) {
		return len(b.Content)
	}
	lastResort := limit - wordReach
	if b.Source != "" && b.splitsMarkup(from, limit) {
		lastResort = limit - linkReach
	}
	best, bestGrade := from, unfit
	for at := limit; at > from && bestGrade < afterLine; at-- {
		if at < floor && (bestGrade >= afterWord || bestGrade > unfit && at < lastResort) {
			break
		}
		if bestGrade > unfit && !mayFollowGap(b.Content, at) {
			continue
		}
		g := b.gradeAt(at)
		if g > max(bestGrade, inWord) && b.splitsMarkup(from, at) {
			g = inMarkup
		}
		if g > bestGrade {
			best, bestGrade = at, g
		}
	}
	return best
}

// mayFollowGap cheaply rules out the places that follow neither white space nor
// CJK punctuation, whose first byte is one of two.
func mayFollowGap(text string, at int) bool {
	return text[at-1] <= ' ' || at >= 3 && (text[at-3] == 0xe3 || text[at-3] == 0xef)
}

func (b *Block) gradeAt(at int) grade {
	next, _ := utf8.DecodeRuneInString(b.Content[at:])
	if CharacterStart(b.Content, 0, at) != at || unicode.IsMark(next) {
		return unfit
	}
	f, framed := b.frameAround(at)
	if framed && (at <= f.body || at >= f.bodyEnd) {
		return unfit
	}
	last, size := utf8.DecodeLastRuneInString(b.Content[:at])
	switch {
	case next == '\n' || next == '\r':
		return inWord
	case last == '\n' && (framed || b.Source == "" || b.Kind == document.Code || startsItem(b.Content[at:])):
		return afterLine
	case last == '\t' || strings.ContainsRune("。！？", last):
		return afterSentence
	case last == '\n' && !endsSentence(b.Content[:at]) || strings.ContainsRune("，、；：", last):
		return afterClause
	case !unicode.IsSpace(last) || next == ' ':
		return inWord
	case endsSentence(b.Content[:at]):
		return afterSentence
	}
	if before, _ := utf8.DecodeLastRuneInString(b.Content[:at-size]); strings.ContainsRune(",;:،؛", before) {
		return afterClause
	}
	return afterWord
}

// splitsMarkup reports whether a cut would fall inside a link, code span or formula.
func (b *Block) splitsMarkup(from, at int) bool {
	if b.Source != "" {
		_, framed := b.frameAround(at)
		text := b.Content[max(from, at-markupReach):at]
		return !framed && insideMarkup(text[strings.LastIndexByte(text, '\n')+1:])
	}
	if b.Kind == document.Table || len(b.Spans) < 2 {
		return false
	}
	i, start := b.locate(at)
	span := b.Spans[i]
	return at > start && (span.Link != "" || span.Kind == document.InlineMath || span.Marks&document.InlineCode != 0)
}

// startsItem reports whether text opens with a list item or a heading.
func startsItem(text string) bool {
	text = strings.TrimLeft(text[:min(len(text), 40)], linePrefix)
	marker, _, _ := strings.Cut(text, " ")
	switch strings.TrimLeft(marker, "0123456789#") {
	case "-", "*", "+", ".", ")":
		return true
	default:
		return strings.HasPrefix(marker, "#")
	}
}

// InFirstWord reports whether a cut at offset would give only a scrap of a word.
func (b *Block) InFirstWord(offset int) bool {
	return offset < min(wordReach, len(b.Content)) && !strings.ContainsAny(b.Content[:offset], " \t\n")
}

// Blank reports whether only white space follows offset.
func (b *Block) Blank(offset int) bool {
	return strings.TrimLeft(b.Content[offset:], " \t\r\n") == ""
}

// CharacterStart moves offset back to the start of its character, but not past
// floor. A byte that is not UTF-8 is a character of its own.
func CharacterStart(text string, floor, offset int) int {
	for start := offset - 1; start >= floor && start > offset-utf8.UTFMax; start-- {
		if _, size := utf8.DecodeRuneInString(text[start:]); start+size > offset {
			return start
		}
	}
	return offset
}
