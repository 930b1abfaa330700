package markdown

import (
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// WriteEach writes several runs of blocks that will be read as one text, so that
// under LinksOnce an address stands only in the first that has it.
func WriteEach(runs [][]document.Block, opts Options) []string {
	texts := make([]string, len(runs))
	given := newGivenLinks(opts)
	for i, blocks := range runs {
		texts[i] = write(blocks, opts, given, nil)
	}
	return texts
}

// givenLinks are the addresses that a text already has. Nil keeps every link.
type givenLinks struct {
	page      string
	addresses map[string]struct{}
}

func newGivenLinks(opts Options) *givenLinks {
	if !opts.LinksOnce || !opts.Links || opts.Plain {
		return nil
	}
	return &givenLinks{PageOf(opts.Page), map[string]struct{}{}}
}

// isNew reports whether address leads to another page and has not been given.
// It counts as given from then on.
func (g *givenLinks) isNew(address string) bool {
	if _, given := g.addresses[address]; given || PageOf(address) == g.page {
		return false
	}
	g.addresses[address] = struct{}{}
	return true
}

// PageOf returns an address without the part that names a place in its page. In
// an app, "#/path" or "#!path" chooses the page, and "?id=" a place in it.
func PageOf(address string) string {
	page, fragment, _ := strings.Cut(address, "#")
	if !strings.HasPrefix(fragment, "/") && !strings.HasPrefix(fragment, "!") {
		return page
	}
	for _, mark := range [...]string{":~:", "?id=", "#"} {
		fragment, _, _ = strings.Cut(fragment, mark)
	}
	return address[:len(page)+1+len(fragment)]
}
