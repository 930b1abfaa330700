package office

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/roman"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

const listLevels = 9

// numbering counts the items of a Word document's lists, which it holds by id.
type numbering map[string]*wordList

// A wordList is one use of a definition. Those of one definition count together.
type wordList struct {
	levels   [listLevels]*xmlscan.Node
	restarts [listLevels]*xmlscan.Node // each applies at the first item of its level
	counts   *counts
}

type counts struct {
	values  [listLevels]int
	started [listLevels]bool
}

// A listItem is how Word marks one paragraph.
type listItem struct {
	listed bool
	label  string // such as "2.1" or "(b)"; empty for a bullet
	number int    // negative unless the label is a plain number, which Markdown can write
	task   document.Task
	// continues is set for a blank bullet, which marks a further paragraph of an item.
	continues bool
}

func newNumbering(root *xmlscan.Node, styles *wordStyles) numbering {
	definitions := map[string]wordList{}
	linked := map[string]string{} // from a definition to the list that a style names in its place
	for definition := range root.All("abstractNum") {
		id, l := definition.Attr("abstractNumId"), wordList{counts: &counts{}}
		for level := range definition.All("lvl") {
			l.levels[listLevel(level.Attr("ilvl"))] = level
		}
		definitions[id], linked[id] = l, styles.byID(definition.Child("numStyleLink").Attr("val"), 0).listID
	}
	definitionOf := map[string]string{}
	for use := range root.All("num") {
		definitionOf[use.Attr("numId")] = use.Child("abstractNumId").Attr("val")
	}
	n := numbering{}
	for use := range root.All("num") {
		id := definitionOf[use.Attr("numId")]
		if linked[id] != "" {
			id = definitionOf[linked[id]]
		}
		l, defined := definitions[id]
		for override := range use.All("lvlOverride") {
			if level := override.Child("lvl"); level != nil {
				l.levels[listLevel(override.Attr("ilvl"))] = level
			}
			l.restarts[listLevel(override.Attr("ilvl"))] = override.Child("startOverride")
		}
		if defined {
			n[use.Attr("numId")] = &l
		}
	}
	return n
}

func listLevel(attribute string) int { return min(max(0, number(attribute)), listLevels-1) }

// next counts one more paragraph of a list.
func (n numbering) next(id string, level int) listItem {
	l := n[id]
	if l == nil {
		return listItem{listed: id != "" && id != "0", number: -1}
	}
	c := l.counts
	if c.values[level]++; l.restarts[level] != nil {
		c.values[level], l.restarts[level] = number(l.restarts[level].Attr("val")), nil
	} else if !c.started[level] {
		c.values[level] = l.start(level)
	}
	for above := range level {
		if !c.started[above] {
			c.values[above], c.started[above] = l.start(above), true
		}
	}
	clear(c.started[level:])
	c.started[level] = true
	return l.item(level)
}

func (l *wordList) start(level int) int {
	if start := l.levels[level].Child("start"); start != nil {
		return number(start.Attr("val"))
	}
	return 1
}

func (l *wordList) item(level int) listItem {
	const maxPattern = 100
	item := listItem{listed: true, number: -1}
	formatOf := func(level int) string { return l.levels[level].Find("numFmt").Attr("val") }
	if format := formatOf(level); format == "bullet" || format == "" {
		switch l.levels[level].Child("lvlText").Attr("val") {
		case " ":
			item.continues = true
		case "☐":
			item.task = document.OpenTask
		case "☒", "☑":
			item.task = document.DoneTask
		}
		return item
	}
	item.label = "%" + strconv.Itoa(level+1) + "."
	if pattern := l.levels[level].Child("lvlText"); pattern != nil && len(pattern.Attr("val")) < maxPattern {
		item.label = pattern.Attr("val")
	}
	for i := range level + 1 {
		format := formatOf(i)
		if l.levels[level].Child("isLgl") != nil {
			format = "decimal"
		}
		item.label = strings.ReplaceAll(item.label, "%"+strconv.Itoa(i+1), formatCount(l.counts.values[i], format))
	}
	if value := l.counts.values[level]; strings.TrimRight(item.label, ".)") == strconv.Itoa(value) {
		item.number = value
	}
	item.label = strings.TrimSpace(item.label)
	item.listed = item.label != ""
	return item
}

// formatCount writes a number in one of Word's formats, or else in digits.
func formatCount(value int, format string) string {
	const maxSpelled = 4000
	var text string
	switch {
	case format == "none", format == "bullet":
		return ""
	case format == "decimalZero":
		return fmt.Sprintf("%02d", value)
	case value < 1 || value >= maxSpelled:
		return strconv.Itoa(value)
	case strings.HasSuffix(format, "erLetter"):
		text = strings.Repeat(string(rune('a'+(value-1)%26)), 1+(value-1)/26)
	case strings.HasSuffix(format, "erRoman"):
		text = roman.Lower(value)
	default:
		return strconv.Itoa(value)
	}
	if strings.HasPrefix(format, "upper") {
		return strings.ToUpper(text)
	}
	return text
}
