package keep

import (
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// Skip returns a test of whether a node and all under it is left out. It is to be
// asked on the way down the tree, and says nothing of the nodes under a skipped one.
func (c *Choice) Skip() func(*html.Node) bool {
	c.listSkipped()
	return func(n *html.Node) bool {
		_, skipped := c.skipped[n]
		return skipped
	}
}

func (c *Choice) listSkipped() {
	if c.skipped == nil {
		c.skipped = make(map[*html.Node]struct{})
	}
	clear(c.skipped)
	page := c.page
	for i := range page.Boxes {
		facts := &c.boxes[i]
		if facts.open = i == 0 || c.keptIn(page.Boxes[i].Units) > 0; facts.open {
			facts.withText = int32(i)
		} else {
			facts.withText = c.boxes[page.Boxes[i].Parent].withText
		}
	}
	for _, picture := range page.Pictures {
		if c.keepsPicture(picture) {
			for box := picture.Box; !c.boxes[box].open; box = page.Boxes[box].Parent {
				c.boxes[box].open = true
			}
		}
	}
	for i := range page.Boxes {
		if box := &page.Boxes[i]; !c.boxes[i].open && c.boxes[box.Parent].open {
			c.skipped[box.Node] = struct{}{}
		}
	}
	for _, picture := range page.Pictures {
		if c.boxes[picture.Box].open && !c.keepsPicture(picture) {
			c.skipped[picture.Node] = struct{}{}
		}
	}
	for i := range page.Units {
		if u := &page.Units[i]; !c.Keeps(i) && c.boxes[u.Box].open {
			for _, leaf := range page.Leaves[u.Leaves.First:u.Leaves.End] {
				c.skipped[leaf] = struct{}{}
			}
		}
	}
}

// keepsPicture reports whether an image stands in the content: beside kept
// text or a caption's length from it, in a box that is mostly kept.
func (c *Choice) keepsPicture(picture outline.Picture) bool {
	marks := c.boxes[picture.Box].marks
	if marks&(furniture|outline.Author) != 0 {
		return false
	}
	box := c.boxes[picture.Box].withText
	units := c.page.Boxes[box].Units
	near := outline.Range{First: max(picture.Next-2, units.First), End: min(picture.Next+3, units.End)}
	return c.mostlyKept(box) && c.keptIn(near) > 0 && (c.keptBefore[picture.Next] > 0 || marks&outline.HeaderTag == 0)
}
