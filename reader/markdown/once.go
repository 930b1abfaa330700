package markdown

import (
	"iter"
	"strings"
)

// Given holds the addresses that the earlier texts of an answer have. The zero
// value is empty.
type Given struct {
	targets map[string]struct{}
}

// Add takes in the addresses of a text that the answer has for certain.
func (g *Given) Add(text string) {
	if g.targets == nil {
		g.targets = map[string]struct{}{}
	}
	for target := range linkTargets(text) {
		g.targets[target] = struct{}{}
	}
}

// RepeatedIn reports whether text links to an address that has been given.
func (g *Given) RepeatedIn(text string) bool {
	if g == nil || len(g.targets) == 0 {
		return false
	}
	for target := range linkTargets(text) {
		if _, given := g.targets[target]; given {
			return true
		}
	}
	return false
}

func (g *Given) has(address string) bool {
	if g == nil {
		return false
	}
	_, given := g.targets[destination(address)]
	return given
}

// linkTargets yields the targets of a text's links, as they are written. Going
// by the text means that a link which a budget has cut off does not count.
func linkTargets(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, opening := range [...]string{"](", "<"} {
			for _, rest, found := strings.Cut(text, opening); found; _, rest, found = strings.Cut(rest, opening) {
				length := targetLength(rest)
				if target := rest[:length]; strings.Contains(target, ":") && !yield(target) {
					return
				}
				rest = rest[length:]
			}
		}
	}
}

// targetLength relies on what destination escapes, and on its balanced parentheses.
func targetLength(text string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')' || c <= ' ' || unsafeInAddress[c]:
			return i
		}
	}
	return len(text)
}

// givenLinks are the addresses that a text, or one before it, already has. Nil keeps every link.
type givenLinks struct {
	page      string
	earlier   *Given
	addresses map[string]struct{}
}

func newGivenLinks(opts Options) *givenLinks {
	if !opts.LinksOnce || !opts.Links || opts.Plain {
		return nil
	}
	return &givenLinks{PageOf(opts.Page), opts.Given, map[string]struct{}{}}
}

// isNew reports whether address leads to another page and has not been given.
// It counts as given from then on.
func (g *givenLinks) isNew(address string) bool {
	if _, given := g.addresses[address]; given || PageOf(address) == g.page || g.earlier.has(address) {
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
