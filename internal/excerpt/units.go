package excerpt

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

// A sentence of more characters than longSentence is split into clauses of at
// most clauseLength. That also serves Thai, which marks no sentence ends.
const (
	longSentence = 600
	clauseLength = 250
)

// A Unit is a range of a block's Content that a passage takes whole: a
// sentence, a table row or a piece of code.
type Unit struct {
	From, To int
	// Header is the header of the table that the unit is a row of.
	Header string
}

// Units appends the block's units to units. Code is one unit.
func (b *Block) Units(units []Unit) []Unit {
	switch {
	case len(b.frames) > 0:
		return b.sourceUnits(units)
	case b.Kind == document.Code || b.Kind == document.Math || b.Kind == document.Heading:
		return b.appendUnit(units, 0, len(b.Content))
	case b.Kind == document.Table && b.Source == "":
		return b.rowUnits(units, 0, lineEnd(b.Content, 0), len(b.Content))
	default:
		return b.sentenceUnits(units, 0, len(b.Content))
	}
}

// LineUnits appends runs of whole lines, ending at blank lines where it can. It
// is for code that is a document of its own.
func (b *Block) LineUnits(units []Unit) []Unit {
	for from, to := 0, 0; to < len(b.Content); {
		start := to
		to = lineEnd(b.Content, start)
		if to == len(b.Content) || to-from >= clauseLength || strings.TrimSpace(b.Content[start:to]) == "" {
			units, from = b.clauseUnits(units, from, to), to
		}
	}
	return units
}

func (b *Block) appendUnit(units []Unit, from, to int) []Unit {
	if strings.TrimLeft(b.Content[from:to], " \t\r\n"+Placeholder) == "" {
		return units
	}
	return append(units, Unit{From: from, To: to})
}

func (b *Block) sourceUnits(units []Unit) []Unit {
	from := 0
	for _, f := range b.frames {
		units = b.sentenceUnits(units, from, f.start)
		if f.foot == "" {
			units = b.rowUnits(units, f.start, f.body, f.end)
		} else {
			units = b.appendUnit(units, f.start, f.end)
		}
		from = f.end
	}
	return b.sentenceUnits(units, from, len(b.Content))
}

func (b *Block) rowUnits(units []Unit, start, body, end int) []Unit {
	if body == end {
		return b.appendUnit(units, start, end)
	}
	first := len(units)
	for from := body; from < end; {
		to := lineEnd(b.Content, from)
		units, from = b.appendUnit(units, from, to), to
	}
	for i := first; i < len(units); i++ {
		units[i].Header = b.Content[start:body]
	}
	return units
}

func (b *Block) sentenceUnits(units []Unit, from, to int) []Unit {
	text, base := b.Content[from:to], from
	if b.Source != "" {
		text = unwrap(text)
	}
	for end := from; end < to; {
		end = base + nextSentence(text, end-base)
		if end == to || !endsAbbreviation(strings.TrimRight(b.Content[from:end], " \n")) && !b.splitsMarkup(from, end) {
			units, from = b.clauseUnits(units, from, end), end
		}
	}
	return units
}

// clauseUnits appends the range as one unit or, if it is too long, as several.
func (b *Block) clauseUnits(units []Unit, from, to int) []Unit {
	if to-from > longSentence && Advance(b.Content, from, longSentence) < to {
		for limit := Advance(b.Content, from, clauseLength); limit < to; limit = Advance(b.Content, from, clauseLength) {
			end := b.Break(from, (from+limit)/2, limit)
			if end == from {
				end = limit
			}
			units, from = b.appendUnit(units, from, end), end
		}
	}
	return b.appendUnit(units, from, to)
}

// Advance returns the offset that lies count characters after from, or the end.
func Advance(text string, from, count int) int {
	for ; count > 0 && from < len(text); count-- {
		_, size := utf8.DecodeRuneInString(text[from:])
		from += size
	}
	return from
}

// unwrap turns the line breaks inside wrapped sentences into spaces, keeping
// every offset.
func unwrap(text string) string {
	unwrapped := []byte(text)
	for i, c := range unwrapped {
		if c == '\r' || c == '\n' && !startsItem(text[i+1:]) {
			unwrapped[i] = ' '
		}
	}
	return string(unwrapped)
}

// Phrases returns the stretches of a unit that a browser shows as they are
// written here: within one line or cell, and without formulas or images.
func (b *Block) Phrases(u Unit) []string {
	text := b.Content[u.From:u.To]
	if b.Source == "" && b.Kind == document.Math {
		return nil
	}
	if b.Source == "" && b.Kind == document.Paragraph {
		first, start := b.locate(u.From)
		spans := sliceSpans(b.Spans[first:], u.From-start, u.To-start)
		for i := range spans {
			if spans[i].Kind == document.InlineMath {
				spans[i].Text = Placeholder
			}
		}
		text, _ = spansContent(spans)
	}
	var phrases []string
	for phrase := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < ' ' }) {
		if phrase = strings.TrimSpace(phrase); strings.ContainsFunc(phrase, isAlphanumeric) {
			phrases = append(phrases, phrase)
		}
	}
	if u.Header != "" { // A row is best known by its longest cell.
		slices.SortStableFunc(phrases, func(a, b string) int { return len(b) - len(a) })
	}
	return phrases
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// UnitStart returns the start of the sentence, row or line of code at offset.
func (b *Block) UnitStart(offset int) int {
	if b.Kind == document.Code && b.Source == "" {
		return strings.LastIndexByte(b.Content[:offset], '\n') + 1
	}
	start := 0
	for _, u := range b.Units(nil) {
		if u.From > offset {
			break
		}
		start = u.From
	}
	return start
}
