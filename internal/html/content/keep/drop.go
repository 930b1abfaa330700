package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// shortestArticle is the least size of a text that comments are left out from under.
const shortestArticle = 250

func (c *Choice) isArticle() bool {
	return c.page.Chance(feature.News, feature.Article) > 0.6 && c.page.Chance(feature.Forum) < 0.1
}

func (c *Choice) isThread() bool {
	return c.page.Head.Declared&outline.Thread != 0 || c.page.Chance(feature.Forum) > 0.5
}

// dropComments leaves out the comments under an article, however long they are.
// In a thread they are the content.
func (c *Choice) dropComments() {
	if c.isThread() || !c.isArticle() && !c.headlineOpensArticle() {
		return
	}
	var article int32
	for i := c.page.Headline(); i < len(c.kept); i++ {
		switch {
		case !c.kept[i]:
		case c.marksAround(i)&outline.Comment == 0:
			article += c.page.Units[i].Size
		case article >= shortestArticle && c.page.Boxes[c.page.Units[i].Box].Tag != atom.Pre:
			c.kept[i] = false
		}
	}
}

// headlineOpensArticle reports whether the headline is in an article element that ends before the comments.
func (c *Choice) headlineOpensArticle() bool {
	box := c.page.Units[c.page.Headline()].Box
	for box != 0 && c.page.Boxes[box].Marks&outline.ArticleTag == 0 {
		box = c.page.Boxes[box].Parent
	}
	article := &c.page.Boxes[box]
	return box != 0 && article.Marks&outline.Thread == 0 && c.marksAround(int(article.Units.End-1))&outline.Comment == 0
}

// dropDialogs leaves out cookie notices and other dialogs.
func (c *Choice) dropDialogs() {
	if c.page.Chance(feature.Product) > 0.3 {
		return // shops put a product's details in dialogs
	}
	for i := range c.kept {
		c.kept[i] = c.kept[i] && (c.marksAround(i)&outline.Dialog == 0 || !c.plain && c.chances[i] > 0.85)
	}
}

// dropCopies leaves out a second copy of a long stretch of the page, such as
// sites hold for each width of screen.
func (c *Choice) dropCopies() {
	const shortestCopy, fewestUnits = 1500, 6
	for first := 0; first < len(c.kept); first++ {
		end := first
		for end < len(c.kept) && c.page.Original(end) < end {
			end++
		}
		copied := outline.Range{First: int32(first), End: int32(end)}
		if copied.Len() >= fewestUnits && c.keptIn(copied) >= shortestCopy {
			for i := first; i < end; i++ {
				c.kept[i] = c.kept[i] && !c.kept[c.page.Original(i)]
			}
		}
		first = end
	}
}

// DropsComments reports whether readers' comments were left out.
func (c *Choice) DropsComments() bool {
	for i := range c.kept {
		// The signature under a kept post is no comment.
		if !c.kept[i] && c.isCommentText(i) && c.marks[c.nearestKept(c.page.Units[i].Box)]&outline.Comment == 0 {
			return true
		}
	}
	return false
}

func (c *Choice) isCommentText(i int) bool {
	const shortest = 30
	u, marks := &c.page.Units[i], c.marksAround(i)
	return marks&outline.Comment != 0 && marks&(outline.FormTag|outline.Sidebar|outline.AsideTag|outline.Overlay) == 0 &&
		u.Size-u.Linked-u.Control >= shortest && c.page.HeadingLevel(i) == 0
}
