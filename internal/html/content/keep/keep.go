// Package keep turns the scores of a page's units into a choice of nodes. It
// finds the regions that hold the content, and keeps each whole but for the
// holes that prove themselves. A few named rules come before and after.
package keep

import (
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A Choice says which parts of a page are its main content. Its room is
// reused from one Make to the next.
type Choice struct {
	// Without names a rule to leave out, so that the trainer can measure it.
	Without string

	page     *feature.Page
	verdicts []verdict // on each unit
	rule     string    // that is being applied
	// The expected size of the content, and the size of what is kept, before each unit.
	expectedBefore []float32
	keptBefore     []int32
	boxes          []boxFacts
	pools          []pool
	isThread       bool
	showsPrice     bool          // that the page declares
	lastDialog     outline.Range // that isAboutConsent has read
	lastIsConsent  bool
	skipped        map[*html.Node]struct{}
}

type verdict struct {
	score  float32 // the model's chance that the unit is content
	chance float32 // the same, or 0 once a rule has excluded it
	gain   float32 // from being in a region, in stray letters

	isInterior bool // it lies amid likely content
	isSafe     bool // and nothing speaks against it
	isHole     bool // it goes even from within a region

	kept   bool
	reason string
}

// The reasons for a verdict that no rule has changed.
const (
	inRegion       = "in a region"
	outsideRegions = "outside the regions"
	hole           = "a hole in a region"
)

// The rules whose exclusions are not reported as left out.
const (
	menuRule    = "menu"
	footerRule  = "footer"
	consentRule = "consent notice"
)

type rule struct {
	name  string
	apply func(*Choice)
}

// exclusions rule text out before the regions are found.
var exclusions = [...]rule{
	{menuRule, (*Choice).excludeMenus},
	{"sidebar", (*Choice).excludeSidebars},
	{footerRule, (*Choice).excludeFooters},
	{consentRule, (*Choice).excludeDialogs},
	{"widget", (*Choice).excludeWidgets},
	{"post's buttons", (*Choice).excludePostTrimmings},
	{"comments", (*Choice).excludeComments},
	{"next story", (*Choice).excludeNextStories},
	{"other product", (*Choice).excludeOtherProducts},
}

// repairs then see to the few words that give the rest their meaning.
var repairs = [...]rule{
	{"label or value", (*Choice).keepSmallBoxesWhole},
	{"data table", (*Choice).keepDataTables},
	{"second copy", (*Choice).dropCopies},
	{"headline", (*Choice).keepHeadline},
	{"lone headline", (*Choice).keepBodyOfLoneHeadline},
	{"attachment", (*Choice).keepAttachments},
	{"notice", (*Choice).keepNotices},
	{"reply", (*Choice).keepReplies},
	{"post's header", (*Choice).keepPostHeaders},
	{"item's link", (*Choice).keepItemLinks},
	{"price", (*Choice).keepOffer},
	{"choices", (*Choice).keepChoices},
	{"heading", (*Choice).matchHeadings},
}

// Rules returns the names of the rules, in the order in which they apply.
func Rules() (names []string) {
	for _, r := range append(exclusions[:], repairs[:]...) {
		names = append(names, r.name)
	}
	return names
}

// Make chooses among the units of page.
func (c *Choice) Make(page *feature.Page, scores []boost.Score) {
	c.page, c.verdicts, c.lastDialog = page, c.verdicts[:0], outline.Range{}
	for _, score := range scores {
		c.verdicts = append(c.verdicts, verdict{score: score.Probability(), chance: score.Probability()})
	}
	c.sumExpected()
	c.readBoxes()
	c.isThread = c.looksLikeThread()
	for _, r := range exclusions {
		c.apply(r)
		c.sumExpected()
	}
	c.chooseRegions()
	for _, r := range repairs {
		c.sumKept()
		c.apply(r)
	}
	c.sumKept()
}

func (c *Choice) apply(r rule) {
	if c.rule = r.name; r.name != c.Without {
		r.apply(c)
	}
}

// Keeps reports whether unit i is kept.
func (c *Choice) Keeps(i int) bool { return c.verdicts[i].kept }

// Reason names what decided about unit i: the regions, or a rule.
func (c *Choice) Reason(i int) string { return c.verdicts[i].reason }

// Clear lets go of the page's nodes.
func (c *Choice) Clear() { clear(c.skipped) }

// exclude rules units out, in the name of the rule that is being applied.
func (c *Choice) exclude(units outline.Range) {
	for i := units.First; i < units.End; i++ {
		if v := &c.verdicts[i]; v.reason == "" {
			v.chance, v.reason = 0, c.rule
		}
	}
}

// set changes the verdict on unit i, in the name of the rule that is being applied.
func (c *Choice) set(i int, kept bool) {
	if v := &c.verdicts[i]; v.kept != kept {
		v.kept, v.reason = kept, c.rule
	}
}

func (c *Choice) keepAll(units outline.Range) {
	for i := units.First; i < units.End; i++ {
		c.set(int(i), true)
	}
}

// keepFirst keeps the first wanted unit from first up to end, if there is one.
func (c *Choice) keepFirst(first, end int, wanted func(i int) bool) bool {
	for i := first; i < end; i++ {
		if wanted(i) {
			c.set(i, true)
			return true
		}
	}
	return false
}

func (c *Choice) sumExpected() {
	c.expectedBefore = append(c.expectedBefore[:0], 0)
	for i, v := range c.verdicts {
		c.expectedBefore = append(c.expectedBefore, c.expectedBefore[i]+v.chance*float32(c.page.Units[i].Size))
	}
}

func (c *Choice) expectedIn(r outline.Range) float32 {
	return c.expectedBefore[r.End] - c.expectedBefore[r.First]
}

func (c *Choice) expectedSize() float32 { return c.expectedBefore[len(c.verdicts)] }

func (c *Choice) sumKept() {
	c.keptBefore = append(c.keptBefore[:0], 0)
	for i, v := range c.verdicts {
		size := c.keptBefore[i]
		if v.kept {
			size += c.page.Units[i].Size
		}
		c.keptBefore = append(c.keptBefore, size)
	}
}

func (c *Choice) keptIn(r outline.Range) int32 { return c.keptBefore[r.End] - c.keptBefore[r.First] }

// mostlyKept reports whether most of the text in a box is kept.
func (c *Choice) mostlyKept(box int32) bool {
	units := c.page.Boxes[box].Units
	return 2*c.keptIn(units) > c.page.Size(units)
}
