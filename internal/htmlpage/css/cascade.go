package css

import (
	"cmp"
	"slices"
	"strings"
)

// mostSteps bounds the work of one Index. Past it, no more rules apply.
const mostSteps = 50_000_000

// mostNewNames is how many classes and attributes a script may add to make a rule apply.
const mostNewNames = 2

// An Index finds the rules for an element. It is not safe for concurrent use.
type Index struct {
	matcher
	rules []rule
	// entries are chained by the names, or else the tag, that their selectors ask of an element.
	entries []entry
	last    [slots]int32 // an index in entries, plus one
	names   []key        // a slab for the entries

	found []applied
	style []Declaration
}

type entry struct {
	selector       string
	names          []key // that it asks of the element and of its ancestors
	specificity    int   // plus one; 0 until it is prepared
	opens          bool  // it names an open state
	key            key
	rule, previous int32
}

type applied struct {
	rule, specificity int
	verdict           verdict
}

// Index returns an index of the rules whose declarations are wanted.
func (s *Sheet) Index(wanted func(declarations string) bool) *Index {
	x := &Index{matcher: matcher{mostSteps}, rules: s.rules}
	for i := range s.rules {
		if wanted(s.rules[i].declarations) {
			for selector := range listed(s.rules[i].selectors) {
				x.add(selector, i)
			}
		}
	}
	return x
}

func (x *Index) add(selector string, rule int) {
	if strings.Contains(selector, "::") || strings.HasSuffix(selector, ":before") || strings.HasSuffix(selector, ":after") {
		return
	}
	_, _, subject := cutSubject(selector)
	start := len(x.names)
	if tag := x.addNames(subject); len(x.names) == start {
		x.names = append(x.names, tag)
	}
	for _, k := range x.names[start:] {
		x.entries = append(x.entries, entry{selector: selector, key: k, rule: int32(rule), previous: x.last[k%slots]})
		x.last[k%slots] = int32(len(x.entries))
	}
	x.names = x.names[:start]
}

// prepare reads the rest of e's selector, which for most entries is never needed.
func (x *Index) prepare(e *entry) {
	start := len(x.names)
	for context, isSibling := e.selector, false; context != ""; {
		var combinator byte
		var compound string
		if context, combinator, compound = cutSubject(context); !isSibling {
			x.addNames(compound)
		}
		isSibling = combinator == '+' || combinator == '~'
	}
	e.names, e.specificity, e.opens = x.names[start:], 1+specificity(e.selector), namesOpenState(e.selector)
}

// addNames adds a compound selector's classes, id and attributes to names, and returns its tag.
func (x *Index) addNames(compound string) (tag key) {
	for compound != "" {
		var simple string
		switch simple, compound = cutSimple(compound); simple[0] {
		case '.', '#':
			x.names = append(x.names, keyOf(unescape(simple[1:])))
		case '[':
			x.names = append(x.names, keyOf(attributeName(simple)))
		case ':', '*':
		default:
			tag = keyOf(strings.ToLower(simple))
		}
	}
	return tag
}

// Steps returns how much work x has done, in bytes of selectors and declarations.
func (x *Index) Steps() int {
	return mostSteps - x.stepsLeft
}

// Applies reports whether one of the rules applies, on every screen and in
// every state, to the element that path has just entered.
func (x *Index) Applies(path *Path) bool {
	x.find(path, yes)
	return len(x.found) > 0
}

// Style returns the declarations that apply or may apply to the element that
// path has just entered, with those in own, its style attribute. A later one
// overrides an earlier one. They are valid until the next call.
func (x *Index) Style(path *Path, own string) []Declaration {
	x.find(path, maybe)
	slices.SortFunc(x.found, func(a, b applied) int { return cmp.Or(a.specificity-b.specificity, a.rule-b.rule) })
	x.style = x.style[:0]
	for _, a := range slices.Compact(x.found) {
		if x.stepsLeft -= len(x.rules[a.rule].declarations); x.stepsLeft >= 0 {
			x.declare(x.rules[a.rule].declarations, a.verdict == maybe)
		}
	}
	x.declare(withoutComments(own), false)
	for _, d := range x.style {
		if d.important {
			x.style = append(x.style, d)
		}
	}
	return x.style
}

func (x *Index) declare(block string, sometimes bool) {
	for block != "" {
		var d Declaration
		if d, block = cutDeclaration(block); d.Name != "" {
			d.Sometimes = sometimes
			x.style = append(x.style, d)
		}
	}
}

// find gathers the rules that apply at least as surely as least.
func (x *Index) find(path *Path, least verdict) {
	x.found = x.found[:0]
	x.findBy(anyElement, path, least)
	for _, k := range path.ownKeys() {
		x.findBy(k, path, least)
	}
}

func (x *Index) findBy(k key, path *Path, least verdict) {
	for at := x.last[k%slots]; at > 0 && x.stepsLeft >= 0; at = x.entries[at-1].previous {
		e := &x.entries[at-1]
		if x.stepsLeft--; e.key != k || x.rules[e.rule].applies < least {
			continue
		}
		if e.specificity == 0 {
			x.prepare(e)
		}
		v, present := no, path.present(e.names)
		missing := len(e.names) - present
		if missing == 0 {
			v = min(x.selects(e.selector, path.node), x.rules[e.rule].applies)
		}
		isInside := missing <= 1 && (present > 0 || e.opens)
		if v == no && least == maybe && missing <= mostNewNames && x.couldSelect(e.selector, path.node, isInside) {
			v = maybe
		}
		if v >= least {
			x.found = append(x.found, applied{int(e.rule), e.specificity, v})
		}
	}
}
