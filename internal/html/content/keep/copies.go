package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// dropCopies leaves out a second copy of a long stretch of the page, such as
// sites hold for each width of screen.
func (c *Choice) dropCopies() {
	shortestCopy, fewestUnits := int32(1500), int32(6)
	if c.page.Chance(feature.Product) >= 0.4 {
		shortestCopy, fewestUnits = 60, 1 // shops say a thing in the summary, and again in a tab
	}
	for first := 0; first < len(c.verdicts); first++ {
		end := first
		for end < len(c.verdicts) && c.page.Original(end) < end {
			end++
		}
		copied := outline.Range{First: int32(first), End: int32(end)}
		if copied.Len() >= fewestUnits && c.keptIn(copied) >= shortestCopy {
			for i := first; i < end; i++ {
				c.set(i, c.Keeps(i) && !c.Keeps(c.page.Original(i)))
			}
		}
		first = end
	}
}
