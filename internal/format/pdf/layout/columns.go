package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	maxCuts       = 10 // how deep columns may nest on one page
	maxCandidates = 12 // gutters tried for one cut
	// edgeSlack, in points, is how far the lines of a column may start before its edge.
	edgeSlack = 4
)

// directions splits a page's fragments by the direction of writing.
func directions(fragments []fragment) [][]fragment {
	var groups [][]fragment
	for start, end := 0, 0; start < len(fragments); start = end {
		for end < len(fragments) && fragments[end].Turns == fragments[start].Turns {
			end++
		}
		groups = append(groups, fragments[start:end])
	}
	return groups
}

// A gutter parts fragments[from:to] into two columns. The right one starts at x.
type gutter struct {
	x        float32
	from, to int
	score    int
}

func (g gutter) hasOnLeft(f fragment) bool { return f.left < g.x-edgeSlack }

// appendColumns cuts fragments, sorted from top to bottom, into regions of one
// column each, in reading order.
func appendColumns(regions [][]fragment, fragments []fragment, depth int) [][]fragment {
	if len(fragments) == 0 {
		return regions
	}
	g := bestGutter(fragments)
	if g.score == 0 || depth == maxCuts {
		return append(regions, fragments)
	}
	left, right := g.sides(fragments[g.from:g.to])
	for _, part := range [][]fragment{fragments[:g.from], left, right, fragments[g.to:]} {
		regions = appendColumns(regions, part, depth+1)
	}
	return regions
}

func (g gutter) sides(band []fragment) (left, right []fragment) {
	for _, f := range band {
		if g.hasOnLeft(f) {
			left = append(left, f)
		} else {
			right = append(right, f)
		}
	}
	return left, right
}

func bestGutter(fragments []fragment) gutter {
	var best gutter
	for _, x := range commonEdges(fragments) {
		g := gutter{x: x}
		onLeft := 0
		for i := 0; i <= len(fragments); i++ {
			// A line that is a little too long for its column does not end the columns.
			if i < len(fragments) && (!g.hasOnLeft(fragments[i]) || fragments[i].right < x+fragments[i].Size) {
				onLeft += oneIf(g.hasOnLeft(fragments[i]))
				continue
			}
			if g.to = i; onLeft >= 2 && g.to-g.from-onLeft >= 2 {
				if found := g.scored(fragments); found.score > best.score {
					best = found
				}
			}
			g.from, onLeft = i+1, 0
		}
	}
	return best
}

// commonEdges returns where several fragments start, the most common first.
func commonEdges(fragments []fragment) []float32 {
	counts := map[float32]int{}
	for _, f := range fragments {
		counts[float32(math.Round(float64(f.left)))]++
	}
	maps.DeleteFunc(counts, func(_ float32, count int) bool { return count < 2 })
	edges := slices.SortedFunc(maps.Keys(counts), func(a, b float32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	return edges[:min(len(edges), maxCandidates)]
}

// scored rates g as a gap between columns. A table has gutters too, but is drawn row
// by row; columns are mostly drawn one by one, and otherwise read as prose.
func (g gutter) scored(fragments []fragment) gutter {
	band := fragments[g.from:g.to]
	if first, second := g.longestRuns(band); areColumns(first, second, len(band)) {
		g.score = min(first.count, second.count)
		for fragments[g.from].y < min(first.top, second.top) {
			g.from++
		}
		for fragments[g.to-1].y > max(first.bottom, second.bottom) {
			g.to--
		}
		return g
	}
	left, right := g.neighbours(band)
	if isProse(left) && isProse(right) {
		g.score = min(len(left), len(right))
	}
	return g
}

// A run is fragments that were drawn one after the other on one side of a gutter.
type run struct {
	count, long int
	top, bottom float32
	em          float32
}

// longestRuns returns the two runs in a row of which the shorter is longest.
func (g gutter) longestRuns(band []fragment) (first, second run) {
	const longBytes = 15
	drawn := make([]*fragment, len(band))
	for i := range band {
		drawn[i] = &band[i]
	}
	slices.SortFunc(drawn, func(a, b *fragment) int { return a.order - b.order })
	var previous, current run
	for i, f := range drawn {
		if current.count == 0 {
			current = run{top: f.y, bottom: f.y, em: f.Size}
		}
		current.count, current.long = current.count+1, current.long+oneIf(len(f.text) >= longBytes)
		current.top, current.bottom = min(current.top, f.y), max(current.bottom, f.y)
		if i+1 < len(drawn) && g.hasOnLeft(*drawn[i+1]) == g.hasOnLeft(*f) {
			continue
		}
		sideBySide := previous.top <= current.bottom && current.top <= previous.bottom
		if sideBySide && min(previous.count, current.count) > min(first.count, second.count) {
			first, second = previous, current
		}
		previous, current = current, run{}
	}
	return first, second
}

func areColumns(a, b run, bandSize int) bool {
	heightA, heightB := (a.bottom-a.top)/a.em, (b.bottom-b.top)/b.em
	if min(a.long, b.long) < 1 || a.long+b.long < 4 || min(heightA, heightB) < 0.9 || max(heightA, heightB) < 2 {
		return false
	}
	// Two tall cells of a table are a small part of it.
	return 3*(a.count+b.count) > 2*bandSize || min(heightA, heightB) > 14
}

// neighbours returns the fragments next to the gutter, one for each line and side.
func (g gutter) neighbours(band []fragment) (left, right []fragment) {
	for _, f := range band {
		side := &right
		if g.hasOnLeft(f) {
			side = &left
		}
		last := len(*side) - 1
		if last < 0 || f.y-(*side)[last].y > f.Size/2 {
			*side = append(*side, f)
		} else if abs(f.left-g.x) < abs((*side)[last].left-g.x) {
			(*side)[last] = f
		}
	}
	return left, right
}

// isProse reports whether lines are wrapped text: mostly long and equally so,
// and either running on from one to the next or too many for cells to be so alike.
func isProse(lines []fragment) bool {
	const minRunes = 20
	var widest float32
	for _, f := range lines {
		widest = max(widest, f.width())
	}
	full, runOn := 0, 0
	for _, f := range lines {
		full += oneIf(f.width() > 0.7*widest && utf8.RuneCountInString(f.text) >= minRunes && !f.Mono)
		runOn += oneIf(f.mayContinue())
	}
	return full >= 3 && 5*full >= 3*len(lines) && (3*runOn >= len(lines) || full >= 10 && 10*full >= 9*len(lines))
}
