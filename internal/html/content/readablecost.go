package content

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// go-readability cannot be interrupted, and goes over a node and its text again
// for each element around it. These times are measured on its slowest pages.
const (
	timePerNode         = 3 * time.Microsecond
	timePerNodeAndLevel = 600 * time.Nanosecond
	timePerByteAndLevel = 30 * time.Nanosecond

	// maxReadableTime is several times the figure for the slowest of the saved pages.
	maxReadableTime = 4 * time.Second
)

// CheckReadable fails if Readable would take too long on page, or would not end with ctx.
func CheckReadable(ctx context.Context, page *webpage.Page) error {
	cost := readableTime(page.Root, 0)
	if cost > maxReadableTime {
		return fmt.Errorf("%w: the page has too much text and markup, too deeply nested, for scope article; use scope main", document.ErrTooLarge)
	}
	return capacity.InTime(ctx, cost)
}

func readableTime(n *html.Node, depth time.Duration) time.Duration {
	cost := timePerNode + depth*timePerNodeAndLevel
	if n.Type == html.TextNode {
		cost += depth * time.Duration(len(n.Data)) * timePerByteAndLevel
	}
	for child := range n.ChildNodes() {
		if child.Type != html.ElementNode || !visible.Hidden(child) {
			cost += readableTime(child, depth+1)
		}
	}
	return cost
}
