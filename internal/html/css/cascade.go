package css

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
)

// mostSteps bounds the work of one Index. Past it, no more rules apply.
const mostSteps = 50_000_000

// These bound the memory of one Index. A rule may list any number of selectors.
const (
	mostEntries      = 250_000
	mostNames        = 2_000_000
	mostDeclarations = 100_000 // for one element
)

// namesPerStep is how many of a selector's names are looked up in the time of a step.
const namesPerStep = 8

// mostNewNames is how many classes and attributes a script may add to make a rule apply.
const mostNewNames = 2

// An Index finds the rules for an element. It is not safe for concurrent use.
type Index struct {
	matcher
	rules []rule
	// entries are chained by the names, or else the tag, that their selectors ask of an element.
	entries []entry
	chains  []chains // by key; their number is a power of two
	names   []key    // a slab for the entries

	isSuspect func(declarations string) bool
	// pseudoElements are set aside for Generated.
	pseudoElements []entry
	// incomplete says that a bound has left out a suspect rule, or a declaration.
	incomplete bool

	found []applied
	style []Declaration
}

// The chains of a slot.
const (
	everyRule = iota
	// suspectRules loses each innocent rule when an element first has its name.
	// Most rules of a large sheet are for other pages, and so are never read.
	suspectRules
)

// chains holds a link in each chain: an index in entries, plus one.
type chains [2]int32

type entry struct {
	selector           string
	firstName, endName int32 // in names: those that it asks of the element and of its ancestors
	specificity        int32 // plus one; 0 until it is prepared
	opens              bool  // it names an open state
	byTag              bool  // it asks nothing of the element itself but its tag and state
	key                key
	rule               int32
	previous           chains
}

type applied struct {
	rule, specificity int
	verdict           verdict
}

// Index returns an index of the rules. IsSuspect picks those that Suspects looks for.
func (s *Sheet) Index(isSuspect func(declarations string) bool) *Index {
	x := &Index{matcher: matcher{mostSteps}, rules: s.rules, isSuspect: isSuspect, incomplete: s.cut}
	selectors := 0
	for i := range s.rules {
		selectors = min(selectors+1+strings.Count(s.rules[i].selectors, ","), mostRules)
	}
	x.entries, x.chains = make([]entry, 0, selectors+selectors/4), make([]chains, 2<<bits.Len(uint(selectors)))
	for i := range s.rules {
		for selector := range listed(s.rules[i].selectors) {
			if len(selector) <= longestSelector && len(x.entries)+len(x.pseudoElements) < mostEntries {
				x.add(selector, i)
			} else if r := &s.rules[i]; !r.judged {
				x.incomplete = x.judge(r) || x.incomplete
			}
		}
	}
	return x
}

func (x *Index) add(selector string, rule int) {
	_, _, subject := cutSubject(selector)
	if strings.Contains(subject, "::") || strings.HasSuffix(subject, ":before") || strings.HasSuffix(subject, ":after") {
		x.pseudoElements = append(x.pseudoElements, entry{selector: selector, rule: int32(rule)})
		return
	}
	start := len(x.names)
	if tag := x.addNames(subject); len(x.names) == start {
		x.names = append(x.names, tag)
	}
	for _, k := range x.names[start:] {
		last := x.chainsOf(k)
		x.entries = append(x.entries, entry{selector: selector, key: k, rule: int32(rule), previous: *last})
		*last = chains{int32(len(x.entries)), int32(len(x.entries))}
	}
	x.names = x.names[:start]
}

func (x *Index) chainsOf(k key) *chains {
	return &x.chains[int(k)&(len(x.chains)-1)]
}

// judge reports whether r is suspect.
func (x *Index) judge(r *rule) bool {
	if !r.judged {
		r.judged, r.suspect = true, r.applies == yes && x.isSuspect(r.declarations)
	}
	return r.suspect
}

// prepare reads the rest of e's selector, which for most entries is never needed.
func (x *Index) prepare(e *entry) {
	start, isSubject := len(x.names), true
	for context, isSibling := e.selector, false; context != ""; {
		var combinator byte
		var compound string
		if context, combinator, compound = cutSubject(context); !isSibling {
			x.addNames(compound)
		}
		isSibling = combinator == '+' || combinator == '~'
		if isSubject {
			e.byTag, isSubject = len(x.names) == start && !isSibling, false
		}
	}
	e.firstName, e.endName = int32(start), int32(len(x.names))
	e.specificity, e.opens = int32(1+specificity(e.selector)), namesOpenState(e.selector)
	if len(x.names) > mostNames {
		x.stepsLeft = -1
	}
}

// addNames adds a compound selector's classes, id and attributes to names, and returns its tag.
func (x *Index) addNames(compound string) (tag key) {
	for compound != "" {
		var simple string
		switch simple, compound = cutSimple(compound); simple[0] {
		case '.', '#':
			x.names = append(x.names, keyOf(unescape(simple[1:])))
		case '[':
			x.names = append(x.names, shortKeyOf(attributeName(simple)))
		case ':', '*':
		default:
			tag = shortKeyOf(strings.ToLower(simple))
		}
	}
	return tag
}

// Steps returns how much work x has done, in bytes of selectors and declarations.
func (x *Index) Steps() int {
	return mostSteps - x.stepsLeft
}

// Incomplete reports whether a limit has kept a rule from being read or applied.
func (x *Index) Incomplete() bool {
	return x.incomplete || x.stepsLeft < 0
}

// Suspects reports whether a suspect rule applies, on every screen and in
// every state, to the element that path has just entered.
func (x *Index) Suspects(path *Path) bool {
	x.find(path, suspectRules, yes)
	return len(x.found) > 0
}

// Style returns the declarations that apply or may apply to the element that
// path has just entered, with those in own, its style attribute. A later one
// overrides an earlier one. They are valid until the next call.
func (x *Index) Style(path *Path, own string) []Declaration {
	x.find(path, everyRule, maybe)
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
		if len(x.style) == mostDeclarations {
			x.incomplete = true
			return
		}
		var d Declaration
		if d, block = cutDeclaration(block); d.Name != "" {
			d.Sometimes = sometimes
			x.style = append(x.style, d)
		}
	}
}

// find gathers the rules of a chain that apply at least as surely as least.
func (x *Index) find(path *Path, chain int, least verdict) {
	x.found = x.found[:0]
	x.findBy(anyElement, path, chain, least)
	for _, k := range path.ownKeys() {
		x.findBy(k, path, chain, least)
	}
}

func (x *Index) findBy(k key, path *Path, chain int, least verdict) {
	for link := &x.chainsOf(k)[chain]; *link > 0 && x.stepsLeft >= 0; {
		e := &x.entries[*link-1]
		if chain == suspectRules && e.key == k && !x.judge(&x.rules[e.rule]) {
			*link = e.previous[chain]
			continue
		}
		link = &e.previous[chain]
		if x.stepsLeft--; e.key != k || x.rules[e.rule].applies < least {
			continue
		}
		if e.specificity == 0 {
			x.prepare(e)
		}
		names := x.names[e.firstName:e.endName]
		x.stepsLeft -= len(names) / namesPerStep
		v, present := no, path.present(names)
		missing := len(names) - present
		if missing == 0 {
			v = min(x.selects(e.selector, path.node), x.rules[e.rule].applies)
		}
		isInside := missing <= 1 && (present > 0 || e.opens)
		if v == no && least == maybe && missing <= mostNewNames && (isInside || !e.byTag) && x.couldSelect(e.selector, path.node, isInside) {
			v = maybe
		}
		if v >= least {
			x.found = append(x.found, applied{int(e.rule), int(e.specificity), v})
		}
	}
}
