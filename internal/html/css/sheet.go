package css

import (
	"slices"
	"strconv"
	"strings"
)

// Rules past these bounds are not read.
const (
	mostRules         = 100_000
	deepestNesting    = 32
	mostParents       = 8   // ampersands in a nested selector
	longestParent     = 256 // a selector that nested rules repeat
	longestSelector   = 4096
	mostSelectorBytes = 16 << 20 // with the parents that nested rules repeat
)

// A Sheet holds the rules of a page's style elements. The zero Sheet has none.
type Sheet struct {
	// Imports says that it draws on a sheet from elsewhere.
	Imports bool

	rules         []rule
	selectorBytes int
	cut           bool // a bound has left out a rule
}

type rule struct {
	selectors, declarations string
	applies                 verdict // by the at-rules around it
	judged, suspect         bool
}

// Add reads the source of a style element that has the given media attribute.
func (s *Sheet) Add(source, media string) {
	s.rules = slices.Grow(s.rules, min(strings.Count(source, "{"), mostRules))
	s.readBlock(source, rule{applies: onScreens(media)}, 0)
}

var blockSigns = setOf(`{}"'\/`)

// readBlock reads text up to the brace that closes the block of outer, and returns what follows.
func (s *Sheet) readBlock(text string, outer rule, depth int) (rest string) {
	for i := blockSigns.index(text, 0); i < len(text); i = blockSigns.index(text, i) {
		switch c := text[i]; {
		case c == '}' && depth > 0:
			s.addDeclarations(outer, text[:i])
			return text[i+1:]
		case c == '{':
			before, prelude := cutPrelude(withoutComments(text[:i]))
			s.addDeclarations(outer, before)
			switch inner, fits := outer.nest(prelude); {
			case inner.applies == no:
				text = skipBlock(text[i+1:])
			case !fits || depth == deepestNesting:
				text, s.cut = skipBlock(text[i+1:]), true
			default:
				text = s.readBlock(text[i+1:], inner, depth+1)
			}
			i = 0
		default:
			i = skipQuoted(text, i)
		}
	}
	s.addDeclarations(outer, text)
	return ""
}

// cutPrelude parts the statements before a block from its selector or at-rule.
func cutPrelude(text string) (before, prelude string) {
	end := 0
	if strings.IndexByte(text, ';') >= 0 { // which is far quicker than a search from the end
		end = strings.LastIndexByte(text, ';') + 1
	}
	prelude = strings.TrimSpace(text[end:])
	// Old pages put a sheet in an HTML comment.
	return text[:end], strings.TrimSpace(strings.TrimPrefix(prelude, "<!--"))
}

func skipBlock(text string) (rest string) {
	depth := 1
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case !blockSigns[c]:
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return text[i+1:]
			}
		default:
			i = skipQuoted(text, i) - 1
		}
	}
	return ""
}

func (s *Sheet) addDeclarations(r rule, text string) {
	switch {
	case text == "":
	case r.selectors == "":
		s.Imports = s.Imports || strings.Contains(text, "@import")
	case r.applies == no:
	case len(s.rules) == mostRules || s.selectorBytes > mostSelectorBytes:
		s.cut = true
	default:
		r.declarations = withoutComments(text)
		s.rules, s.selectorBytes = append(s.rules, r), s.selectorBytes+len(r.selectors)
	}
}

// nest returns the rule for a block within r, and whether its selector fits the bounds.
func (r rule) nest(prelude string) (inner rule, fits bool) {
	switch {
	case strings.HasPrefix(prelude, "@"):
		r.applies = min(r.applies, underAtRule(strings.ToLower(prelude)))
	case r.selectors == "":
		r.selectors = prelude
	case len(r.selectors) > longestParent || strings.Count(prelude, "&") > mostParents:
		return r, false
	default:
		parent := r.selectors
		if strings.Contains(parent, ",") {
			parent = ":is(" + parent + ")"
		}
		switch {
		case strings.Contains(prelude, "&"):
			r.selectors = strings.ReplaceAll(prelude, "&", parent)
		case strings.Contains(prelude, ","):
			r.selectors = parent + " :is(" + prelude + ")"
		default:
			r.selectors = parent + " " + prelude
		}
	}
	return r, true
}

func underAtRule(prelude string) verdict {
	if queries, found := strings.CutPrefix(prelude, "@media"); found {
		return onScreens(queries)
	}
	switch {
	case strings.HasPrefix(prelude, "@layer"), strings.HasPrefix(prelude, "@supports") && !strings.Contains(prelude, "not"):
		return yes
	case strings.HasPrefix(prelude, "@supports"), strings.HasPrefix(prelude, "@container"), strings.HasPrefix(prelude, "@scope"):
		return maybe
	}
	return no // key frames, fonts and the like
}

// onScreens tells whether a list of media queries holds on every screen, on some or on none.
func onScreens(queries string) verdict {
	best := no
	for query := range strings.SplitSeq(strings.ToLower(queries), ",") {
		all := yes
		for condition := range strings.SplitSeq(query, " and") {
			all = min(all, holdsOnScreens(strings.TrimPrefix(strings.TrimSpace(condition), "only ")))
		}
		best = max(best, all)
	}
	return best
}

func holdsOnScreens(condition string) verdict {
	const narrowestScreen = 320
	switch condition {
	case "", "all", "screen", "not print":
		return yes
	case "print", "speech", "aural", "not screen":
		return no
	}
	if width, found := strings.CutPrefix(condition, "(min-width:"); found {
		if pixels, err := strconv.Atoi(strings.Trim(width, " px)")); err == nil && pixels <= narrowestScreen {
			return yes
		}
	}
	return maybe
}
