package passage

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

const (
	// directiveMark ends a fragment's own name and starts its text directives.
	directiveMark = ":~:"
	// routeAnchorMark names a place in the page that an app's fragment chooses.
	routeAnchorMark = "?id="
)

// findFragment returns the place that a URL's fragment names. As in a browser,
// quoted text goes before an anchor. A fragment that names the page itself is
// found at the top.
func findFragment(blocks []document.Block, fragment string) (position, bool) {
	name, directives, _ := strings.Cut(strings.TrimPrefix(fragment, "#"), directiveMark)
	for directive := range strings.SplitSeq(directives, "&") {
		if quote, ok := strings.CutPrefix(directive, "text="); ok {
			if at, found := findQuote(blocks, quote); found {
				return at, true
			}
			break // One search a call keeps the work linear.
		}
	}
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, "!") {
		if at, ok := findAnchor(blocks, unescape(name)); ok {
			return at, true
		}
		name = placeInRoute(name)
	}
	// GitHub and others prefix the ids in users' documents, but not the links to them.
	for _, anchor := range []string{name, unescape(name), "user-content-" + unescape(name)} {
		if at, ok := findAnchor(blocks, anchor); ok {
			return at, true
		}
	}
	if number, ok := numberAfter(name, "page="); ok {
		i := slices.IndexFunc(blocks, func(b document.Block) bool { return b.Page >= number })
		return position{block: max(i, 0)}, i >= 0
	}
	if at, ok := findLine(blocks, name); ok {
		return at, true
	}
	return position{}, directives == "" && (name == "" || strings.EqualFold(name, "top"))
}

// placeInRoute returns the "usage" of "/guide?id=usage" or "/guide#usage", or else "".
func placeInRoute(route string) string {
	route, place, _ := strings.Cut(route, "#")
	_, query, _ := strings.Cut(route, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		if id, ok := strings.CutPrefix(parameter, "id="); ok {
			return id
		}
	}
	return place
}

func unescape(text string) string {
	if unescaped, err := url.PathUnescape(text); err == nil {
		return unescaped
	}
	return text
}

// numberAfter reads the 10 of "L10-L40" or "page=10&zoom=50".
func numberAfter(name, prefix string) (int, bool) {
	rest, ok := strings.CutPrefix(name, prefix)
	number, err := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	return number, ok && err == nil && number > 0
}

func findAnchor(blocks []document.Block, anchor string) (position, bool) {
	for i := range blocks {
		if slices.Contains(blocks[i].Anchors, anchor) {
			return position{block: i}, true
		}
	}
	return position{}, false
}

// findQuote finds the text of a directive, "[prefix-,]start[,end][,-suffix]",
// and returns the start of the sentence, row or line that holds it.
func findQuote(blocks []document.Block, directive string) (position, bool) {
	terms := strings.Split(directive, ",")
	var prefix, suffix string
	if len(terms) > 1 && strings.HasSuffix(terms[0], "-") {
		prefix, terms = unescape(strings.TrimSuffix(terms[0], "-")), terms[1:]
	}
	if len(terms) == 2 && strings.HasPrefix(terms[1], "-") {
		suffix = unescape(terms[1][1:])
	}
	var text strings.Builder
	starts := make([]int, len(blocks))
	for i := range blocks {
		starts[i] = text.Len()
		text.WriteString(excerpt.Of(&blocks[i]).Content)
		text.WriteByte('\n')
	}
	offset := searchQuote(text.String(), prefix, unescape(terms[0]), suffix)
	if offset < 0 {
		return position{}, false
	}
	next, _ := slices.BinarySearch(starts, offset+1)
	view := excerpt.Of(&blocks[next-1])
	return position{next - 1, view.UnitStart(offset - starts[next-1])}, true
}

// searchQuote returns where quote starts in text, or -1. It prefers a match with
// the words around it, which the page's text may lack, and then an exact one.
func searchQuote(text, prefix, quote, suffix string) int {
	if strings.TrimSpace(quote) == "" {
		return -1
	}
	if prefix != "" || suffix != "" {
		if offset := searchLoosely(text, prefix, quote, suffix); offset >= 0 {
			return offset
		}
	}
	if offset := strings.Index(text, quote); offset >= 0 {
		return offset
	}
	return searchLoosely(text, "", quote, "")
}

// searchLoosely ignores case and white space.
func searchLoosely(text, prefix, quote, suffix string) int {
	squeezed, before := strings.Map(squeeze, text), strings.Map(squeeze, prefix)
	at := strings.Index(squeezed, before+strings.Map(squeeze, quote+suffix))
	if at < 0 {
		return -1
	}
	skip := utf8.RuneCountInString(squeezed[:at+len(before)])
	for offset, r := range text {
		if squeeze(r) < 0 {
			continue
		}
		if skip == 0 {
			return offset
		}
		skip--
	}
	return -1
}

func squeeze(r rune) rune {
	if r < ' ' || unicode.IsSpace(r) {
		return -1
	}
	return unicode.ToLower(r)
}
