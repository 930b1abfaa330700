package outline

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// A label is what an element's tag and attributes say about it.
type label struct {
	marks Marks
	names Range
	kind  uint32
}

func (o *Outline) label(n *html.Node) label {
	l := label{marks: tagMarks(n.DataAtom), kind: uint32(n.DataAtom), names: Range{First: int32(len(o.Names))}}
	if n.DataAtom == 0 {
		l.marks, l.kind = o.addNames(n.Data)
	}
	for i := range n.Attr {
		var marks Marks
		before := len(o.Names)
		switch value := n.Attr[i].Val; n.Attr[i].Key {
		case "class":
			var first uint32
			marks, first = o.addNames(value)
			l.kind = mix(l.kind, first)
		case "id":
			if marks, _ = o.addNames(value); marks != 0 && isHeadingAnchor(n, value) {
				marks, o.Names = 0, o.Names[:before]
			}
		case "itemprop", "itemtype", "rel", "data-testid", "data-component", "data-section-type", "data-module", "data-hook", "data-test":
			marks, _ = o.addNames(value)
		case "role":
			if marks = roleMarks(value); marks == 0 {
				marks, _ = o.addNames(value)
			}
		case "aria-hidden":
			if value == "true" {
				marks = Concealed
			}
		}
		l.marks |= marks
	}
	l.names.End = int32(len(o.Names))
	return l
}

// isHeadingAnchor reports whether an id only repeats the heading or term that n
// starts with. A section with the id "cookie-settings" is no cookie notice.
func isHeadingAnchor(n *html.Node, id string) bool {
	const longestHeading = 200
	return dom.StartsWith(n, func(heading *html.Node) bool {
		if !dom.IsHeading(heading) && heading.DataAtom != atom.Dt {
			return false
		}
		text := strings.ToLower(visible.TextUpTo(heading, longestHeading))
		found, words := 0, 0
		for start, end := dom.NextWord(id, 0); start < end; start, end = dom.NextWord(id, end) {
			if words++; strings.Contains(text, strings.ToLower(id[start:end])) {
				found++
			}
		}
		return found == words || found > 1
	})
}

// addNames records the names in an attribute and the words within each, as in
// "post-body" or "postBody". Digits are ignored. It returns the words' marks
// and the hash of the first name.
func (o *Outline) addNames(value string) (marks Marks, first uint32) {
	// Past this, a class list is styling, or a post's list of tags.
	const longest = 120
	table, names := marksByWord(), o.Names
	for name, rest := dom.NextToken(value[:min(len(value), longest)]); name != ""; name, rest = dom.NextToken(rest) {
		var hash, words uint32
		for start, end := dom.NextWord(name, 0); start < end; start, end = dom.NextWord(name, end) {
			if end-start > 1 {
				word := hashWord(name[start:end])
				marks |= table.slot(word).marks
				names = append(names, word)
				hash = mix(hash, word)
				words++
			}
		}
		if words > 1 {
			names = append(names, hash)
		}
		if first == 0 {
			first = hash
		}
	}
	o.Names = names
	return marks, first
}

// hashWord is FNV-1a, blind to the case of letters.
func hashWord(word string) uint32 {
	hash := uint32(2166136261)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i]|0x20)) * 16777619
	}
	return hash
}
