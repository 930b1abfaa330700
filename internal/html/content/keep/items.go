package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A pathCount counts the units on one path.
type pathCount struct{ kept, all int32 }

// keepReplies keeps a thread's replies where they are named as comments, and
// the model has left out most of the thread for that.
func (c *Choice) keepReplies() {
	if !c.isThread() || c.isArticle() {
		return
	}
	var lost int32
	for i, kept := range c.kept {
		if !kept && c.isCommentText(i) {
			lost += c.page.Units[i].Size
		}
	}
	if 3*lost < 2*c.keptSize() {
		return
	}
	for i := range c.kept {
		c.kept[i] = c.kept[i] || c.isCommentText(i) && c.chances[i] > 0.02
	}
}

// evenItems keeps in every post or card the part that is kept in half of them.
func (c *Choice) evenItems() {
	if c.isArticle() {
		return
	}
	c.byPath = append(c.byPath[:0], make([]pathCount, c.page.Paths())...)
	for i, kept := range c.kept {
		t := &c.byPath[c.page.PathOf(i)]
		t.all++
		if kept {
			t.kept++
		}
	}
	for i := range c.kept {
		if t := c.byPath[c.page.PathOf(i)]; t.kept >= 2 && 2*t.kept >= t.all && c.page.Item(i) != 0 && c.chances[i] > 0.05 {
			c.kept[i] = true
		}
	}
}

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

// creditPosts gives each kept post its author.
func (c *Choice) creditPosts() {
	mayBeThread := c.plain || c.page.Chance(feature.Forum) >= 0.25
	c.eachKeptItem(func(item int, units outline.Range) {
		// A thread that passes for another type of page still has its row of posts.
		isPost := c.page.Twins(item) >= 3 && c.mostlyKept(int32(item)) && c.page.Chance(feature.Product, feature.Collection) < 0.3
		if !mayBeThread && !isPost {
			return
		}
		first, end := int(units.First), int(units.End)
		// A post that is itself named "has-profile" does not make each of its links an author.
		isAuthor := func(i int) bool {
			return c.isAuthor(i) && (c.marks[item]&outline.Author == 0 || c.ownMarks(i)&outline.Author != 0)
		}
		isName := func(i int) bool { return isAuthor(i) && c.page.Units[i].Items < 3 }
		isProfile := func(i int) bool { return isAuthor(i) && c.page.Units[i].Linked > 0 }
		top, bottom := min(first+reach, end), max(end-reach, first)
		if !c.keepFirst(first, top, isName) && !c.keepFirst(bottom, end, isName) {
			c.keepFirst(first, top, isProfile)
		}
	})
}

// keepFirst keeps the first wanted unit from first up to end, if there is one.
func (c *Choice) keepFirst(first, end int, wanted func(i int) bool) bool {
	for i := first; i < end; i++ {
		if wanted(i) {
			c.kept[i] = true
			return true
		}
	}
	return false
}

func (c *Choice) isAuthor(i int) bool {
	const longestByline = 100
	u := &c.page.Units[i]
	// One letter is an avatar.
	return u.Size > 1 && u.Size < longestByline && c.marksAround(i)&(outline.NavTag|outline.Menu) == 0 &&
		(c.ownMarks(i)&outline.Author != 0 || u.Linked > 0 && c.marksAround(i)&outline.Author != 0)
}

// linkCards gives each kept item of a listing its linked title.
func (c *Choice) linkCards() {
	if c.page.Chance(feature.Listing, feature.Collection) < 0.3 {
		return
	}
	c.eachKeptItem(func(item int, units outline.Range) {
		apart := furniture &^ outline.Overlay &^ c.marks[item] // the whole list may be named "search"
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
			c.kept[title] = true
		}
	})
}
