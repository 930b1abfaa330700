package visible

import (
	"cmp"
	"math"
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// shareInBar returns how full a progress bar is drawn, after its name, or "" if it is empty.
func shareInBar(n *html.Node) string {
	value, limit := dom.Attr(n, "aria-valuenow"), cmp.Or(dom.Attr(n, "aria-valuemax"), "100")
	if n.DataAtom == atom.Progress {
		value, limit = dom.Attr(n, "value"), cmp.Or(dom.Attr(n, "max"), "1")
	}
	// What is no number reads as 0, which gives no share.
	done, _ := strconv.ParseFloat(value, 64)
	whole, _ := strconv.ParseFloat(limit, 64)
	if percent := math.Round(100 * done / whole); percent > 0 && percent <= 100 {
		return " " + dom.Attr(n, "aria-label") + " " + strconv.Itoa(int(percent)) + "% "
	}
	return ""
}
