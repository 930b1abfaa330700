package keep

import "golang.org/x/net/html"

// Skip reports whether n and all under it is left out. It is to be asked on
// the way down the tree, and says nothing of the nodes under a skipped one.
func (c *Choice) Skip(n *html.Node) bool {
	_, skipped := c.skipped[n]
	return skipped
}

func (c *Choice) listSkipped() {
	if c.skipped == nil {
		c.skipped = make(map[*html.Node]struct{})
	}
	clear(c.skipped)
	page := c.page
	c.open = c.open[:0]
	for i := range page.Boxes {
		c.open = append(c.open, i == 0 || c.keptIn(page.Boxes[i].Units) > 0)
	}
	for _, picture := range page.Pictures {
		if c.keepsPicture(picture) {
			for box := picture.Box; !c.open[box]; box = page.Boxes[box].Parent {
				c.open[box] = true
			}
		}
	}
	for i := range page.Boxes {
		if box := &page.Boxes[i]; !c.open[i] && c.open[box.Parent] {
			c.skipped[box.Node] = struct{}{}
		}
	}
	for _, picture := range page.Pictures {
		if c.open[picture.Box] && !c.keepsPicture(picture) {
			c.skipped[picture.Node] = struct{}{}
		}
	}
	for i := range page.Units {
		if u := &page.Units[i]; !c.kept[i] && c.open[u.Box] {
			for _, leaf := range page.Leaves[u.Leaves.First:u.Leaves.End] {
				c.skipped[leaf] = struct{}{}
			}
		}
	}
}
