package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// eachKeptItem calls do with each repeated box or post that holds kept text.
func (c *Choice) eachKeptItem(do func(item int, units outline.Range)) {
	for i := range c.page.Boxes {
		box := &c.page.Boxes[i]
		if box.Units.Len() > 1 && c.keptIn(box.Units) > 0 && (c.page.Twins(i) > 1 || box.Marks&(outline.Thread|outline.Comment|outline.ArticleTag) != 0) {
			do(i, box.Units)
		}
	}
}

// reach is how many units from an item's edge its author or title may stand.
const reach = 10

// keepReplies keeps the replies of a thread that names them comments. The
// model has learned to doubt that name under articles.
func (c *Choice) keepReplies() {
	const shortest, hopeless = 30, 0.02
	if !c.isThread {
		return
	}
	for i, v := range c.verdicts {
		if v.chance > hopeless && c.marksAround(i)&outline.Comment != 0 && c.page.Units[i].Size >= shortest && c.evidence(i) == noEvidence {
			c.set(i, true)
		}
	}
}

// keepPostHeaders gives each kept post, review or entry of a log its author and its time.
func (c *Choice) keepPostHeaders() {
	mayBeThread := c.page.Chance(feature.Forum) >= 0.25
	c.eachKeptItem(func(item int, units outline.Range) {
		// A thread that passes for another type of page still has its row of posts.
		isPost := c.page.Twins(item) >= 3 && c.mostlyKept(int32(item)) && c.page.Chance(feature.Product, feature.Collection) < 0.3
		isNamed := c.page.Boxes[item].Marks&(outline.Thread|outline.Comment) != 0 && !units.Has(c.page.Headline())
		if !mayBeThread && !isPost && !isNamed {
			return
		}
		first, end := int(units.First), int(units.End)
		// A post that is itself named "has-profile" does not make each of its links an author.
		isAuthor := func(i int) bool {
			return c.isAuthor(i) && (c.boxes[item].marks&outline.Author == 0 || c.ownMarks(i)&outline.Author != 0)
		}
		// A list may be the author's profile, or only the buttons beside it.
		isName := func(i int) bool { return isAuthor(i) && c.page.Units[i].Items == 0 }
		isProfile := func(i int) bool { return isAuthor(i) && (c.page.Units[i].Linked > 0 || c.page.Units[i].Items < 3) }
		top, bottom := min(first+reach, end), max(end-reach, first)
		if !c.keepFirst(first, top, isName) && !c.keepFirst(bottom, end, isName) {
			c.keepFirst(first, top, isProfile)
		}
		c.keepFirst(first, top, c.isTime)
	})
}

func (c *Choice) isAuthor(i int) bool {
	const longestByline = 100
	u := &c.page.Units[i]
	// One letter is an avatar.
	return u.Size > 1 && u.Size < longestByline && c.marksAround(i)&(outline.NavTag|outline.Menu) == 0 &&
		(c.ownMarks(i)&outline.Author != 0 || u.Linked > 0 && c.marksAround(i)&outline.Author != 0)
}

func (c *Choice) isTime(i int) bool {
	const longest = 80
	u := &c.page.Units[i]
	return u.Size < longest && u.Digits > 0 && c.ownMarks(i)&outline.Time != 0
}

// keepItemLinks gives each kept item of a listing its linked title and its price.
func (c *Choice) keepItemLinks() {
	if c.page.Chance(feature.Listing, feature.Collection) < 0.3 {
		return
	}
	c.eachKeptItem(func(item int, units outline.Range) {
		apart := furniture &^ outline.Overlay &^ c.boxes[item].marks // the whole list may be named "search"
		title, best := -1, int32(0)
		for i := int(units.First); i < int(units.End) && units.Len() <= 2*reach; i++ {
			u := &c.page.Units[i]
			size := u.Linked - u.Jumps
			if c.page.HeadingLevel(i) > 0 {
				size *= 10
			}
			if size > best && u.Items == 0 && c.page.Original(i) == i && (c.marksAround(i)|u.Marks)&apart == 0 {
				title, best = i, size
			}
		}
		if title >= 0 {
			c.set(title, true)
		}
		if units.Len() <= 2*reach && c.page.Twins(item) > 2 {
			c.keepFirst(int(units.First), int(units.End), func(i int) bool { return c.page.Units[i].Currency > 0 && c.isPrice(i) })
		}
	})
}

// excludePostTrimmings rules out the signatures and rows of buttons that come again with each post.
func (c *Choice) excludePostTrimmings() {
	for i := range c.page.Units {
		u := &c.page.Units[i]
		around := c.marksAround(i) | c.page.Boxes[c.page.Boxes[u.Box].Parent].Marks
		if c.page.Copies(i) < 2 || around&(outline.Thread|outline.Comment) == 0 || c.isAuthor(i) && u.Items < 3 {
			continue
		}
		if marks := c.page.Boxes[u.Box].Marks; marks&(outline.Action|outline.Signature) != 0 && marks&outline.Content == 0 || u.Links > 1 && 10*u.Linked > 8*u.Size {
			c.exclude(outline.Only(i))
		}
	}
}
