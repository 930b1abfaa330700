package convert

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

type point struct{ x, y float64 }

// A stroke is the corners of one subpath, and the points halfway along its straight lines.
type stroke struct {
	points []point
	lines  int
}

// signOfShape recognises a tick or a cross in an SVG that has no name, be it
// stroked or filled, bare or in a ring.
func signOfShape(svg *html.Node) dom.Sign {
	const mostBytes = 1024
	var strokes []stroke
	size := 0
	for n, i := svg.FirstChild, 0; n != nil; n, i = dom.Next(n, svg, n.Data != "defs"), i+1 {
		path := pathOf(n)
		// The parser leaves out the data of a long path.
		if size += len(path); size > mostBytes || i == glance/4 || n.Data == "path" && path == "" {
			return dom.NoSign
		}
		if dom.Attr(n, "fill") != "none" || dom.Attr(n, "stroke") != "none" && !strings.Contains(path, "0h24v24") { // not the frame of the canvas
			strokes = appendStrokes(strokes, path)
		}
	}
	var points []point
	parts := 0
	for _, s := range strokes {
		if s.lines > 0 {
			points, parts = append(points, s.points...), parts+1
		}
	}
	switch points = normalised(points); {
	case follows(points, []point{{0, 0}, {0.5, 0.5}, {1, 1}}, []point{{1, 0}, {0, 1}}):
		return dom.Cross
	case parts == 1 && follows(points, []point{{0, 0.55}, {0.35, 1}, {1, 0}}):
		return dom.Tick
	}
	return dom.NoSign
}

// pathOf returns a shape as path data.
func pathOf(n *html.Node) string {
	switch n.Data {
	case "path":
		return dom.Attr(n, "d")
	case "polyline":
		return "M" + dom.Attr(n, "points")
	case "line":
		return "M" + dom.Attr(n, "x1") + " " + dom.Attr(n, "y1") + " " + dom.Attr(n, "x2") + " " + dom.Attr(n, "y2")
	}
	return ""
}

// appendStrokes reads SVG path data, as far as it is well formed.
func appendStrokes(strokes []stroke, path string) []stroke {
	const commands, arguments = "mlhvcsqta", "221164427"
	var at, start point
	command := byte(0)
	for path = strings.TrimLeft(path, ", \t\r\n"); path != ""; path = strings.TrimLeft(path, ", \t\r\n") {
		if isLetter(path[0]) {
			if command, path = path[0], path[1:]; command|0x20 == 'z' {
				at = start
				continue
			}
		}
		kind := strings.IndexByte(commands, command|0x20)
		if kind < 0 || kind > 0 && len(strokes) == 0 {
			break
		}
		var to point
		for i := range arguments[kind] - '0' {
			var ok bool
			to.x = to.y
			if to.y, path, ok = cutPathNumber(path, commands[kind] == 'a' && (i == 3 || i == 4)); !ok {
				return strokes
			}
		}
		to = endOf(command, at, to)
		if kind == 0 {
			strokes, start, command = append(strokes, stroke{}), to, command-1 // further pairs are lines
		}
		s := &strokes[len(strokes)-1]
		if s.points = append(s.points, to); kind > 0 && kind <= strings.IndexByte(commands, 'v') {
			s.points, s.lines = append(s.points, point{(at.x + to.x) / 2, (at.y + to.y) / 2}), s.lines+1
		}
		at = to
	}
	return strokes
}

// endOf returns where a command leads from at, given its last two numbers.
func endOf(command byte, at, last point) point {
	origin := point{}
	if command >= 'a' {
		origin = at
	}
	switch command | 0x20 {
	case 'h':
		return point{origin.x + last.y, at.y}
	case 'v':
		return point{at.x, origin.y + last.y}
	}
	return point{origin.x + last.x, origin.y + last.y}
}

// cutPathNumber reads a number that, as in "1.5.5-2", may touch the next. An arc's flag is one digit.
func cutPathNumber(path string, isFlag bool) (value float64, rest string, ok bool) {
	path = strings.TrimLeft(path, ", \t\r\n")
	end := min(1, len(path))
	for !isFlag && end < len(path) && (path[end]-'0' < 10 || path[end] == '.' && !strings.Contains(path[:end], ".")) {
		end++
	}
	value, err := strconv.ParseFloat(path[:end], 64)
	return value, path[end:], err == nil
}

// normalised scales points to fill the unit square, or returns nil if they are far from square.
func normalised(points []point) []point {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	width, height := high.x-low.x, high.y-low.y
	if width <= 0 || width > 2*height || height > 2*width {
		return nil
	}
	for i, p := range points {
		points[i] = point{(p.x - low.x) / width, (p.y - low.y) / height}
	}
	return points
}

// follows reports whether all points lie along the lines, and some lie at each of their corners.
func follows(points []point, lines ...[]point) bool {
	const tolerance = 0.27 // half the width of a bold line in a disc
	nearLine := make([]bool, len(points))
	for _, line := range lines {
		for i, corner := range line {
			if !slices.ContainsFunc(points, func(p point) bool { return distance(p, corner, corner) < tolerance }) {
				return false
			}
			for j, p := range points {
				nearLine[j] = nearLine[j] || i > 0 && distance(p, line[i-1], corner) < tolerance
			}
		}
	}
	return !slices.Contains(nearLine, false)
}

// distance returns how far p is from the line between a and b.
func distance(p, a, b point) float64 {
	dx, dy, along := b.x-a.x, b.y-a.y, 0.0
	if a != b {
		along = min(max(((p.x-a.x)*dx+(p.y-a.y)*dy)/(dx*dx+dy*dy), 0), 1)
	}
	return math.Hypot(p.x-a.x-along*dx, p.y-a.y-along*dy)
}
