package visible

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
)

// mostColorSteps bounds the styling of every element for the sake of its
// colours. A framework's rules use it up; those written by hand do not.
const mostColorSteps = 100_000

// styles are the rules in a page's own style elements. Linked sheets are not fetched.
type styles struct {
	sheet css.Sheet
	// canvas is the page's colour, unless a rule that is not at hand may change it.
	canvas css.Color
	// complete says that every rule is at hand, so that the colours of classes are known.
	complete bool
	// static says that no script and no other sheet can show what is transparent.
	static bool

	path  css.Path
	rules *css.Index // nil if there is no sheet; its suspects are the few that may hide an element
	// generated has the rules for ::before and for ::after, if some of them draw a symbol.
	generated []*css.Index
	// colorsCut says that mostColorSteps was reached, and colorsMissed that text in the page's colour came after.
	colorsCut, colorsMissed bool
	// numbersCut says that a limit was reached in counting.
	numbersCut bool
}

// newStyles reads a page's style and link elements.
func newStyles(elements []*html.Node, hasTitle, hasScripts bool) *styles {
	s := &styles{}
	own, linked := false, false
	for _, n := range elements {
		if n.DataAtom == atom.Style {
			own, linked = true, linked || dom.Source(n) == "" // a script fills an empty one
			s.sheet.Add(dom.Source(n), dom.Attr(n, "media"))
		} else if dom.HasToken(dom.Attr(n, "rel"), "stylesheet") || dom.Attr(n, "as") == "style" {
			linked = true
		}
	}
	// A fragment has no title, and the page that it is cut from may have any rules.
	if hasTitle && !linked && !s.sheet.Imports {
		s.canvas, s.static = css.ParseColor("white"), !hasScripts
		s.complete = own || s.static // else a script brings the rules
	}
	if own {
		s.rules = s.sheet.Index(s.isSuspect)
		for _, side := range [...]css.Side{css.Before, css.After} {
			if rules := s.rules.Generated(side, isSymbol); rules != nil {
				s.generated = append(s.generated, rules)
			}
		}
	}
	return s
}

// rulesFor returns the index with which to style n, or nil if no rule can change
// whether it shows. That spares most elements the whole cascade.
func (s *styles) rulesFor(n *html.Node, how hiding, fromParent styleFlags, inRow bool) *css.Index {
	switch {
	case s.rules == nil || how != shown:
		return nil
	case inRow: // even an empty cell keeps its column
	case n.FirstChild == nil, !s.complete && fromParent == 0 && !s.rules.Suspects(&s.path), isEmpty(n):
		return nil
	}
	if s.complete && s.rules.Steps() >= mostColorSteps {
		s.complete, s.colorsCut = false, true
	}
	return s.rules
}

// isSuspect reports whether declarations may hide an element, strike it out or make it part of a table.
func (s *styles) isSuspect(declarations string) bool {
	style := parseStyle(declarations)
	return style.mayHide() || style.struck || dom.ContainsAny(style.display, "table-row", "table-cell", "table-header") || style.showsIn(s.canvas)
}

// incomplete reports whether a limit kept some rule from being applied.
func (s *styles) incomplete() bool {
	return s.rules != nil && (s.colorsMissed || s.numbersCut || s.rules.Incomplete() || slices.ContainsFunc(s.generated, (*css.Index).Incomplete))
}

// isEmpty reports whether n holds only a few empty elements, as an icon does.
func isEmpty(n *html.Node) bool {
	for at, i := n, 0; at != nil; at, i = dom.Next(at, n, at.DataAtom != atom.Svg), i+1 {
		if i == dom.MaxNearbyNodes || at.DataAtom == atom.Img || at.Type == html.TextNode && !dom.IsSpace(at.Data) {
			return false
		}
	}
	return true
}
