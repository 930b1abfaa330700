package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// furniture marks what surrounds content on a page.
const furniture = outline.NavTag | outline.AsideTag | outline.FooterTag | outline.Menu | outline.Sidebar | outline.Footer |
	outline.Related | outline.Share | outline.Promotion | outline.Overlay | outline.Comment | outline.Action |
	outline.Tools | outline.Widget | outline.Bottom | outline.Signup

// setApart marks are given to notes and warnings too, so they count only on a box of links.
const setApart = outline.AsideTag | outline.Sidebar | outline.FooterTag | outline.Footer | outline.Comment | outline.Widget | outline.Bottom

type boxFacts struct {
	// marks are its own, and those of the boxes around it that lie beside or within the content.
	marks            outline.Marks
	isNamedFurniture bool

	gain     float32 // from being in a region, in stray letters
	inRegion bool
	open     bool  // something in it is kept
	withText int32 // the nearest box, itself included, in which text is kept; or 0
}

func (c *Choice) readBoxes() {
	c.boxes = append(c.boxes[:0], boxFacts{})
	for i := 1; i < len(c.page.Boxes); i++ {
		box := &c.page.Boxes[i]
		var facts boxFacts
		if parent := c.boxes[box.Parent]; !c.wrapsContent(box) {
			facts.marks = parent.marks | box.Marks
			facts.isNamedFurniture = parent.isNamedFurniture || box.Marks&furniture&^setApart != 0 || box.Marks&setApart != 0 && c.page.LinkShare(int32(i)) > 0.25
		}
		c.boxes = append(c.boxes, facts)
	}
}

// wrapsContent reports whether a box lies around the content, so that its
// marks mean nothing: a "has-sidebar" page is no sidebar.
func (c *Choice) wrapsContent(box *outline.Box) bool {
	// Beside a short text, the model may take a long notice or a menu for the content.
	const shortText = 500
	expected := c.expectedIn(box.Units)
	switch {
	case box.Tag == atom.Body || box.Marks&outline.MainTag != 0:
		return true
	case c.page.HasHeadline() && box.Units.Has(c.page.Headline()):
		return 2*expected > c.expectedSize() || box.Marks&(outline.Landmarks|outline.HeaderTag) == 0
	case 2*expected <= c.expectedSize():
		return false
	}
	return box.Marks&outline.Landmarks == 0 && expected > shortText || expected > 10*shortText && 2*expected > float32(c.page.Size(box.Units))
}

// marksAround returns the marks of the boxes around unit i.
func (c *Choice) marksAround(i int) outline.Marks { return c.boxes[c.page.Units[i].Box].marks }

// ownMarks returns the marks of unit i's box and of the elements inside it.
func (c *Choice) ownMarks(i int) outline.Marks {
	u := &c.page.Units[i]
	return u.Marks | c.page.Boxes[u.Box].Marks
}

// An evidence is a sign, apart from its score, that a unit is furniture.
type evidence uint8

const (
	noEvidence evidence = iota
	weakEvidence
	strongEvidence
)

// discounts lower the price of losing a unit, by the evidence against it.
var discounts = [...]float32{noEvidence: 1, weakEvidence: 0.75, strongEvidence: 0.35}

func (c *Choice) evidence(i int) evidence {
	const shortestSentence = 40
	u := &c.page.Units[i]
	isLinks, isShort, isNamed := 2*u.Linked > u.Size, u.Size < shortestSentence, c.boxes[u.Box].isNamedFurniture
	switch {
	case isShort && 2*u.Control > u.Size: // a button
		return strongEvidence
	case (isLinks || isNamed) && c.page.Copies(i) > 2: // "Reply" under each post
		return strongEvidence
	case !isShort && c.page.RepeatedShare(i) > 0.85 && !c.repeatsOnPurpose(i):
		return strongEvidence
	case isLinks && !c.verdicts[i].isInterior && c.page.Chance(feature.Documentation, feature.Article, feature.News) > 0.5: // links around a text
		return strongEvidence
	case isLinks || isNamed || c.page.IsStockPhrase(i):
		return weakEvidence
	}
	return noEvidence
}

// repeatsOnPurpose reports whether unit i is in a manual, which repeats itself
// to be exact, or quotes the post that it answers.
func (c *Choice) repeatsOnPurpose(i int) bool {
	return c.page.Chance(feature.Documentation) >= 0.3 || c.marksAround(i)&outline.QuoteTag != 0 && c.page.Chance(feature.Forum) >= 0.3
}
