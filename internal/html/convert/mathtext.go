package convert

import (
	"math"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// A texDelimiter is a pair of signs between which a script typesets TeX.
type texDelimiter struct {
	open, close string
	display     bool
}

var texDelimiters = [...]texDelimiter{{`$$`, `$$`, true}, {`\[`, `\]`, true}, {`\(`, `\)`, false}, {`$`, `$`, false}}

func mayHoldTeX(text string) bool {
	return strings.IndexByte(text, '$') >= 0 || strings.IndexByte(text, '\\') >= 0
}

// takeTeX writes text up to the end of the last formula that a script would
// typeset in it, and returns the rest.
func (c *converter) takeTeX(text string) string {
	var unclosed [len(texDelimiters)]bool
	done, unended := 0, false
	for i := 0; i < len(text); i++ {
		if text[i] != '$' && text[i] != '\\' {
			continue
		}
		if strings.HasPrefix(text[i:], `\begin{`) && !unended && (c.inMath || c.pageTypesets()) {
			size := environmentLength(text[i:])
			if unended = size == 0; !unended {
				c.lines(text[done:i])
				c.addMath(text[i:i+size], true)
				done = i + size
				i = done - 1
				continue
			}
		}
		for kind, d := range texDelimiters {
			if unclosed[kind] || !strings.HasPrefix(text[i:], d.open) {
				continue
			}
			tex, rest, closed := strings.Cut(text[i+len(d.open):], d.close)
			if closed && c.isTeX(d, tex, rest) {
				c.lines(text[done:i])
				c.addMath(tex, d.display)
				done = len(text) - len(rest)
				i = done - 1
			} else if closed && text[i] == '\\' {
				i += len(tex)
			}
			unclosed[kind] = !closed
			break
		}
		if i >= done && strings.HasPrefix(text[i:], `\$`) {
			i++
		}
	}
	return text[done:]
}

// environmentLength returns the length of the \begin{...} to \end{...} that text starts with, or 0.
func environmentLength(text string) int {
	name, _, _ := strings.Cut(text[len(`\begin`):], "}")
	end := `\end` + name + "}"
	if at := strings.Index(text, end); at >= 0 {
		return at + len(end)
	}
	return 0
}

// isTeX tells a formula from text between two prices or escaped brackets.
func (c *converter) isTeX(d texDelimiter, tex, rest string) bool {
	switch {
	case strings.TrimSpace(tex) == "":
		return false
	case d.open != "$":
		return c.inMath || hasTeXCommand(tex) || c.pageTypesets()
	}
	isPrice := strings.TrimSpace(tex) != tex || rest != "" && isDigits(rest[:1])
	return !isPrice && (c.inMath || c.pageTypesets())
}

func hasTeXCommand(text string) bool {
	return strings.IndexByte(text, '\\') >= 0 && dom.ContainsAny(text, `\frac`, `\sum`, `\int`, `\sqrt`, `\begin{`, `\math`, `\text`,
		`\left`, `\cdot`, `\times`, `\alpha`, `\beta`, `\theta`, `\lambda`, `\sigma`, `\pi`, `\infty`, `\partial`, `\operatorname`)
}

// pageTypesets reports whether the page loads MathJax or KaTeX.
func (c *converter) pageTypesets() bool {
	if c.typesets == nil {
		loader := func(n *html.Node) bool {
			return n.DataAtom == atom.Script && (dom.ContainsAny(strings.ToLower(dom.Attr(n, "src")), "mathjax", "katex") ||
				dom.ContainsAny(dom.Source(n), "MathJax", "renderMathInElement"))
		}
		c.typesets = new(find(top(c.root), math.MaxInt, loader) != nil)
	}
	return *c.typesets
}

// bareTeX writes an element that is marked as maths and holds only its source,
// and reports whether e was one.
func (c *converter) bareTeX(e *element) bool {
	if e.FirstChild == nil || e.FirstChild != e.LastChild || e.FirstChild.Type != html.TextNode {
		return false
	}
	source := strings.TrimSpace(e.FirstChild.Data)
	tex, display := withoutDelimiters(source)
	// The class "math" also marks a school subject.
	if tex == source && (!strings.ContainsAny(tex, `\^_`) || dom.ContainsAny(tex, "$", `\(`, `\[`) && !strings.HasPrefix(tex, `\begin`)) {
		return false
	}
	if !c.skips(e.FirstChild) {
		c.addMath(tex, display || tex == source && (e.DataAtom == atom.Div || isDisplayed(e.Node)))
	}
	return true
}

func withoutDelimiters(source string) (tex string, display bool) {
	for _, d := range texDelimiters {
		if inner, opened := strings.CutPrefix(source, d.open); opened {
			if tex, rest, closed := strings.Cut(inner, d.close); closed && rest == "" {
				return tex, d.display
			}
		}
	}
	return source, false
}
