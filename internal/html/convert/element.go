package convert

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// An element is a node with what one pass over its attributes tells.
type element struct {
	*html.Node
	id, class string
	traits    traits
}

// traits are what an element's class, role and style say about it.
type traits uint32

const (
	furniture traits = 1 << iota // a control with no content of its own
	ornament                     // furniture, if its text bears that out
	formula
	listing      // code that may have no <pre> of its own
	linedListing // the same, if it is made of lines
	sidenote
	picture
	quoted
	ariaHeading
	tabList
	tabPanel
	texSource // holds TeX for a script to typeset
	shownAsBlock
	shownInline
	spaced      // set apart from its neighbours
	spacesItems // a flex or grid container
	wholeWord   // never the rest of its neighbour's word
	keepsLines
	struck
	raised
	lowered
	notBold
	rated         // may show a score
	namedRating   // as its class says
	oldPrice      // struck, if a lower price bears that out
	cents         // of a price, perhaps
	hasSymbol     // that a style gives it
	diff          // may hold changed lines
	indented      // perhaps, by a margin
	diagramSource // for a script to draw

	widgets = furniture | ornament | formula | listing | linedListing | sidenote | picture | quoted | ariaHeading | rated | diagramSource | diff
)

func describe(n *html.Node) element {
	e := element{Node: n}
	if n.DataAtom == 0 {
		e.traits = customTraits(n.Data)
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "id":
			e.id = a.Val
		case "class":
			e.class = a.Val
			for name, rest := dom.NextToken(a.Val); name != ""; name, rest = dom.NextToken(rest) {
				e.traits |= classTraits(name)
			}
			e.traits |= wordTraits(a.Val)
		case "aria-label", "title", "alt":
			if n.DataAtom != atom.A && strings.ContainsAny(a.Val, "12345") {
				e.traits |= rated
			}
		case "data-rating", "data-stars":
			e.traits |= rated | namedRating
		case visible.StruckKey:
			e.traits |= struck
		case "data-strike", "data-a-strike":
			if a.Val == "true" {
				e.traits |= struck
			}
		case visible.SymbolKey:
			e.traits |= hasSymbol
		case "role":
			e.traits |= roleTraits(a.Val)
		case "style":
			e.traits |= styleTraits(a.Val)
		case "aria-hidden":
			if a.Val == "true" {
				e.traits |= ornament
			}
		case "data-math", "data-latex", "data-tex":
			if !isFlag(a.Val) {
				e.traits |= formula
			}
		case "data-as":
			if a.Val == "p" {
				e.traits |= shownAsBlock
			}
		case "data-title", "data-label":
			if ownLabel(n) != "" {
				e.traits |= tabPanel
			}
		case "data-definition":
			e.traits |= sidenote
		}
	}
	return e
}

func customTraits(tag string) traits {
	switch tag {
	case "mjx-container", "d-math", "mml:math", "m:math":
		return formula
	case "math-renderer":
		return texSource
	case "clipboard-copy":
		return furniture
	case "amp-img":
		return picture
	case "d-footnote":
		return sidenote
	}
	return 0
}

// wordTraits reads the words that class names are made of.
func wordTraits(names string) (t traits) {
	former, priced := false, false
	for start, end := dom.NextWord(names, 0); start < end; start, end = dom.NextWord(names, end) {
		switch names[start:end] {
		case "star", "stars", "Star", "Stars", "rating", "Rating", "ratings":
			t |= rated | namedRating
		case "ml", "pl", "ms", "ps":
			t |= indented
		case "badge", "Badge", "chip", "Chip", "pill", "Pill":
			t |= spaced
		case "type", "Type", "tag", "Tag", "required", "optional", "deprecated", "unit":
			t |= wholeWord
		case "through": // with any prefix but a variant's, such as "hover:"
			if name := tokenEnding(names[:end]); strings.HasSuffix(name, "line-through") && !dom.ContainsAny(name, ":", "no-") {
				t |= struck
			}
		case "cents", "Cents", "fraction", "Fraction", "decimal", "Decimal", "decimals":
			t |= cents
		case "diff", "Diff":
			t |= diff
		case "price", "Price":
			priced = true
		case "old", "Old", "compare", "Compare", "original", "Original", "previous", "former", "before", "regular", "Regular", "list", "List":
			former = true
		case "was", "Was", "rrp", "msrp", "crossed", "strike", "Strike", "striked", "struck", "strikethrough", "Strikethrough":
			t |= oldPrice
		}
	}
	if former && priced {
		t |= oldPrice
	}
	return t
}

// tokenEnding returns the last of names, or the end of it if it is long.
func tokenEnding(names string) string {
	names = names[max(len(names)-glance, 0):]
	return names[strings.LastIndexAny(names, " \t\n")+1:]
}

func classTraits(name string) traits {
	switch name {
	case "mw-editsection", "mw-cite-backlink", "margin-toggle", "footref-toggle", "sidenote-number",
		"MathJax_Preview", "line-numbers-wrapper", "line-numbers-rows", "ltx_note_type", "ltx_tag_note",
		"modern-footnotes-footnote", "tablesaw-cell-label", "ui-table-cell-label",
		"material-icons", "material-icons-outlined", "material-symbols-outlined", "material-symbols-rounded":
		return furniture
	case "copy", "copy-button", "copy-btn", "copybtn", "copy-code", "copy-code-button", "btn-copy", "btn-clipboard",
		"code-copy", "toolbar", "lang", "footref", "line-numbers", "gutter", "linenos", "lineno", "linenumbers", "line-nums", "code-gutter":
		return ornament
	case "katex", "katex-display", "MathJax", "MathJax_Display", "MathJax_SVG", "MathJax_SVG_Display", "MathJax_CHTML",
		"MJXc-display", "mjx-chtml", "mwe-math-element", "hurmet-tex":
		return formula
	case "math", "arithmatex", "math-container", "math-inline", "math-display", "mathjax", "wp-katex-eq", "katex-eq":
		return texSource
	case "CodeMirror", "cm-editor", "monaco-editor", "ace_editor", "syntaxhighlighter", "crayon-syntax",
		"urvanov-syntax-highlighter-syntax", "code-block", "codeblock", "w3-code", "react-code-lines", "mockup-code", "enlighter-default",
		"dp-highlighter", "ql-code-block-container":
		return listing
	case "highlight", "code", "hljs", "shiki", "prism-code", "sourceCode", "code-lines", "code-content", "geshi", "geshifilter", "fragment":
		return linedListing
	case "sidenote", "marginnote", "side-note", "margin-note", "inline-footnote", "ltx_note", "footnote-inline",
		"modern-footnotes-footnote__note":
		return sidenote
	case "bbcode_quote", "bb_quote", "bb-quote", "quotemain", "quotecontent":
		return quoted
	case "tabbed-labels", "nav-tabs", "tabs", "tab-nav", "tabs-nav", "tab-list", "tab-buttons", "tab-labels":
		return tabList
	case "tabbed-block", "tab-pane", "tab-panel", "tabpanel", "tabs-panel":
		return tabPanel
	case "striked", "struck", "strikethrough", "strike-through", "linethrough", "crossed-out",
		"text-strike", "text-strikethrough", "text-linethrough", "is-struck": // but "strike" is also an option's price
		return struck
	case "block", "d-block":
		return spaced
	case "flex", "grid", "d-flex", "inline-flex":
		return spaced | spacesItems
	case "whitespace-pre-wrap", "whitespace-pre-line":
		return keepsLines
	case "mermaid", "plantuml", "graphviz":
		return diagramSource
	}
	return 0
}

func roleTraits(role string) traits {
	switch role {
	case "heading":
		return ariaHeading | shownAsBlock
	case "tablist":
		return tabList | spacesItems
	case "tabpanel":
		return tabPanel | shownAsBlock
	case "paragraph", "listitem", "row":
		return shownAsBlock
	case "separator":
		return spaced
	case "doc-backlink", "tooltip":
		return furniture
	}
	return 0
}

func styleTraits(style string) traits {
	var t traits
	unwrapped, monospace := false, false
	for name, value := range css.Declarations(style) {
		switch name {
		case "display":
			t |= displayTraits(value)
		case "margin-left", "padding-left":
			t |= indented
		case "font-family":
			monospace = dom.ContainsAny(value, "monospace", "courier", "consolas")
		case "white-space":
			unwrapped = value == "pre" || value == "pre-wrap"
			if strings.HasPrefix(value, "pre") || value == "break-spaces" {
				t |= keepsLines
			}
		case "vertical-align":
			switch value {
			case "super":
				t |= raised
			case "sub":
				t |= lowered
			}
		case "font-weight":
			if value == "normal" || value == "400" {
				t |= notBold
			}
		}
	}
	if unwrapped && monospace {
		t |= listing
	}
	return t
}

func displayTraits(display string) traits {
	switch display {
	case "block", "list-item", "table", "table-row":
		return shownAsBlock
	case "flex", "grid":
		return shownAsBlock | spacesItems
	case "inline-flex", "inline-grid":
		return spacesItems
	case "table-cell":
		return spaced
	case "inline":
		return shownInline
	}
	return 0
}

func (e *element) isBlock() bool {
	if e.traits&shownInline != 0 && (e.DataAtom == atom.Div || e.DataAtom == atom.P) {
		return false
	}
	return dom.IsBlock(e.DataAtom) || e.traits&shownAsBlock != 0 && e.DataAtom != atom.Img
}
