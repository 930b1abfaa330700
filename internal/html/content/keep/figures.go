package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// keepCaptions keeps the caption under each picture that stands amid kept text.
func (c *Choice) keepCaptions() {
	const mostUnits = 3 // a figure with more is a gallery or a teaser
	for _, picture := range c.page.Pictures {
		i := int(picture.Next)
		if i == len(c.kept) || c.kept[i] {
			continue
		}
		figure := c.page.Around(picture.Box, i)
		if c.page.Boxes[figure].Units.Len() <= mostUnits && c.isCaption(i) && c.amidContent(figure, i) && c.keepsPicture(picture) {
			c.kept[i] = true
		}
	}
}

// isCaption reports whether unit i is marked as a caption, and says more than who took the picture.
func (c *Choice) isCaption(i int) bool {
	const shortest = 25
	u := &c.page.Units[i]
	marks := c.marksAround(i)
	isCredit := u.Size < shortest || u.Marks&outline.Legal != 0 && u.Size < 3*shortest
	box := &c.page.Boxes[u.Box]
	// In a short story, what only a class names so is as often a video's teaser.
	if c.isShortNews() && box.Tag != atom.Figcaption && c.page.Boxes[box.Parent].Tag != atom.Figcaption {
		return false
	}
	return marks&outline.Caption != 0 && marks&furniture == 0 && !isCredit && 2*(u.Linked+u.Control) < u.Size && c.page.Original(i) == i
}

// keepsPicture reports whether an image stands in the content: beside kept
// text or a caption's length from it, in a box that is mostly kept.
func (c *Choice) keepsPicture(picture outline.Picture) bool {
	if c.marks[picture.Box]&(furniture|outline.Author) != 0 {
		return false
	}
	box := c.nearestKept(picture.Box)
	units := c.page.Boxes[box].Units
	near := outline.Range{First: max(picture.Next-2, units.First), End: min(picture.Next+3, units.End)}
	return c.mostlyKept(box) && c.keptIn(near) > 0 && (c.keptBefore[picture.Next] > 0 || c.marks[picture.Box]&outline.HeaderTag == 0)
}
