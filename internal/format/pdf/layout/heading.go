package layout

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	maxHeadingLines = 3
	maxHeadingBytes = 200
	maxLevel        = 6
)

// markBookmarks finds the lines that the outline names.
func markBookmarks(columns []column, outline []Bookmark) {
	byPage := map[int][]Bookmark{}
	for _, bookmark := range outline {
		byPage[bookmark.Page] = append(byPage[bookmark.Page], bookmark)
	}
	for len(columns) > 0 {
		page := columns[0].page
		var lines []*line
		for ; len(columns) > 0 && columns[0].page == page; columns = columns[1:] {
			for i := range columns[0].lines {
				lines = append(lines, &columns[0].lines[i])
			}
		}
		if len(byPage[page]) == 0 {
			continue
		}
		keys := make([]string, len(lines))
		for i, l := range lines {
			keys[i] = keyOf(l.text)
		}
		for _, bookmark := range byPage[page] {
			markBookmark(lines, keys, bookmark)
		}
	}
}

// markBookmark takes the most prominent lines that spell the title.
func markBookmark(lines []*line, keys []string, bookmark Bookmark) {
	title := keyOf(bookmark.Title)
	prominence := func(l *line) float32 { return l.Size + float32(oneIf(l.Bold)) }
	var best []*line
	for i, l := range lines {
		if l.level > 0 || best != nil && prominence(l) <= prominence(best[0]) {
			continue
		}
		if count := spelledBy(title, keys[i:], l.text); count > 0 && lines[i+count-1].Size == l.Size {
			best = lines[i : i+count]
		}
	}
	for i, l := range best {
		l.level, l.startsHeading = min(bookmark.Level, maxLevel), i == 0
	}
}

// spelledBy returns how many keys make up title, or 0. The first line may have
// a label, such as "A.1" or "Appendix A", that the title lacks.
func spelledBy(title string, keys []string, firstLine string) int {
	rest, found := strings.CutPrefix(title, keys[0])
	for range 2 {
		var label string
		label, firstLine, _ = strings.Cut(firstLine, " ")
		if !found && len(firstLine) <= maxHeadingBytes && isLabel(label) {
			rest, found = strings.CutPrefix(title, keyOf(firstLine))
		}
	}
	if !found || rest == title {
		return 0
	}
	count := 1
	for ; rest != ""; count++ {
		if count == min(len(keys), maxHeadingLines) || !strings.HasPrefix(rest, keys[count]) {
			return 0
		}
		rest = rest[len(keys[count]):]
	}
	return count
}

func isLabel(word string) bool {
	return word != "" && len(word) < 12 && strings.Trim(word, "0123456789.:ABCDEFGHIVX") == ""
}

// keyOf returns the letters of text in lower case.
func keyOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// markHeadings gives a level to the paragraphs that stand out by their type. The
// level is that of the outline's entries in the same size and weight, if it has any.
func (b *body) markHeadings(pieces []piece) {
	named := map[float64]int{} // the level that the outline gives a look
	uses := map[float64]int{}
	var candidates []*piece
	for i := range pieces {
		if p := &pieces[i]; p.level > 0 {
			if look := prominence(p); named[look] == 0 || p.level < named[look] {
				named[look] = p.level
			}
			uses[prominence(p)]++
		} else if b.standsOut(pieces[i:]) {
			candidates = append(candidates, p)
			uses[prominence(p)] += oneIf(b.pages < 3 || p.page > 1 || p.first().Bold)
		}
	}
	levels := map[float64]int{}
	level := 0
	for rank, look := range slices.Backward(slices.Sorted(maps.Keys(uses))) {
		// Apart from the title, large regular type that only the first page uses is authors and dates.
		if uses[look] == 0 && rank < len(uses)-1 {
			continue
		}
		if level = min(level+1, maxLevel); named[look] > 0 {
			level = named[look]
		}
		levels[look] = level
	}
	for _, p := range candidates {
		p.level = levels[prominence(p)]
	}
}

// prominence ranks type by its size, to half a point, and then its weight.
func prominence(p *piece) float64 {
	return math.Round(2*float64(p.first().Size)) + float64(oneIf(p.first().Bold))/2
}

// standsOut reports whether pieces[0] looks like a heading.
func (b *body) standsOut(pieces []piece) bool {
	p := &pieces[0]
	first, length := p.first(), 0
	for _, l := range p.lines {
		length += len(l.text)
	}
	if !p.isText() || len(p.lines) > maxHeadingLines || length > maxHeadingBytes || len(first.cells) > 2 ||
		first.Size < 0.97*b.size || !first.Bold && first.Size < 1.12*b.size {
		return false
	}
	letters := len(keyOf(first.text))
	isContentsEntry := leaderIndex(p.last().text) >= 0 || len(first.cells) == 2 && wholeNumber(first.cells[1].text) > 0
	if letters < 2 || 3*letters < len(first.text) || isContentsEntry || markerOf(first.text).certain {
		return false
	}
	if first.Size >= 1.12*b.size {
		return first.Size >= 1.3*b.size || p.last().last() != '.'
	}
	// Bold type of the text's own size heads something only if text follows.
	return !b.bold && len(pieces) > 1 && len(p.lines) == 1 && !strings.ContainsRune(".,;", first.last()) &&
		!unicode.IsLower(first.first()) && (len(first.cells) == 1 || isLabel(first.cells[0].text))
}
