package content

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// A Judgement is the verdict on one run of text.
type Judgement struct {
	// Path names the innermost elements around the text, as in "main > div.post > p".
	Path string
	Text string
	// Score is the model's chance, from 0 to 1, that the text is main content.
	Score float64
	// Kept also follows from the page's structure, so a low score may be kept.
	Kept bool
	// Reason names what decided: the regions, or a rule.
	Reason string
}

// Explain returns the verdict of Main on each run of text, in page order.
func Explain(page *webpage.Page) []Judgement {
	w := judge(page, metadata.Headline(page))
	defer w.release()
	judgements := make([]Judgement, len(w.outline.Units))
	for i := range judgements {
		judgements[i] = Judgement{
			Path:   path(&w.outline, w.outline.Units[i].Box),
			Text:   w.outline.Text(i),
			Score:  float64(w.scores[i].Probability()),
			Kept:   w.choice.Keeps(i),
			Reason: w.choice.Reason(i),
		}
	}
	return judgements
}

func path(o *outline.Outline, box int32) string {
	const longest = 5
	var steps []string
	for ; box != 0 && len(steps) < longest; box = o.Boxes[box].Parent {
		n := o.Boxes[box].Node
		step := n.Data
		if classes := strings.Fields(dom.Attr(n, "class")); len(classes) > 0 {
			step += "." + classes[0]
		} else if id := strings.Fields(dom.Attr(n, "id")); len(id) > 0 {
			step += "#" + id[0]
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, " > ")
}
