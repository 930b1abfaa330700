package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// isPlain reports whether a page's markup is simple enough to be taken at its
// word. That goes by its variety, not its length: a typical page has 35
// distinct paths to text. A very short page may have more.
func isPlain(page *feature.Page) bool {
	return page.Paths() <= 14 || page.Paths() <= 30 && page.Size(page.Boxes[0].Units) <= 1200
}

// dropFurniture leaves out what the markup of a plain page clearly marks as not its content.
func (c *Choice) dropFurniture() {
	if !c.plain {
		return
	}
	var marked int32
	for i, kept := range c.kept {
		if kept && c.isFurniture(i) && c.marksAround(i)&certainFurniture == 0 {
			marked += c.page.Units[i].Size
		}
	}
	// If most of the text has such names, they mean something else on this site.
	misnamed := 2*marked > c.keptSize() && marked > shortestArticle
	for i := range c.kept {
		if c.isFurniture(i) && (!misnamed || c.marksAround(i)&certainFurniture != 0) {
			c.kept[i] = false
		}
	}
}

func (c *Choice) isFurniture(i int) bool {
	u, marks := &c.page.Units[i], c.marksAround(i)
	switch {
	case marks&(outline.NavTag|outline.Overlay|outline.Promotion) != 0:
		return true
	case c.isPageFooter(i) || c.isTrimming(i):
		return true
	case marks&outline.Comment != 0 && marks&outline.FormTag != 0 && c.chances[i] < 0.5:
		return true
	case marks&outline.Card != 0 && marks&(outline.AsideTag|outline.Sidebar|outline.Menu) == 0 && !c.isArticle():
		return false // the "latest" or "search" items of a listing
	}
	// A note is an aside too, and a price may stand in a cart's form, so the
	// other marks count only on links. A menu's title goes with its links.
	const suspect = furniture &^ outline.Comment
	if marks&suspect == 0 {
		return u.Marks&suspect != 0 && 2*u.Linked > u.Size && u.Items == 0
	}
	box := u.Box
	for c.marks[c.page.Boxes[box].Parent]&suspect != 0 {
		box = c.page.Boxes[box].Parent
	}
	return c.page.LinkShare(box) > 0.4
}

// isTrimming reports whether unit i is a signature or a row of links that comes again with each post.
func (c *Choice) isTrimming(i int) bool {
	u := &c.page.Units[i]
	box := &c.page.Boxes[u.Box]
	around := c.marksAround(i) | c.page.Boxes[box.Parent].Marks
	if c.page.Copies(i) < 2 || around&(outline.Thread|outline.Comment) == 0 || c.isAuthor(i) && u.Items < 3 {
		return false
	}
	return box.Marks&(outline.Action|outline.Content) == outline.Action || u.Links > 1 && 10*u.Linked > 8*u.Size && c.chances[i] <= 0.8
}

// isPageFooter reports whether unit i is in a footer that ends the page and belongs to no post.
func (c *Choice) isPageFooter(i int) bool {
	const footers = outline.Footer | outline.FooterTag
	box := c.page.Units[i].Box
	if c.marks[box]&footers == 0 || c.marks[box]&(outline.Thread|outline.Footnote) != 0 {
		return false
	}
	for c.marks[c.page.Boxes[box].Parent]&footers != 0 {
		box = c.page.Boxes[box].Parent
	}
	footer := &c.page.Boxes[box]
	return int(footer.Units.End) == len(c.kept) && c.page.Boxes[footer.Parent].Units.First == 0
}

// keepContentBox trusts the markup of a plain page over the model: within the
// box of its content, all is kept that nothing speaks against.
func (c *Choice) keepContentBox() {
	if !c.plain {
		return
	}
	root := &c.page.Boxes[c.contentBox()]
	bare := root.Marks&(outline.MainTag|outline.ArticleTag) == 0 && int(root.Units.Len()) == len(c.kept)
	for i := range c.kept {
		switch {
		case !root.Units.Has(i):
			c.kept[i] = c.kept[i] && c.marksAround(i)&furniture&^outline.Comment == 0
		case bare && i < c.page.Headline() || bare && c.isLooseLinks(i):
			// With no box around the content, these may be the site's name and menu.
		case !c.isFurniture(i) && !c.isDoubtful(i):
			c.kept[i] = true
		}
	}
}

// isLooseLinks reports whether unit i is links in no list, table or item.
func (c *Choice) isLooseLinks(i int) bool {
	u := &c.page.Units[i]
	return 2*u.Linked > u.Size && u.Items == 0 && c.page.HeadingLevel(i) == 0 && c.page.Item(i) == 0
}

// isDoubtful reports whether a unit within the content is left to the model.
func (c *Choice) isDoubtful(i int) bool {
	u, marks := &c.page.Units[i], c.marksAround(i)
	switch {
	case marks&(outline.Share|outline.Sidebar|outline.Footer|outline.FooterTag) != 0:
		return true
	case marks&outline.Related != 0:
		return c.page.Chance(feature.Listing, feature.Collection) < 0.3
	}
	return u.Control == u.Size && marks&outline.Panel == 0 && c.page.HeadingLevel(i) == 0
}

// contentBox returns the page's one main element, or else the innermost box
// around its headline and nearly all that is kept.
func (c *Choice) contentBox() int32 {
	var main, mains, around int32
	headline := c.page.Headline()
	titled := c.page.HeadingLevel(headline) > 0 && c.marksAround(headline)&furniture == 0
	for i := range c.page.Boxes {
		box := &c.page.Boxes[i]
		if box.Marks&outline.MainTag != 0 {
			main, mains = int32(i), mains+1
		}
		holdsKept := 10*c.keptIn(box.Units) > 9*c.keptSize() || titled && c.keptSize() == 0
		if box.Units.Len() > 1 && holdsKept && (!titled || box.Units.Has(headline)) {
			around = int32(i)
		}
	}
	if mains == 1 {
		return main
	}
	return around
}
