package grid

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

// MostHeaderRows is the most rows that a header has, its titles included.
const MostHeaderRows = 5

// GroupedRows returns how many rows head a table that does not mark them: any
// title, the row after it, and the rows that name the parts of its groups.
func (g *Grid) GroupedRows(content Content) int {
	last, y := min(len(g.rows)-1, MostHeaderRows)-1, 0 // a row of data must be left
	if last > 0 && g.IsBanner(0) && !g.IsBanner(1) && !g.holdsData(content, 1) {
		y++
	}
	for y < last && g.isDividedBelow(content, y) {
		y++
	}
	return y + 1
}

// isDividedBelow reports whether the next row names the parts of the groups in row y.
func (g *Grid) isDividedBelow(content Content, y int) bool {
	groups, reachesDown := false, false
	for x := range g.width {
		upper, lower := g.At(y, x), g.At(y+1, x)
		switch {
		case upper < 0 || lower < 0 || len(content(upper)) == 0 || len(content(lower)) == 0:
		case upper == lower:
			reachesDown = true
		case g.spans[lower].Columns >= g.spans[upper].Columns || g.columns[lower] < g.columns[upper]:
			return false // It is a value under its column's name.
		default:
			groups = true
		}
	}
	return groups && (reachesDown || !g.holdsData(content, y+1))
}

// holdsData reports whether a row has a form's labels, or as many numbers as
// names. Years are what columns are named by.
func (g *Grid) holdsData(content Content, y int) bool {
	numbers, names := 0, 0
	for i := g.rows[y].Start; i < g.rows[y].End; i++ {
		switch text := strings.TrimSpace(document.TextOf(content(i))); {
		case text == "":
		case strings.HasSuffix(text, ":"):
			return true
		case strings.ContainsFunc(text, unicode.IsLetter) || startsWithYear(text):
			names++
		default:
			numbers++
		}
	}
	return numbers >= names
}

func startsWithYear(text string) bool {
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	year, _ := strconv.Atoi(text[:digits])
	return 1900 <= year && year <= 2100
}
