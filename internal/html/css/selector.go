package css

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// A verdict says whether a rule applies.
type verdict uint8

const (
	no    verdict = iota
	maybe         // on some screens, under the pointer, or once a script has changed a class
	yes
)

var (
	commas       = stopsAt(",")
	combinators  = stopsAt(" \t\n>+~")
	simpleStarts = stopsAt(".#[:")
)

// listed yields the selectors in a list.
func listed(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for list != "" {
			end := indexOutside(list, commas)
			if selector := strings.TrimSpace(list[:end]); selector != "" && !yield(selector) {
				return
			}
			list = list[min(end+1, len(list)):]
		}
	}
}

// cutSubject parts "nav > a.next" into "nav", '>' and "a.next".
func cutSubject(selector string) (context string, combinator byte, subject string) {
	for start := lastCombinator(selector); ; {
		end := start + indexOutside(selector[start:], combinators)
		if end == len(selector) {
			return context, combinator, selector[start:]
		}
		context, combinator = selector[:end], ' '
		for start = end; start < len(selector) && combinators.wanted[selector[start]]; start++ {
			combinator = max(combinator, selector[start])
		}
	}
}

// lastCombinator returns the offset of the last combinator, which spares
// reading all before it, or 0 if a bracket or an escape could make that something else.
func lastCombinator(selector string) int {
	subject := len(selector)
	for subject > 0 && !combinators.notable[selector[subject-1]] {
		subject--
	}
	start := subject
	for start > 0 && combinators.wanted[selector[start-1]] {
		start--
	}
	if start == subject && start > 0 || strings.IndexByte(selector[:start], '\\') >= 0 {
		return 0
	}
	return start
}

// cutSimple parts "a.next:hover" into "a" and ".next:hover".
func cutSimple(compound string) (simple, rest string) {
	end := 1 + indexOutside(compound[1:], simpleStarts)
	if compound[0] == '[' {
		end = min(2+indexOutside(compound[1:], closingBracket), len(compound))
	}
	return compound[:end], compound[end:]
}

var closingBracket = stopsAt("]")

// specificity returns a selector's weight in the cascade, but for the arguments of pseudo-classes.
func specificity(selector string) (weight int) {
	for selector != "" {
		var compound, simple string
		selector, _, compound = cutSubject(selector)
		for compound != "" {
			switch simple, compound = cutSimple(compound); {
			case simple[0] == '#':
				weight += 1 << 20
			case simple == "*" || strings.HasPrefix(simple, ":where("):
			case simpleStarts.wanted[simple[0]]:
				weight += 1 << 10
			default:
				weight++
			}
		}
	}
	return weight
}

// A matcher tests selectors until it has used up its steps.
type matcher struct {
	stepsLeft int
}

// selects tells whether selector applies to n with the names that the page has now.
func (m *matcher) selects(selector string, n *html.Node) verdict {
	if m.stepsLeft -= len(selector); m.stepsLeft < 0 {
		return no
	}
	context, combinator, subject := cutSubject(selector)
	own, _, missing := m.compound(subject, n)
	if own == no || missing > 0 {
		return no
	}
	if context == "" {
		return own
	}
	for other := m.neighbour(n, combinator); other != nil && m.stepsLeft >= 0; other = m.neighbour(other, combinator) {
		if found := m.selects(context, other); found != no || combinator == '>' || combinator == '+' {
			return min(own, found)
		}
	}
	return no
}

// couldSelect reports whether selector could apply to n once a script has added
// a name, such as "open", to those that fit. isInside says that n's ancestors may come to fit.
func (m *matcher) couldSelect(selector string, n *html.Node, isInside bool) bool {
	m.stepsLeft -= len(selector)
	context, combinator, subject := cutSubject(selector)
	own, fitting, missing := m.compound(subject, n)
	switch {
	case own == no || fitting+missing > 0:
		return own != no && fitting > 0
	case combinator == '+' || combinator == '~':
		previous := m.neighbour(n, combinator)
		return previous != nil && m.couldSelect(context, previous, isInside)
	}
	return isInside
}

// neighbour returns the element that a combinator leads to from n, or nil.
func (m *matcher) neighbour(n *html.Node, combinator byte) *html.Node {
	for {
		if m.stepsLeft--; combinator == '+' || combinator == '~' {
			n = n.PrevSibling
		} else {
			n = n.Parent
		}
		if n == nil || n.Type == html.ElementNode {
			return n
		}
	}
}

// compound tests n's tag, id and state, and counts the classes and attributes that it has and lacks.
func (m *matcher) compound(compound string, n *html.Node) (v verdict, fitting, missing int) {
	for v = yes; compound != "" && v != no; {
		var simple string
		switch simple, compound = cutSimple(compound); simple[0] {
		case '.', '#', '[':
			switch {
			case m.hasName(simple, n):
				fitting++
			case simple[0] == '#':
				v = no
			default:
				missing++
			}
			if isState(simple) {
				v = min(v, maybe)
			}
		case ':':
			v = min(v, m.pseudoClass(simple[1:], n))
		default:
			if simple != "*" && !strings.EqualFold(simple, n.Data) {
				v = no
			}
		}
	}
	return v, fitting, missing
}

// isState knows the classes and attributes that a click changes, or that a script takes off as it starts.
func isState(simple string) bool {
	name := simple[1:]
	if simple[0] == '[' {
		name = attributeName(simple)
	}
	switch name {
	case "aria-expanded", "aria-selected", "data-state", "data-status", "data-expanded", "data-open", "data-active",
		"no-js", "nojs", "loading", "is-loading", "preload", "collapsed", "is-collapsed", "closed", "is-closed":
		return true
	}
	return strings.HasSuffix(name, "-cloak")
}

// namesOpenState reports whether a selector has a word by which scripts show things.
func namesOpenState(selector string) bool {
	return slices.ContainsFunc([]string{"open", "active", "expanded", "selected"}, func(word string) bool { return strings.Contains(selector, word) })
}

func attributeName(selector string) string {
	end := strings.IndexAny(selector, "~|^$*=]")
	return strings.ToLower(strings.TrimSpace(selector[1:max(end, 1)]))
}

func (m *matcher) hasName(simple string, n *html.Node) bool {
	switch simple[0] {
	case '.':
		names, _ := m.attribute(n, "class")
		return hasWord(names, unescape(simple[1:]))
	case '#':
		id, _ := m.attribute(n, "id")
		return id == unescape(simple[1:])
	}
	value, found := m.attribute(n, attributeName(simple))
	operator, want, compares := strings.Cut(strings.TrimSuffix(simple, "]"), "=")
	if !found || !compares {
		return found
	}
	if want = strings.TrimSpace(want); strings.HasSuffix(want, " i") {
		value, want = strings.ToLower(value), strings.ToLower(strings.TrimSuffix(want, " i"))
	}
	switch want = unescape(strings.Trim(want, `"'`)); operator[len(operator)-1] {
	case '~':
		return hasWord(value, want)
	case '|':
		return value == want || strings.HasPrefix(value, want+"-")
	case '^':
		return want != "" && strings.HasPrefix(value, want)
	case '$':
		return want != "" && strings.HasSuffix(value, want)
	case '*':
		return want != "" && strings.Contains(value, want)
	}
	return value == want
}

func (m *matcher) attribute(n *html.Node, key string) (value string, found bool) {
	i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	if i >= 0 {
		value = n.Attr[i].Val
	}
	m.stepsLeft -= len(n.Attr) + len(value)/16
	return value, i >= 0
}

func hasWord(list, word string) bool {
	if strings.Contains(list, word) {
		for field := range strings.FieldsSeq(list) {
			if field == word {
				return true
			}
		}
	}
	return false
}

func (m *matcher) pseudoClass(text string, n *html.Node) verdict {
	name, argument, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	holds := false
	switch name {
	case "", "before", "after", "first-letter", "first-line": // a pseudo-element
	case "is", "where":
		best := no
		for selector := range listed(argument) {
			best = max(best, m.selects(selector, n))
		}
		return best
	case "root":
		holds = n.Data == "html"
	case "empty":
		holds = n.FirstChild == nil
	case "first-child", "last-child", "first-of-type", "last-of-type":
		holds = m.isNth(n, name, 1)
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		place, err := strconv.Atoi(argument)
		if err != nil {
			return maybe
		}
		holds = m.isNth(n, name, place)
	default:
		return maybe // :hover, :checked, :not(.open) and the like
	}
	if holds {
		return yes
	}
	return no
}

// isNth reports whether n has that place among its siblings, as the named pseudo-class counts them.
func (m *matcher) isNth(n *html.Node, name string, place int) bool {
	fromEnd, ofType := strings.Contains(name, "last"), strings.HasSuffix(name, "type")
	for other := n; other != nil && place >= 0; m.stepsLeft-- {
		if other.Type == html.ElementNode && (!ofType || other.Data == n.Data) {
			place--
		}
		if fromEnd {
			other = other.NextSibling
		} else {
			other = other.PrevSibling
		}
	}
	return place == 0
}
