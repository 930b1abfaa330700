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
func (b *body) markHeadings(pieces []piece) {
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
		} else if b.standsOut(pieces[i:]) && !textLooks[lookOn{p.page, prominence(p)}] || b.isCentredInCapitals(pieces[i:]) {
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
	candidates = withoutLabels(candidates, pieces)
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
		p.level = min(p.level, maxLevel)
	}
}

// prominence ranks type by its size, to half a point, and then its weight.
func prominence(p *piece) float64 {
	return math.Round(2*float64(p.first().Size)) + float64(oneIf(p.first().Bold))/2
}

// standsOut reports whether pieces[0] looks like a heading.
func (b *body) standsOut(pieces []piece) bool {
	p := &pieces[0]
	first := p.first()
	if !p.isText() || len(p.lines) > maxHeadingLines || p.length() > maxHeadingBytes || len(first.cells) > 2 ||
		first.Size < 0.97*b.size || !first.Bold && first.Size < 1.12*b.size {
		return false
	}
	letters := len(keyOf(first.text))
	isContentsEntry := leaderIndex(p.last().text) >= 0 || len(first.cells) == 2 && wholeNumber(first.cells[1].text) > 0
	if letters < 2 || isCaption(first.text) || first.first() == '=' || p.last().last() == ',' || 3*letters < len(first.text) || isContentsEntry || markerOf(first.text).certain {
		return false
	}
	if first.Size >= 1.12*b.size {
		return first.Size >= 1.3*b.size && len(p.lines) < maxHeadingLines || p.last().last() != '.' && (first.Bold || !unicode.IsLower(first.first()))
	}
	// Bold type of the text's own size heads something only if text follows.
	return !b.bold && len(pieces) > 1 && len(p.lines) == 1 && !strings.ContainsRune(".,;", first.last()) &&
		!unicode.IsLower(first.first()) && (len(first.cells) == 1 || isLabel(first.cells[0].text))
}

// isCentredInCapitals reports whether pieces[0] is a heading as journals set it, in the text's own type.
func (b *body) isCentredInCapitals(pieces []piece) bool {
	const fewestLetters = 5
	p := &pieces[0]
	text := p.first().text
	return p.centred && len(p.lines) == 1 && len(p.first().cells) == 1 && len(pieces) > 1 && len(pieces[1].lines) > 1 && pieces[1].isText() &&
		len(keyOf(text)) >= max(fewestLetters, 3*len(text)/4) && text == strings.ToUpper(text) && text != strings.ToLower(text) && !isCaption(text)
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

// withoutLabels drops what heads nothing: three or more in a row in one type, as
// the labels of a chart or the names on a cover are.
func withoutLabels(candidates []*piece, pieces []piece) []*piece {
	const fewest = 3
	isCandidate, isLabel := map[*piece]bool{}, map[*piece]bool{}
	for _, p := range candidates {
		isCandidate[p] = true
	}
	for start, end := 0, 0; start < len(pieces); start = max(end, start+1) {
		first := &pieces[start]
		for end = start; end < len(pieces) && isCandidate[&pieces[end]] && pieces[end].page == first.page && prominence(&pieces[end]) == prominence(first); {
			end++
		}
		for i := start; i < end && end-start >= fewest; i++ {
			isLabel[&pieces[i]] = !isSectionNumber(firstToken(pieces[i].first().text))
		}
	}
	return slices.DeleteFunc(candidates, func(p *piece) bool { return isLabel[p] })
}
