package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// keepHeadline keeps the main heading. Over a short news story it is left to
// the model, since there it repeats the title and is no part of the text.
func (c *Choice) keepHeadline() {
	headline := c.page.Headline()
	if c.page.HasHeadline() && c.page.HeadingLevel(headline) > 0 && c.keptSize() > 0 && !c.isShortNews() {
		c.kept[headline] = true
	}
}

func (c *Choice) isShortNews() bool {
	const longStory = 5000
	return c.isArticle() && c.page.Chance(feature.News) >= 0.3 && c.keptSize() < longStory
}

// dropTicker leaves out a list with links that stands above an article's
// headline, unless the model is sure of it.
func (c *Choice) dropTicker() {
	if c.plain || !c.isArticle() || !c.page.HasHeadline() {
		return
	}
	for i := range c.page.Headline() {
		if u := &c.page.Units[i]; u.Items > 0 && u.Links > 0 && c.chances[i] <= 0.7 {
			c.kept[i] = false
		}
	}
}

// keepStandfirst keeps the summary that stands between an article's headline and its body.
func (c *Choice) keepStandfirst() {
	const shortest, farthest = 80, 3
	if !c.isArticle() || !c.page.HasHeadline() {
		return
	}
	first := c.page.Headline() + 1
	c.keepFirst(first, min(first+farthest, len(c.kept)), func(i int) bool {
		u := &c.page.Units[i]
		isProse := u.Size >= shortest && u.Linked == 0 && u.Items == 0 && c.page.Copies(i) == 1
		return isProse && (c.marksAround(i)|u.Marks)&(furniture|outline.Caption|outline.Author) == 0
	})
}
