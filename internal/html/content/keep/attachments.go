package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// keepAttachments keeps the code, tables, warnings and footnotes that follow
// kept text, where a region would otherwise end just before them.
func (c *Choice) keepAttachments() {
	for i := 1; i < len(c.verdicts); i++ {
		u := &c.page.Units[i]
		tag := c.page.Boxes[u.Box].Tag
		isWarning := c.marksAround(i)&outline.Callout != 0
		isAttachment := (tag == atom.Pre || tag == atom.Table || tag == atom.Dl || isWarning) && c.evidence(i) == noEvidence ||
			c.marksAround(i)&outline.Footnote != 0 && !c.boxes[u.Box].isNamedFurniture // sources are often links
		if isAttachment && c.Keeps(i-1) && c.verdicts[i].chance > 0 && (c.mostlyKept(c.page.Around(u.Box, i-1)) || c.page.Title(i) == i-1) {
			c.set(i, true)
		}
	}
}
