// Package selector matches a caller's CSS selector within the call's time.
//
// cascadia parses it and tests its simple parts. The combinators, :not and :has
// are followed here, because cascadia cannot be interrupted and takes
// exponential time over a chain of them.
package selector

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/andybalholm/cascadia"
)

// A Selector is a compiled list of CSS selectors.
type Selector struct {
	list list
	// regexpSteps is what its longest regular expression takes for each byte.
	regexpSteps int
}

// A list matches what any of its chains does. A chain is a selector's simple
// parts in the order written.
type (
	list  []chain
	chain []part
)

type part struct {
	// combinator leads to the part before: ' ', '>', '+', '~', or 0 for the same element.
	combinator byte
	simple     cascadia.Sel
	// function is "not", "has" or "haschild" if the part is one, with its argument.
	function string
	argument list
}

var (
	separator  = regexp.MustCompile(`^(?:[ \t\r\n\f]|/\*(?s:.*?)\*/)*([>+~,]?)(?:[ \t\r\n\f]|/\*(?s:.*?)\*/)*`)
	openEscape = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*\\[0-9a-fA-F]{1,6}\r?$`)
	functionOf = regexp.MustCompile(`^:(not|has|haschild)\(`)
	patternOf  = regexp.MustCompile(`(?s)^:matches\w*\((.*)\)$|^\[[^=]*#=(.*)\]$`)
)

// Parse compiles a CSS selector, or a list of them.
func Parse(css string) (*Selector, error) {
	if _, err := cascadia.ParseGroup(css); err != nil {
		return nil, err
	}
	s := &Selector{}
	var err error
	s.list, err = s.parseList(css)
	return s, err
}

// parseList splits css, which cascadia has found valid.
func (s *Selector) parseList(css string) (list, error) {
	chains := list{nil}
	for {
		between := separator.FindStringSubmatch(css)
		if css = css[len(between[0]):]; css == "" {
			return chains, nil
		}
		var p part
		switch {
		case between[1] == ",":
			chains = append(chains, nil)
		case between[1] != "":
			p.combinator = between[1][0]
		case between[0] != "":
			p.combinator = ' '
		}
		text, err := firstSimple(css, &p.simple)
		if err != nil {
			return nil, err
		}
		css = css[len(text):]
		canonical := p.simple.String()
		if name := functionOf.FindStringSubmatch(canonical); name != nil {
			p.function = name[1]
			if p.argument, err = s.parseList(text[strings.IndexByte(text, '(')+1 : len(text)-1]); err != nil {
				return nil, err
			}
		}
		if pattern := patternOf.FindStringSubmatch(canonical); pattern != nil {
			s.regexpSteps = max(s.regexpSteps, stepsOf(pattern[1]+pattern[2]))
		}
		chains[len(chains)-1] = append(chains[len(chains)-1], p)
	}
}

// firstSimple parses the simple selector that css begins with. That is its
// shortest start that is valid and is followed by something new: inside quotes
// or brackets, what comes before is never valid.
func firstSimple(css string, simple *cascadia.Sel) (text string, err error) {
	for end := 1; ; end++ {
		if end < len(css) {
			next := css[end]
			endsEscape := next <= ' ' && openEscape.MatchString(css[:end])
			if !strings.ContainsRune(" \t\r\n\f/>+~,:.#[", rune(next)) || endsEscape {
				continue
			}
		}
		if *simple, err = cascadia.Parse(css[:end]); err == nil || end == len(css) {
			return css[:end], err
		}
	}
}

func stepsOf(pattern string) int {
	if parsed, err := syntax.Parse(pattern, syntax.Perl); err == nil {
		if program, err := syntax.Compile(parsed.Simplify()); err == nil {
			return len(program.Inst)
		}
	}
	return len(pattern)
}
