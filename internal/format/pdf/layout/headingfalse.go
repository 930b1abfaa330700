package layout

import "slices"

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
		if end-start < fewest {
			continue
		}
		// "2", "2.1" and "2.1.1" open sections within each other, but "1." to "3." are a list.
		isList := !slices.ContainsFunc(pieces[start:end], func(p piece) bool { return numberDepth(p.first().text) > 1 })
		for i := start; i < end; i++ {
			isLabel[&pieces[i]] = isList || !isSectionNumber(firstToken(pieces[i].first().text))
		}
	}
	return slices.DeleteFunc(candidates, func(p *piece) bool { return isLabel[p] })
}

// withoutCover leaves a cover only its largest type. The rest is a subtitle, authors and dates.
func (b *body) withoutCover(candidates []*piece, pieces []piece) []*piece {
	const fewestPages, mostBytes = 3, 500
	if b.pages < fewestPages || len(candidates) == 0 {
		return candidates
	}
	cover, length, title := pieces[0].page, 0, 0.0
	for i := 0; i < len(pieces) && pieces[i].page == cover; i++ {
		if length += pieces[i].length(); length > mostBytes || !pieces[i].isText() {
			return candidates
		}
		title = max(title, prominence(&pieces[i]))
	}
	return slices.DeleteFunc(candidates, func(p *piece) bool {
		return p.page == cover && prominence(p) < title && numberDepth(p.first().text) == 0
	})
}

// joinHeadingLines makes one heading of the lines that its author broke it into.
func joinHeadingLines(pieces []piece) []piece {
	joined := pieces[:0]
	for _, p := range pieces {
		if last := len(joined) - 1; last >= 0 && goesOnHeading(&joined[last], &p) {
			joined[last].lines = slices.Concat(joined[last].lines, p.lines)
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

func goesOnHeading(heading, p *piece) bool {
	if !heading.byType || !p.byType || heading.level == 0 || p.level == 0 || heading.page != p.page || len(heading.lines)+len(p.lines) > maxHeadingLines {
		return false
	}
	above, l := heading.last(), p.first()
	gap, linesUp := (l.y-above.y)/l.Size, abs(l.left-above.left) < l.Size || abs(l.centre()-above.centre()) < l.Size
	return 0 < gap && gap < 1.5 && linesUp && l.Bold == above.Bold && abs(l.Size-above.Size) < 0.08*l.Size && numberDepth(l.text) == 0
}

// unmarkRepeats makes text of a heading that a later page repeats while its section goes on.
func unmarkRepeats(pieces []piece) {
	var open [maxLevel + 1]*piece
	for i := range pieces {
		p := &pieces[i]
		if p.level == 0 {
			continue
		}
		level := min(p.level, maxLevel)
		sameLine := func(a, b line) bool { return a.text == b.text }
		if same := open[level]; p.byType && same != nil && same.page < p.page && slices.EqualFunc(same.lines, p.lines, sameLine) {
			p.level = 0
			continue
		}
		open[level] = p
		clear(open[level+1:])
	}
}
