package keep

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// noticeLabels open a line that changes how a text is to be taken.
var noticeLabels = []string{"correction", "clarification", "retraction", "warning", "caution", "danger", "recall", "recalled", "deprecated", "korrektur", "warnung", "düzeltme", "uyarı"}

// keepNotices keeps a correction or a warning that stands beside the kept text,
// even as a link or in an article's footer.
func (c *Choice) keepNotices() {
	const reach = 3 // units
	for i := range c.verdicts {
		near := outline.Range{First: int32(max(i-reach, 0)), End: int32(min(i+reach+1, len(c.verdicts)))}
		if c.Keeps(i) || c.keptIn(near) == 0 || c.marksAround(i)&(outline.NavTag|outline.Dialog|outline.Comment|outline.Related) != 0 {
			continue
		}
		if c.page.Copies(i) == 1 && c.opensAsNotice(i) {
			c.set(i, true)
		} else if c.marksAround(i)&outline.Callout != 0 && c.isNoticeTitle(i) {
			if callout := c.page.Boxes[c.page.Wider(i)].Units; int(callout.First) == i && c.page.Size(callout) <= longestCallout {
				c.keepAll(callout)
			}
		}
	}
}

// The sizes of a notice's label, and of a box that it opens.
const longestLabel, longestCallout = 16, 500

// isNoticeTitle reports whether unit i is a label and nothing else.
func (c *Choice) isNoticeTitle(i int) bool {
	return c.page.Units[i].Size <= longestLabel && slices.Contains(noticeLabels, strings.ToLower(strings.TrimSpace(c.page.Text(i))))
}

func (c *Choice) opensAsNotice(i int) bool {
	u := &c.page.Units[i]
	for _, leaf := range c.page.Leaves[u.Leaves.First:u.Leaves.End] {
		if text := strings.TrimSpace(leaf.Data); leaf.Type == html.TextNode && text != "" {
			label, _, hasColon := strings.Cut(text[:min(len(text), longestLabel)], ":")
			return hasColon && slices.Contains(noticeLabels, strings.ToLower(label))
		}
	}
	return false
}
