package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// amidContent reports whether there is kept text on both sides of unit i,
// within the nearest box around it that holds any, and that box is mostly kept.
func (c *Choice) amidContent(box int32, i int) bool {
	box = c.nearestKept(box)
	units := c.page.Boxes[box].Units
	return c.mostlyKept(box) && c.keptBefore[i] > c.keptBefore[units.First] && c.keptBefore[i] < c.keptBefore[units.End]
}

// nearestKept returns the innermost box, from box outwards, that holds kept text.
func (c *Choice) nearestKept(box int32) int32 {
	for box != 0 && c.keptIn(c.page.Boxes[box].Units) == 0 {
		box = c.page.Boxes[box].Parent
	}
	return box
}

// fillGaps keeps a plain paragraph or quotation that stands between two kept ones.
func (c *Choice) fillGaps() {
	for i := 1; i+1 < len(c.kept); i++ {
		u := &c.page.Units[i]
		if !c.kept[i] && c.kept[i-1] && c.kept[i+1] && c.chances[i] > 0.2 && c.page.Boxes[u.Box].Tag == atom.P &&
			2*u.Linked < u.Size && (c.marksAround(i)|u.Marks)&(furniture|outline.Caption) == 0 && c.page.Original(i) == i {
			c.kept[i] = true
		}
	}
}

// fillLongText lowers the bar within the body of a manual or a long text.
// References tend to stop short of such a text's end, so the model doubts it.
func (c *Choice) fillLongText() {
	const long = 12_000
	isManual := c.page.Chance(feature.Documentation) > 0.4
	if !isManual && (c.keptSize() < long || !c.isArticle()) {
		return
	}
	var body outline.Range
	for i := range c.page.Boxes {
		if units := c.page.Boxes[i].Units; 10*c.keptIn(units) > 9*c.keptSize() {
			body = units
		}
	}
	for i := int(body.First); i < int(body.End); i++ {
		u := &c.page.Units[i]
		if c.chances[i] > 0.2 && u.Control < u.Size && c.marksAround(i)&furniture == 0 && (isManual || 2*u.Linked < u.Size && c.page.Original(i) == i) {
			c.kept[i] = true
		}
	}
}

// keepEmbedded keeps the code, formulas, tables, lists and quotations that stand in kept text.
func (c *Choice) keepEmbedded() {
	for i := range c.page.Units {
		if c.kept[i] || c.marksAround(i)&furniture != 0 {
			continue
		}
		u := &c.page.Units[i]
		box := &c.page.Boxes[u.Box]
		unlinked := 2*(u.Linked+u.Control) < u.Size
		switch {
		case box.Tag == atom.Pre:
			// Code goes with the sentence that leads up to it, or with the text around it.
			c.kept[i] = i > 0 && c.kept[i-1] && c.page.Boxes[c.page.Around(u.Box, i-1)].Tag != atom.Body || c.mostlyKept(c.nearestKept(u.Box))
		case unlinked && (u.Marks|box.Marks)&outline.Technical != 0:
			c.kept[i] = c.mostlyKept(c.nearestKept(u.Box))
		case unlinked && u.Items > 0, c.isQuoted(i):
			c.kept[i] = c.amidContent(u.Box, i)
		}
	}
}

// isQuoted reports whether unit i is in an article's quotation, such as an embedded
// post, that is not pulled from the text before it.
func (c *Choice) isQuoted(i int) bool {
	return c.marksAround(i)&outline.QuoteTag != 0 && c.page.RepeatedShare(i) < 0.5 && c.isArticle()
}

// keepAttributions keeps the short line that closes a kept quotation, inside it or in its figure.
func (c *Choice) keepAttributions() {
	const longest = 150
	for b := range c.page.Boxes {
		quote := &c.page.Boxes[b]
		if quote.Tag != atom.Blockquote || quote.Units.Len() == 0 {
			continue
		}
		last := quote.Units.End - 1
		if figure := &c.page.Boxes[quote.Parent]; figure.Tag == atom.Figure {
			last = figure.Units.End - 1
		}
		if last > quote.Units.First && c.kept[last-1] && c.page.Units[last].Size <= longest && c.marksAround(int(last))&furniture&^c.marks[b] == 0 {
			c.kept[last] = true
		}
	}
}

// keepFootnotes keeps the notes that follow kept text which points into the page.
func (c *Choice) keepFootnotes() {
	cited := false
	for i := range c.page.Units {
		u := &c.page.Units[i]
		if c.kept[i] {
			cited = cited || u.Jumps > 0 && 2*u.Jumps < u.Size
		} else if marks := c.marksAround(i); cited && (marks|u.Marks)&outline.Footnote != 0 && marks&(outline.NavTag|outline.Comment|outline.FooterTag) == 0 {
			c.kept[i] = true
		}
	}
}

// completeLists makes whole a list or table that is too rich to be one unit,
// if nearly all of it is kept. The trimmings of posts and cards stay out.
func (c *Choice) completeLists() {
	if c.page.Chance(feature.Forum, feature.Listing, feature.Collection) > 0.4 {
		return
	}
	done := int32(0)
	for b := range c.page.Boxes {
		box := &c.page.Boxes[b]
		isList := box.Tag == atom.Ul || box.Tag == atom.Ol || box.Tag == atom.Dl || box.Tag == atom.Table || box.Tag == atom.Blockquote
		if !isList || box.Units.First < done || box.Units.Has(c.page.Headline()) || 10*c.keptIn(box.Units) < 7*c.page.Size(box.Units) {
			continue
		}
		for i := int(box.Units.First); i < int(box.Units.End); i++ {
			c.kept[i] = c.kept[i] || c.marksAround(i)&furniture == 0 && c.page.Units[i].Links <= max(3, c.page.Units[i].Items)
		}
		done = box.Units.End
	}
}
