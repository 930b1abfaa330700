package visible

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
)

// A layout is how a box places its children.
type layout struct {
	across  bool // side by side
	columns int  // of a grid, or 0
}

// layoutOf reads the utility classes and the style of n, which the path has just entered.
func (m *marker) layoutOf(n *html.Node) (l layout) {
	stacked := false
	declare := func(name, value string) {
		switch name {
		case "display":
			l.across = l.across || value == "flex" || value == "contents"
		case "flex-direction":
			stacked = strings.HasPrefix(value, "col")
		case "grid-template-columns":
			l.columns = max(l.columns, countTracks(value))
		}
	}
	for name := range strings.FieldsSeq(boundedClass(n)) {
		_, utility := cutVariant(name)
		if tracks, found := strings.CutPrefix(utility, "grid-cols-"); found {
			if _, err := strconv.Atoi(tracks); err == nil {
				tracks = "repeat(" + tracks + ",1fr)"
			}
			declare("grid-template-columns", strings.ReplaceAll(strings.Trim(tracks, "[]"), "_", " "))
		} else if utility == "flex-col" || utility == "flex-column" || utility == "flex-row" {
			declare("flex-direction", utility[len("flex-"):])
		} else {
			declare("display", utility)
		}
	}
	if m.rules != nil {
		for _, d := range m.rules.Style(&m.path, "") {
			if !d.Sometimes || d.Name == "grid-template-columns" {
				declare(d.Name, d.Value)
			}
		}
	}
	for name, value := range css.Declarations(dom.Attr(n, "style")) {
		declare(name, value)
	}
	l.across = l.across && !stacked || l.columns > 1
	return l
}

// countTracks counts the columns in a value such as "2fr repeat(3, minmax(0, 1fr))".
func countTracks(value string) (count int) {
	if value == "subgrid" {
		return mostColumns + 1
	}
	depth, start := 0, 0
	for i, c := range value + " " {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ' ' && depth == 0:
			if times, repeats := strings.CutPrefix(value[start:i], "repeat("); repeats {
				times, _, _ = strings.Cut(times, ",")
				n, _ := strconv.Atoi(strings.TrimSpace(times))
				count += n
			} else if i > start && value[start] != '[' {
				count++
			}
			start = i + 1
		}
	}
	return count
}
