package layout

import (
	"slices"
	"strings"
)

// readsAsHeading reports whether the words of pieces[0] could name a section, whatever their type.
func readsAsHeading(pieces []piece) bool {
	const longestWithColon = 50
	p := &pieces[0]
	first, last := p.first(), p.last()
	if !p.isText() || len(p.lines) > maxHeadingLines || p.length() > maxHeadingBytes || len(first.cells) > 2 {
		return false
	}
	name := first.text
	if number, rest, _ := strings.Cut(name, " "); isSectionNumber(number) && strings.Count(number, ".") > 1 {
		name = rest
	}
	m, letters := markerOf(first.text), len(keyOf(name))
	isBullet := m.length > 0 && m.number == 0 && !m.letter
	beforeList := len(pieces) > 1 && pieces[1].isText() && markerOf(pieces[1].first().text).length > 0
	leadsIn := last.last() == ',' || last.last() == ':' && p.length() > longestWithColon && beforeList
	isAside := first.first() == '[' && last.last() == ']' || first.first() == '(' && m.length == 0
	return letters >= 2 && 3*letters >= len(name) && first.first() != '=' && !isBullet && !leadsIn && !isAside &&
		!isCaption(first.text) && !isCallout(first.text) && !isImprint(first.text) && !isContentsEntry(p)
}

// isCallout reports whether text labels a box, after which the section goes on.
func isCallout(text string) bool {
	labels := []string{"note", "tip", "warning", "caution", "important", "hinweis", "achtung", "remarque", "attention", "nota"}
	return slices.Contains(labels, strings.ToLower(strings.TrimRight(text, ":! ")))
}

// isImprint reports whether text says who made a document, or where to find them.
func isImprint(text string) bool {
	return strings.Contains(text, "©") || strings.Contains(text, "www.") || strings.Contains(text, "://")
}

func isContentsEntry(p *piece) bool {
	first, last := p.first(), p.last().text
	beforePage := strings.TrimRight(last, "0123456789 ")
	return leaderIndex(last) >= 0 || beforePage != last && strings.HasSuffix(beforePage, "...") ||
		len(first.cells) == 2 && wholeNumber(first.cells[1].text) > 0
}

// numberDepth returns 3 for a text that starts with "2.1.4", and 0 for one that starts with no number.
func numberDepth(text string) (depth int) {
	for part := range strings.SplitSeq(strings.TrimSuffix(firstToken(text), "."), ".") {
		if part == "" || len(part) > 2 || strings.Trim(part, "0123456789") != "" {
			return 0
		}
		depth++
	}
	return depth
}
