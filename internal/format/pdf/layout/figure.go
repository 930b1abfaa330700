package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// The labels of a chart line up as the cells of a table do. Read as one, they
// would put numbers under names that they have nothing to do with.

// curvesOf returns where a page has curves larger than a tick or an icon.
func curvesOf(shapes []ruling.Shape) []ruling.Box {
	const smallest, most = 20, 500
	var curves []ruling.Box
	for _, s := range shapes {
		if s.Kind == ruling.Curve && max(s.Width(), s.Height()) > smallest && len(curves) < most {
			curves = append(curves, s.Box)
		}
	}
	return curves
}

// isChart reports whether what looks like a table is the labels of a chart.
func (p *Page) isChart(t *table) bool {
	var box ruling.Box
	filled, words := 0, 0
	for _, c := range t.cells {
		for _, f := range c.fragments {
			if box == (ruling.Box{}) {
				box = f.box()
			}
			box, words = box.Union(f.box()), words+oneIf(strings.ContainsFunc(f.text, unicode.IsLetter))
		}
		filled += oneIf(len(c.fragments) > 0) * c.Columns * c.Rows
	}
	var plotted float32
	for _, curve := range p.curves {
		if box.Holds(curve.Middle()) && curve.Height() < 0.9*box.Height() {
			plotted += curve.Width()
		}
	}
	share := float32(filled) / float32(len(t.rows)*len(t.columns))
	return 4*words < len(t.columns) && (share < 0.85 || len(t.rows) < 3) || share < 0.7 && (plotted > box.Width()/2 || !t.namesColumns()) || t.hasAxis() && (share < 0.7 || len(t.columns) == 2 && plotted > 0)
}

// namesColumns reports whether the header has text over most columns, or the rows mostly have names.
func (t *table) namesColumns() bool {
	named, rows := 0, 0
	for _, c := range t.cells[:t.rows[t.headerRows-1].End] {
		named += oneIf(len(c.fragments) > 0) * c.Columns
	}
	for _, r := range t.rows {
		rows += oneIf(r.Start < r.End && len(t.cells[r.Start].fragments) > 0)
	}
	return 3*named >= 2*(len(t.columns)-1) || 4*rows >= 3*len(t.rows)
}

// hasAxis reports whether the first column counts down in even steps.
func (t *table) hasAxis() bool {
	var ticks []float64
	for _, r := range t.rows {
		if r.Start < r.End && len(t.cells[r.Start].fragments) > 0 {
			text := strings.NewReplacer(",", "", "%", "", "$", "").Replace(t.cells[r.Start].fragments[0].text)
			if tick, err := strconv.ParseFloat(text, 64); err == nil {
				ticks = append(ticks, tick)
			}
		}
	}
	if len(ticks) < 4 || ticks[0] <= ticks[1] || ticks[0]-ticks[1] == 1 && !slices.Contains(ticks, 0) { // years count down too
		return false
	}
	step := ticks[0] - ticks[1]
	return abs(float32((ticks[1]-ticks[2])/step-1)) < 0.01 && abs(float32((ticks[2]-ticks[3])/step-1)) < 0.01
}
