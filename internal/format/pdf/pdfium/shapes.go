package pdfium

import (
	"math"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// Types of page object and of path segment.
const (
	objectText  = 1
	objectPath  = 2
	objectImage = 3
	objectForm  = 5

	segmentLine = 0
	segmentMove = 2
)

const (
	// A page that draws more than this is a map or a plot; its other shapes are passed over.
	maxShapes       = 20_000
	maxPathSegments = 5_000
	maxFormDepth    = 8
	thickestLine    = 3.5 // points
)

// A matrix maps one space to another, as in the PDF operator cm.
type matrix struct{ a, b, c, d, e, f float32 }

func (m matrix) apply(x, y float32) (float32, float32) {
	return m.a*x + m.c*y + m.e, m.b*x + m.d*y + m.f
}

func (m matrix) then(n matrix) matrix {
	e, f := n.apply(m.e, m.f)
	return matrix{m.a*n.a + m.b*n.c, m.a*n.b + m.b*n.d, m.c*n.a + m.d*n.c, m.c*n.b + m.d*n.d, e, f}
}

func (m matrix) box(left, bottom, right, top float32) ruling.Box {
	return pointAt(m.apply(left, bottom)).Union(pointAt(m.apply(right, top)))
}

func pointAt(x, y float32) ruling.Box { return ruling.Box{Left: x, Top: y, Right: x, Bottom: y} }

// fromTop maps PDF space to that of the layout.
func (b box) fromTop() matrix { return matrix{1, 0, 0, -1, -b.left, b.top} }

func (f *File) matrixOf(object uint64) matrix {
	f.call("FPDFPageObj_GetMatrix", object, f.scratch)
	return matrix{f.float(0), f.float(1), f.float(2), f.float(3), f.float(4), f.float(5)}
}

// A shapeReader reads what a page draws besides text.
type shapeReader struct {
	*File
	shapes    []ruling.Shape
	getBounds export
	outlined  map[uint64]bool // text objects that keepIfBlank changed, and whether each was hidden
}

// readObjects reads the objects of a page or, at a depth above 0, of a form.
func (r *shapeReader) readObjects(parent uint64, toPage matrix, depth int) {
	count, get := "FPDFPage_CountObjects", r.export("FPDFPage_GetObject")
	if depth > 0 {
		count, get = "FPDFFormObj_CountObjects", r.export("FPDFFormObj_GetObject")
	}
	getType := r.export("FPDFPageObj_GetType")
	for i := range r.callInt(count, parent) {
		object := uint64(uint32(r.run(get, parent, uint64(i))))
		switch kind := int32(r.run(getType, object)); {
		case kind == objectText:
			r.keepIfBlank(object)
		case kind == objectForm && depth < maxFormDepth:
			r.readObjects(object, r.matrixOf(object).then(toPage), depth+1)
		case len(r.shapes) >= maxShapes:
		case kind == objectPath:
			r.readPath(object, toPage)
		case kind == objectImage:
			r.add(r.boundsOf(object, toPage), ruling.Picture, 0)
		}
	}
}

// keepIfBlank saves text whose glyphs have no ink, as all have in a Chinese font
// that the file names but does not embed. PDFium would drop it for want of
// width, so it is given an outline.
func (r *shapeReader) keepIfBlank(text uint64) {
	const narrowest, renderStroke = 0.02, 1
	if r.boundsOf(text, matrix{a: 1, d: 1}).Width() > narrowest {
		return
	}
	r.outlined[text] = r.call("FPDFTextObj_GetTextRenderMode", text) == renderInvisible
	r.call("FPDFTextObj_SetTextRenderMode", text, renderStroke)
	r.call("FPDFPageObj_SetStrokeWidth", text, uint64(math.Float32bits(1)))
	one := math.Float64bits(1)
	r.call("FPDFPageObj_Transform", text, one, 0, 0, one, 0, 0) // has its box worked out again
}

func (r *shapeReader) boundsOf(object uint64, toPage matrix) ruling.Box {
	r.run(r.getBounds, object, r.scratch, r.scratch+4, r.scratch+8, r.scratch+12)
	return toPage.box(r.float(0), r.float(1), r.float(2), r.float(3))
}

// add takes whatever is thin for a line: borders are also drawn as fills and pictures.
func (r *shapeReader) add(b ruling.Box, kind ruling.Kind, color uint32) {
	if isThin(b) {
		kind = ruling.Line
	}
	r.shapes = append(r.shapes, ruling.Shape{Box: b, Kind: kind, Color: color})
}

func isThin(b ruling.Box) bool { return min(b.Width(), b.Height()) <= thickestLine }

// A subpath is one stroke of the pen.
type subpath struct {
	bounds   ruling.Box
	sides    []ruling.Box // its level and upright lines
	straight float32      // their length
	bent     bool         // it has other lines or curves
}

// isRectangle allows round corners, and a last side that is not drawn.
func (s *subpath) isRectangle() bool {
	return len(s.sides) >= 3 && len(s.sides) <= 5 && s.straight > s.bounds.Width()+s.bounds.Height()
}

func (r *shapeReader) readPath(object uint64, toPage matrix) {
	bounds, count := r.boundsOf(object, toPage), r.callInt("FPDFPath_CountSegments", object)
	if max(bounds.Width(), bounds.Height()) <= 2 {
		return
	}
	if count > maxPathSegments {
		r.add(bounds, ruling.Curve, 0)
		return
	}
	r.call("FPDFPath_GetDrawMode", object, r.scratch, r.scratch+4)
	filled, stroked := r.integer(0) != 0, r.integer(1) != 0
	color := uint32(ruling.White)
	if filled && r.call("FPDFPageObj_GetFillColor", object, r.scratch, r.scratch+4, r.scratch+8, r.scratch+12) != 0 && r.integer(3) > 0 {
		color = r.integer(0)<<16 | r.integer(1)<<8 | r.integer(2)
	}
	subpaths, isWhole := r.subpaths(object, count, r.matrixOf(object).then(toPage))
	if !isWhole {
		r.add(bounds, ruling.Curve, 0)
		return
	}
	// A border may be filled as one rectangle with another cut out of it.
	if len(subpaths) == 2 && subpaths[1].isRectangle() && subpaths[1].bounds.Grown(thickestLine).Union(subpaths[0].bounds) == subpaths[1].bounds.Grown(thickestLine) {
		subpaths, filled, stroked = subpaths[:1], false, stroked || color != ruling.White
	}
	for _, s := range subpaths {
		r.addSubpath(s, filled, stroked, color)
	}
}

func (r *shapeReader) addSubpath(s subpath, filled, stroked bool, color uint32) {
	switch {
	case !filled && !stroked:
	case isThin(s.bounds) && !stroked:
		r.add(s.bounds, ruling.Line, color)
	case isThin(s.bounds), s.bent && !s.isRectangle():
		r.add(s.bounds, ruling.Curve, 0)
	default:
		if filled {
			r.add(s.bounds, ruling.Fill, color)
		}
		if !stroked {
			return
		}
		if b := s.bounds; s.isRectangle() && (s.bent || len(s.sides) > 3) {
			r.add(b, ruling.Outline, 0)
			s.sides = []ruling.Box{
				{Left: b.Left, Top: b.Top, Right: b.Right, Bottom: b.Top}, {Left: b.Left, Top: b.Bottom, Right: b.Right, Bottom: b.Bottom},
				{Left: b.Left, Top: b.Top, Right: b.Left, Bottom: b.Bottom}, {Left: b.Right, Top: b.Top, Right: b.Right, Bottom: b.Bottom},
			}
		}
		for _, side := range s.sides {
			r.add(side, ruling.Line, 0)
		}
	}
}

// subpaths gives up on a path that bends more than a box with round corners does.
func (r *shapeReader) subpaths(object uint64, count int, toPage matrix) (subpaths []subpath, isWhole bool) {
	const maxBends, maxSlant = 100, 0.5
	getSegment, getPoint, getType := r.export("FPDFPath_GetPathSegment"), r.export("FPDFPathSegment_GetPoint"), r.export("FPDFPathSegment_GetType")
	var pen ruling.Box
	bends := 0
	for i := 0; i < count && bends <= maxBends; i++ {
		segment := uint64(uint32(r.run(getSegment, object, uint64(i))))
		r.run(getPoint, segment, r.scratch, r.scratch+4)
		point, kind := pointAt(toPage.apply(r.float(0), r.float(1))), int32(r.run(getType, segment))
		if kind == segmentMove || i == 0 {
			subpaths, pen = append(subpaths, subpath{bounds: point}), point
			continue
		}
		s, line := &subpaths[len(subpaths)-1], pen.Union(point)
		s.bounds, pen = s.bounds.Union(point), point
		if length := max(line.Width(), line.Height()); kind != segmentLine || min(line.Width(), line.Height()) > maxSlant {
			s.bent, bends = true, bends+1
		} else if length > maxSlant {
			s.sides, s.straight = append(s.sides, line), s.straight+length
		}
	}
	return subpaths, bends <= maxBends
}
