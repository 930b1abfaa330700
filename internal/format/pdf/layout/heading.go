package layout

import (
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
		if l.level > 0 && l.tag.Level == 0 || best != nil && prominence(l) <= prominence(best[0]) {
			continue
		}
		if count := spelledBy(title, keys[i:], l.text); count > 0 && lines[i+count-1].Size == l.Size {
			best = lines[i : i+count]
		}
	}
	if len(best) > 0 && best[0].level > 0 {
		return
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

func isSectionNumber(word string) bool {
	return isDigit(richText{text: word}.first()) && strings.Contains(word, ".")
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
