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
		if !c.Keeps(i) && c.keptIn(near) > 0 && c.marksAround(i)&(outline.NavTag|outline.Dialog|outline.Comment|outline.Related) == 0 &&
			c.page.Copies(i) == 1 && c.opensAsNotice(i) {
			c.set(i, true)
		}
	}
}

func (c *Choice) opensAsNotice(i int) bool {
	const longestLabel = 16
	u := &c.page.Units[i]
	for _, leaf := range c.page.Leaves[u.Leaves.First:u.Leaves.End] {
		if text := strings.TrimSpace(leaf.Data); leaf.Type == html.TextNode && text != "" {
			label, _, hasColon := strings.Cut(text[:min(len(text), longestLabel)], ":")
			return hasColon && slices.Contains(noticeLabels, strings.ToLower(label))
		}
	}
	return false
}
