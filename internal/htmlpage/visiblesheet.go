package htmlpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Only short style sheets are read: those that a page's author writes by hand.
// A framework's are long, and their rules undo one another.
const (
	longestSheet   = 4 << 10
	mostSheetBytes = 32 << 10
	longestRule    = 512
	mostRules      = 16

	longestHiddenText = 2000
)

// A hidingRule hides the elements that have one class or id.
type hidingRule struct {
	selector
	inside       selector // of an ancestor, if the rule asks for one
	declarations string
}

// A selector is a tag, a class or id, or both.
type selector struct {
	tag  string // or "" for any
	name string // with its "." or "#"; or "" for any
}

// inlineHidingRules copies the page's own rules that hide a class or an id
// into the style attributes of their elements, where Hidden finds them.
func inlineHidingRules(root *html.Node, sheets []*html.Node) {
	rules := hidingRules(sheets)
	if len(rules) == 0 {
		return
	}
	for n := root; n != nil; n = Next(n, root, true) {
		if len(n.Attr) == 0 {
			continue
		}
		id, names := Attr(n, "id"), Attr(n, "class")
		for _, rule := range rules {
			if rule.matches(n, id, names) && rule.inside.surrounds(n) {
				// A box with this much text is a part of the page that a script will show.
				if shownText(n, longestHiddenText) < longestHiddenText {
					addStyle(n, rule.declarations)
				}
				break
			}
		}
	}
}

func (s *selector) matches(n *html.Node, id, names string) bool {
	if s.name == "" {
		return s.tag == n.Data
	}
	name := s.name[1:]
	named := s.name[0] == '#' && id == name || s.name[0] == '.' && strings.Contains(names, name) && HasToken(names, name)
	return named && (s.tag == "" || s.tag == n.Data)
}

// surrounds reports whether s is empty or matches a near ancestor of n.
func (s *selector) surrounds(n *html.Node) bool {
	const maxAncestors = 8
	for i := 0; i < maxAncestors && n.Parent != nil; i, n = i+1, n.Parent {
		if *s == (selector{}) || s.matches(n.Parent, Attr(n.Parent, "id"), boundedClass(n.Parent)) {
			return true
		}
	}
	return false
}

// parseSelector reads forms such as "p", ".note" and "p#note".
func parseSelector(text string) (selector, bool) {
	at := strings.IndexAny(text, ".#")
	if at < 0 {
		return selector{tag: text}, isName(text)
	}
	return selector{tag: text[:at], name: text[at:]}, isName(text[at+1:]) && (at == 0 || isName(text[:at]))
}

// parseRule reads a selector with a class or id, after at most one for an ancestor.
func parseRule(text, declarations string) (hidingRule, bool) {
	rule, ok := hidingRule{declarations: declarations}, true
	text = strings.TrimSpace(text)
	if outer, inner, found := strings.Cut(text, " "); found {
		rule.inside, ok = parseSelector(outer)
		text = inner
	}
	own, valid := parseSelector(text)
	rule.selector = own
	// Scripts take "no-js" off the page before a visitor sees it.
	return rule, ok && valid && own.name != "" && rule.inside.name != ".no-js"
}

// addStyle puts declarations before n's own, which override them.
func addStyle(n *html.Node, declarations string) {
	if own := Attr(n, "style"); own != "" {
		declarations += ";" + own
	}
	setAttr(n, "style", declarations)
}

func hidingRules(sheets []*html.Node) []hidingRule {
	var rules []hidingRule
	read := 0
	for _, sheet := range sheets {
		css, media := Source(sheet), Attr(sheet, "media")
		if len(css) <= longestSheet && read < mostSheetBytes && (media == "" || media == "all" || media == "screen") {
			read += len(css)
			rules = appendHidingRules(rules, withoutComments(css))
		}
	}
	// A name that comes up again may be shown again: in a state, or on a wider screen.
	return slices.DeleteFunc(rules[:min(len(rules), mostRules)], func(rule hidingRule) bool {
		mentions := 0
		for _, sheet := range sheets {
			mentions += countName(Source(sheet), rule.name)
		}
		return mentions > 1
	})
}

func countName(css, name string) int {
	count := 0
	for {
		_, rest, found := strings.Cut(css, name)
		if !found {
			return count
		}
		if css = rest; rest == "" || !isName(rest[:1]) {
			count++
		}
	}
}

func appendHidingRules(rules []hidingRule, css string) []hidingRule {
	sample := &html.Node{} // an element with text
	sample.AppendChild(&html.Node{Type: html.TextNode})
	for {
		selectors, rest, found := strings.Cut(css, "{")
		if !found {
			return rules
		}
		var block string
		block, css = cutBlock(rest)
		selectors = selectors[strings.LastIndexByte(selectors, ';')+1:] // after an @import
		// Transparency in a sheet is nearly always the start of an animation.
		if len(block) > longestRule || strings.Contains(selectors, "@") || strings.Contains(block, "{") ||
			concealmentByStyle(sample, block+";opacity:1") == shown {
			continue
		}
		for text := range strings.SplitSeq(selectors, ",") {
			if rule, ok := parseRule(text, block); ok {
				rules = append(rules, rule)
			}
		}
	}
}

// cutBlock splits css, which follows an opening brace, at the brace that closes it.
func cutBlock(css string) (block, rest string) {
	depth := 0
	for i := range len(css) {
		switch css[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return css[:i], css[i+1:]
			}
		}
	}
	return css, ""
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '-' && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}
