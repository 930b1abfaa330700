// Package ruling finds the lines that a page's drawings put between pieces of
// text: borders, and the edges of shaded cells. Coordinates are points, and Y
// grows downwards.
package ruling

// A Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float32 }

// Width returns the box's width.
func (b Box) Width() float32 { return b.Right - b.Left }

// Height returns the box's height.
func (b Box) Height() float32 { return b.Bottom - b.Top }

// Middle returns the box's centre.
func (b Box) Middle() (x, y float32) { return (b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2 }

// Holds reports whether a point is in the box.
func (b Box) Holds(x, y float32) bool {
	return b.Left <= x && x <= b.Right && b.Top <= y && y <= b.Bottom
}

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float32) Box {
	return Box{b.Left - margin, b.Top - margin, b.Right + margin, b.Bottom + margin}
}

// Union returns the smallest box around both.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Turned returns where the box is once its page, of the given size, has made
// so many quarter turns clockwise.
func (b Box) Turned(turns uint8, width, height float32) Box {
	for range turns & 3 {
		b, width, height = Box{height - b.Bottom, b.Left, height - b.Top, b.Right}, height, width
	}
	return b
}

// A Kind says what a Shape is.
type Kind uint8

// The kinds of shape.
const (
	Line    Kind = iota // level or upright, and thin
	Fill                // a shaded rectangle
	Outline             // a rectangle that is drawn around; its sides are Lines too
	Curve               // any other path
	Picture
)

// A Shape is something other than text that a page draws.
type Shape struct {
	Box
	Kind  Kind
	Color uint32 // of a Fill or a filled Line, as 0xRRGGBB
}

// White is the Color of paper.
const White = 0xFFFFFF
