package keep

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// LeftOut lists the units that are not kept, other than menus, footers,
// consent notices and copies of kept text. A part of the list ends at kept text, at the start of the
// comments, and at a heading that is not under the part's own.
func (c *Choice) LeftOut() (parts [][]int) {
	open, level := false, 0
	for i, v := range c.verdicts {
		if open = open && !v.kept; v.kept || c.Keeps(c.page.Original(i)) || c.isSiteFurniture(i) {
			continue
		}
		own := c.page.HeadingLevel(i)
		if open {
			part := parts[len(parts)-1]
			startsSection := own > 0 && c.page.Item(i) == 0 && (level == 0 || own <= level)
			startsComments := level == 0 && c.marksAround(i)&^c.marksAround(part[0])&outline.Comment != 0
			open = !startsSection && !startsComments
		}
		if !open {
			parts, open, level = append(parts, nil), true, own
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], i)
	}
	return slices.DeleteFunc(parts, c.isTitleOfMenu)
}

// isTitleOfMenu reports whether a part is only a short heading over links that are not reported.
func (c *Choice) isTitleOfMenu(part []int) bool {
	const longestTitle = 25
	i := part[0]
	return len(part) == 1 && c.page.HeadingLevel(i) > 0 && c.page.Units[i].Size <= longestTitle && c.page.Section(i).Len() > 0 &&
		!c.Keeps(i+1) && c.isSiteFurniture(i+1)
}

// isSiteFurniture reports whether unit i is beyond doubt a part of a menu, the
// footer or a consent notice, and so no loss to speak of.
func (c *Choice) isSiteFurniture(i int) bool {
	const unlikely, shortestAside = 0.12, 100
	u, v := &c.page.Units[i], c.verdicts[i]
	switch {
	case c.marksAround(i)&(outline.NavTag|outline.Dialog) == outline.Dialog && u.Size >= shortestAside && u.Linked < u.Size/2:
		return c.isAboutConsent(i) // any other dialog may hold a size guide or a price's terms
	case v.reason == menuRule || v.reason == footerRule || v.reason == consentRule, c.marksAround(i)&(outline.NavTag|outline.Dialog) != 0:
		// A tag says so more surely than a class does.
		return v.score < unlikely || v.score < 0.5 && c.marksAround(i)&outline.Landmarks != 0
	case u.Size <= longestMenuLink && u.Digits == 0 && (2*u.Control > u.Size || u.Linked == u.Size && c.page.Copies(i) > 1):
		return true // a button
	case v.score >= unlikely:
		return false
	case u.Size <= longestMenuLink && c.page.IsStockPhrase(i) && c.page.HeadingLevel(i) == 0:
		return true
	case u.Marks&outline.Legal != 0: // a copyright line
		return c.keptBefore[i] == c.keptBefore[len(c.verdicts)]
	}
	// Many menus are known only by their short links.
	return c.isShortLinks(i) && c.page.Card(i) == 0 && c.page.HeadingLevel(i) == 0
}

// isAboutConsent reports whether the dialog around unit i speaks of consent, in its names or its first words.
func (c *Choice) isAboutConsent(i int) bool {
	const opening = 1000
	if !c.lastDialog.Has(i) {
		dialog := &c.page.Boxes[c.page.Units[i].Box]
		for c.boxes[dialog.Parent].marks&outline.Dialog != 0 {
			dialog = &c.page.Boxes[dialog.Parent]
		}
		text := strings.ToLower(dom.Attr(dialog.Node, "id") + dom.Attr(dialog.Node, "class") + visible.TextUpTo(dialog.Node, opening))
		c.lastDialog, c.lastIsConsent = dialog.Units, dom.ContainsAny(text, "cookie", "consent", "gdpr", "onetrust", "privacy", "datenschutz", "çerez")
	}
	return c.lastIsConsent
}
