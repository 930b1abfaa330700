package visible

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
)

// mostCounters is how many CSS counters may be in scope at once.
const mostCounters = 32

// A numbering writes the numbers that CSS counters put before headings and steps, since the text may refer to them.
type numbering struct {
	own, before *css.Index
	path        css.Path
	counters    []cssCounter // those in scope, outermost first
	overflowed  bool         // past mostCounters
}

type cssCounter struct {
	name  string
	value int
	scope *html.Node // the parent of the element that made it
}

// number writes the numbers in root, whose hidden elements are marked.
func (s *styles) number(root *html.Node) {
	if s.rules == nil {
		return
	}
	if own, before := s.rules.Counters(mayNumberBlocks); own != nil {
		b := &numbering{own: own, before: before}
		b.visit(root)
		s.numbersCut = b.overflowed || own.Incomplete() || before.Incomplete()
	}
}

// mayNumberBlocks spares a page the search if it counts only list items, lines of code or footnotes.
func mayNumberBlocks(selector string) bool {
	return !dom.HasWord(selector, "li", "ol", "line", "lines", "code", "pre", "footnote", "footnotes", "sidenote")
}

func (b *numbering) visit(n *html.Node) {
	b.path.Enter(n)
	defer b.path.Leave()
	b.count(b.own.Counting(&b.path), n.Parent)
	outer := len(b.counters)
	before := b.before.Counting(&b.path)
	if before.Content != "" {
		b.count(before, n)
		putNumber(n, css.Expand(before.Content, b.text))
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode && !Removed(child) && child.DataAtom != atom.Pre && child.DataAtom != atom.Code {
			b.visit(child)
		}
	}
	b.counters = b.counters[:outer]
}

// count applies the resets and increments of a child of parent.
func (b *numbering) count(c css.Counting, parent *html.Node) {
	eachCounter(c.Reset, 0, func(name string, value int) {
		if own := b.innermost(name); own != nil && own.scope == parent {
			own.value = value
		} else if len(b.counters) < mostCounters {
			b.counters = append(b.counters, cssCounter{name, value, parent})
		} else {
			b.overflowed = true
		}
	})
	eachCounter(c.Increment, 1, func(name string, step int) {
		// One that was never reset may be reset by a linked sheet, so its value is unknown.
		if own := b.innermost(name); own != nil {
			own.value += step
		}
	})
}

// eachCounter reads a list of names, each with or without a number.
func eachCounter(list string, usual int, do func(name string, number int)) {
	for name, rest := dom.NextToken(list); name != "" && name != "none"; name, rest = dom.NextToken(rest) {
		next, further := dom.NextToken(rest)
		if number, err := strconv.Atoi(next); err == nil {
			do(name, number)
			rest = further
		} else {
			do(name, usual)
		}
	}
}

func (b *numbering) innermost(name string) *cssCounter {
	for i := len(b.counters) - 1; i >= 0; i-- {
		if b.counters[i].name == name {
			return &b.counters[i]
		}
	}
	return nil
}

// text returns what counter(name, style) or counters(name, separator, style) shows, if that is a decimal number.
func (b *numbering) text(nested bool, arguments []string) string {
	name, separator, style := arguments[0], "", arguments[1:]
	if nested && len(style) > 0 {
		separator, style = style[0], style[1:]
	}
	own := b.innermost(name)
	if own == nil || own.value < 1 || len(style) > 0 && !strings.HasPrefix(style[0], "decimal") {
		return ""
	}
	var numbers []string
	for i := range b.counters {
		if c := &b.counters[i]; c == own || nested && c.name == name {
			numbers = append(numbers, strconv.Itoa(c.value))
		}
	}
	return strings.Join(numbers, separator)
}

// putNumber starts the first line of the block n with number. The items of a list have their own.
func putNumber(n *html.Node, number string) {
	const longest = 32
	if number == "" || len(number) > longest || !dom.IsBlock(n.DataAtom) || n.DataAtom == atom.Li || dom.HasWord(boundedClass(n), "line", "footnote") {
		return
	}
	for at, i := n, 0; at != nil && i < dom.MaxNearbyNodes; i++ {
		if at.Type == html.TextNode && !dom.IsSpace(at.Data) {
			at.Data = number + " " + at.Data
			return
		}
		isCode := at.DataAtom == atom.Pre || at.DataAtom == atom.Code
		if isCode || at.DataAtom == atom.A { // their text must stay as it is
			at.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: number + " "}, at)
			return
		}
		at = dom.Next(at, n, at.Type == html.ElementNode && !Hidden(at))
	}
}
