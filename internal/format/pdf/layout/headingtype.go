package layout

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

// markHeadings gives a level to the paragraphs that stand out by their type. The
// level is that of the outline's entries in the same size and weight, if it has any.
func (b *body) markHeadings(pieces []piece) []piece {
	tagged, textLooks := 0, textLooksOf(pieces)
	named := map[float64]int{} // the level that the outline gives a look
	uses := map[float64]int{}
	var candidates []*piece
	for i := range pieces {
		if p := &pieces[i]; p.level > 0 {
			if look := prominence(p); named[look] == 0 || p.level < named[look] {
				named[look] = p.level
			}
			uses[prominence(p)]++
			tagged += oneIf(p.first().tag.Level > 0)
		} else if readsAsHeading(pieces[i:]) && (b.standsOut(pieces[i:]) && !textLooks[lookOn{p.page, prominence(p)}] || b.standsApart(pieces, i)) {
			candidates = append(candidates, p)
			uses[prominence(p)] += oneIf(b.pages < 3 || p.page > 1 || p.first().Bold)
		}
	}
	// An author who tagged a fair share of the headings meant the rest as text.
	if 4*tagged >= len(candidates) && tagged > 0 {
		candidates = slices.DeleteFunc(candidates, func(p *piece) bool {
			return p.first().tag.Block != 0 && (named[prominence(p)] == 0 || !isSectionNumber(firstToken(p.first().text)))
		})
	}
	candidates = b.withoutCover(withoutLabels(candidates, pieces), pieces)
	levels := map[float64]int{}
	level := 0
	for rank, look := range slices.Backward(slices.Sorted(maps.Keys(uses))) {
		// Apart from the title, large regular type that only the first page uses is authors and dates.
		if uses[look] == 0 && rank < len(uses)-1 {
			continue
		}
		if level++; named[look] > 0 {
			level = named[look]
		}
		levels[look] = level
	}
	var open []int // the levels of the headings that the next may be under
	for _, p := range candidates {
		if p.level = levels[prominence(p)]; len(named) == 0 && p.level > 0 {
			// Type that only a cover or a chart uses leaves no gap in the levels.
			open = append(slices.DeleteFunc(open, func(level int) bool { return level >= p.level }), p.level)
			p.level = min(p.level, len(open)+oneIf(open[0] > 1))
		}
		p.level, p.byType = min(p.level, maxLevel), true
	}
	pieces = joinHeadingLines(pieces)
	unmarkRepeats(pieces)
	return pieces
}

// prominence ranks type by its size, to half a point, and then its weight.
func prominence(p *piece) float64 {
	return math.Round(2*float64(p.first().Size)) + float64(oneIf(p.first().Bold))/2
}

// standsOut reports whether pieces[0] looks like a heading.
func (b *body) standsOut(pieces []piece) bool {
	p := &pieces[0]
	first := p.first()
	if first.Size < 0.97*b.size || !first.Bold && first.Size < 1.12*b.size {
		return false
	}
	if first.Size >= 1.12*b.size {
		return first.Size >= 1.3*b.size && len(p.lines) < maxHeadingLines || p.last().last() != '.' && (first.Bold || !unicode.IsLower(first.first()))
	}
	// Bold type of the text's own size heads something only if text follows.
	return !b.bold && len(pieces) > 1 && len(p.lines) == 1 && !strings.ContainsRune(".,;", first.last()) &&
		!unicode.IsLower(first.first()) && (len(first.cells) == 1 || isLabel(first.cells[0].text))
}

// standsApart reports whether pieces[i] is a heading in the text's own type: a short
// line on its own that is in capitals, or has the number of a subsection.
func (b *body) standsApart(pieces []piece, i int) bool {
	const fewestLetters, longest = 5, 80
	p := &pieces[i]
	l := p.first()
	if len(p.lines) > 1 || i+1 == len(pieces) {
		return false
	}
	next := &pieces[i+1]
	headsText := next.isText() && len(next.lines) > 1
	inCapitals := len(l.cells) == 1 && len(keyOf(l.text)) >= max(fewestLetters, 3*len(l.text)/4) && l.text == strings.ToUpper(l.text) && l.text != strings.ToLower(l.text)
	if p.centred && inCapitals { // as journals set it
		return headsText
	}
	_, name, _ := strings.Cut(l.text, " ")
	isNumbered := numberDepth(l.text) > 1 && unicode.IsUpper(richText{text: name}.first())
	hasRoom := i == 0 || p.startsColumn || l.y-pieces[i-1].last().y > (b.leading+0.5)*l.Size
	return headsText && hasRoom && (inCapitals || isNumbered) && l.Size >= 0.97*b.size && len(l.text) <= longest && !strings.ContainsRune(".;:", l.last())
}

// A lookOn is a prominence on one page.
type lookOn struct {
	page int
	look float64
}

// textLooksOf returns the type that each page sets whole paragraphs in. However
// it compares with the rest of the document, it does not mark a heading there.
func textLooksOf(pieces []piece) map[lookOn]bool {
	looks := map[lookOn]bool{}
	for i := range pieces {
		if p := &pieces[i]; p.isText() && p.level == 0 && !p.first().Bold && (p.length() > maxHeadingBytes || p.length() > maxHeadingBytes/2 && p.last().last() == '.') {
			looks[lookOn{p.page, prominence(p)}] = true
		}
	}
	return looks
}
