package keep

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/visible"
)

func (c *Choice) isArticle() bool {
	return c.page.Chance(feature.News, feature.Article) > 0.6 && c.page.Chance(feature.Forum) < 0.1
}

func (c *Choice) looksLikeThread() bool {
	return c.page.Head.Declared&outline.Thread != 0 || c.page.Chance(feature.Forum) > 0.5 || c.isTicket()
}

// isTicket knows a tracker's page by the number after its headline. With few
// replies it passes for an article, and its answer is in them.
func (c *Choice) isTicket() bool {
	const longestHeadline = 300
	headline := visible.TextUpTo(c.page.Head.Headline, longestHeadline)
	rest := strings.TrimRight(headline, "0123456789")
	return rest != headline && (strings.HasSuffix(rest, " #") || strings.HasSuffix(rest, " !")) && !c.headlineOpensArticle()
}

// shortestArticle is the least size of a text that comments or another story are left out from under.
const shortestArticle = 250

// excludeComments rules out the comments under an article, however long they
// are. In a thread they are the content.
func (c *Choice) excludeComments() {
	if c.isThread || !c.isArticle() && !c.headlineOpensArticle() {
		return
	}
	var article float32
	for i := c.page.Headline(); i < len(c.verdicts); i++ {
		switch {
		case c.marksAround(i)&outline.Comment == 0:
			article += c.expectedIn(outline.Only(i))
		case article >= shortestArticle && c.page.Boxes[c.page.Units[i].Box].Tag != atom.Pre:
			c.exclude(outline.Only(i))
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

// excludeNextStories rules out the stories that are loaded under an article for
// endless scrolling: each is built as the article is, and has a headline of its own.
func (c *Choice) excludeNextStories() {
	const reach = 4 // units, from a story's start to its headline
	// With a second story, an article can pass for a listing, so its type is not asked.
	if c.isThread || c.page.Head.Headline == nil {
		return
	}
	own := map[uint32]outline.Range{} // by kind, the boxes of the article
	for at := c.page.Units[c.page.Headline()].Box; at != 0; at = c.page.Boxes[at].Parent {
		if box := &c.page.Boxes[at]; box.Marks&(outline.ArticleTag|outline.Story) != 0 && c.expectedIn(box.Units) >= shortestArticle {
			own[box.Kind] = box.Units
		}
	}
	done := int32(0)
	for _, box := range c.page.Boxes {
		article, isAlike := own[box.Kind]
		if !isAlike || box.Units.First < max(article.End, done) {
			continue
		}
		for i := int(box.Units.First); i < int(min(box.Units.First+reach, box.Units.End)); i++ {
			if heading := c.page.HeadingLevel(i); heading > 0 && c.isStoryHeadline(i, box.Units) {
				c.exclude(box.Units)
				done = box.Units.End
			}
		}
	}
}

// isStoryHeadline reports whether heading i, which opens a box like the article's, names another story.
func (c *Choice) isStoryHeadline(i int, story outline.Range) bool {
	level := c.page.HeadingLevel(i)
	isPeer, leadsAway := level == c.page.HeadingLevel(c.page.Headline()), c.page.Units[i].Linked > c.page.Units[i].Jumps
	if c.isArticle() {
		return isPeer || leadsAway
	}
	// A listing's teasers are short, and a manual's chapters are not other stories.
	return c.page.Chance(feature.Documentation) < 0.6 && (isPeer && level == 1 || leadsAway) && c.page.Size(story) >= shortestArticle
}
