package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// furniture marks what surrounds content on a page.
const furniture = outline.NavTag | outline.AsideTag | outline.FooterTag | outline.Menu | outline.Sidebar | outline.Footer |
	outline.Related | outline.Share | outline.Promotion | outline.Overlay | outline.Comment | outline.Action

// certainFurniture marks are those that a site does not give to its content by chance.
const certainFurniture = outline.Dialog | outline.NavTag | outline.AsideTag | outline.FooterTag

func (c *Choice) inheritMarks() {
	c.marks = append(c.marks[:0], 0)
	for i := 1; i < len(c.page.Boxes); i++ {
		box := &c.page.Boxes[i]
		marks := c.marks[box.Parent] | box.Marks
		if c.wrapsContent(box) {
			marks = 0
		}
		c.marks = append(c.marks, marks)
	}
}

// wrapsContent reports whether a box lies around the content, so that its
// marks mean nothing: a "has-sidebar" page is no sidebar.
func (c *Choice) wrapsContent(box *outline.Box) bool {
	headline := c.page.Headline()
	switch {
	case box.Tag == atom.Body || box.Marks&outline.MainTag != 0:
		return true
	case !c.plain:
		return 2*c.keptIn(box.Units) > c.keptSize()
	case box.Units.Has(headline) && c.page.HeadingLevel(headline) == 1:
		return box.Marks&outline.HeaderTag == 0
	case int(box.Units.First) == headline+1 && box.Marks&furniture == outline.Related && box.Units.Len() > 1:
		return true // the "latest" items right under the title are what the page is for
	}
	// With little text to go by, the model may take a long notice or a menu for the content.
	size := c.page.Size(box.Units)
	return (c.marks[box.Parent]|box.Marks)&certainFurniture == 0 && 2*c.keptIn(box.Units) > c.keptSize() &&
		(2*size > c.page.Size(c.page.Boxes[0].Units) || box.Marks&(outline.Sidebar|outline.Footer|outline.Menu) == 0)
}

// marksAround returns the marks of the boxes around unit i.
func (c *Choice) marksAround(i int) outline.Marks { return c.marks[c.page.Units[i].Box] }

// ownMarks returns the marks of unit i's box and of the elements inside it.
func (c *Choice) ownMarks(i int) outline.Marks {
	u := &c.page.Units[i]
	return u.Marks | c.page.Boxes[u.Box].Marks
}
