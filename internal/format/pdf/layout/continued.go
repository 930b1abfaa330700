package layout

import "slices"

// maxFootnotes is how many may stand between the two parts of what a page's end has cut.
const maxFootnotes = 8

// joinAcrossColumns mends the paragraphs and tables that a column's or page's end has cut.
func (b *body) joinAcrossColumns(pieces []piece) []piece {
	joined := pieces[:0]
	for _, p := range pieces {
		if cut := b.cutTable(joined, p); cut != nil && cut.table.goesOnIn(p.table) {
			cut.lastPage = p.page
		} else if cut := b.cutParagraph(joined, p); cut != nil {
			cut.lines, cut.open = slices.Concat(cut.lines, p.lines), p.open
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

// cutTable returns the table that ends the page before, if p is a table that starts its page.
func (b *body) cutTable(earlier []piece, p piece) *piece {
	if p.table == nil || len(earlier) == 0 || earlier[len(earlier)-1].page == p.page {
		return nil
	}
	for i := len(earlier) - 1; i >= 0 && i >= len(earlier)-1-maxFootnotes; i-- {
		cut := &earlier[i]
		if cut.table != nil && max(cut.page, cut.lastPage) == p.page-1 {
			return cut
		}
		if cut.table != nil || cut.last().Size >= 0.93*b.size {
			break
		}
	}
	return nil
}

// cutParagraph returns the earlier piece that p continues, or nil.
func (b *body) cutParagraph(earlier []piece, p piece) *piece {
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
