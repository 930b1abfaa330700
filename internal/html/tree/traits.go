package tree

import "golang.org/x/net/html/atom"

// traits are the standard's categories that an element falls in.
type traits uint32

const (
	special      traits = 1 << iota // a stray end tag does not reach past it
	scope                           // bounds the search for an element to close
	listScope                       // bounds it for a list item too
	buttonScope                     // bounds it for a paragraph too
	tableScope                      // bounds it for a part of a table
	block                           // closes an open paragraph, and is closed by its own end tag
	heading                         // h1 to h6
	formats                         // is reopened when closed too early
	void                            // has no content
	rawText                         // its content is not markup
	headContent                     // may stand in the head
	impliedEnd                      // its end tag may be left out
	tablePart                       // means nothing outside a table
	tableFrame                      // holds no content but other parts of a table
	tableSection                    // thead, tbody or tfoot
	cell                            // td or th
	breaksOut                       // ends SVG or MathML
	holdsHTML                       // an SVG or MathML element whose content is HTML
	holdsText                       // a MathML element whose content is text or HTML
)

func traitsOf(name atom.Atom) traits {
	switch name {
	case atom.Div, atom.Blockquote, atom.Center, atom.Dl, atom.Menu, atom.Pre, atom.Listing:
		return special | block | breaksOut
	case atom.Address, atom.Article, atom.Aside, atom.Details, atom.Dir, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Header, atom.Hgroup, atom.Main, atom.Nav, atom.Section, atom.Summary:
		return special | block
	case atom.Dialog, atom.Search:
		return block
	case atom.Ol, atom.Ul:
		return special | block | listScope | breaksOut
	case atom.P:
		return special | block | impliedEnd | breaksOut
	case atom.Li, atom.Dd, atom.Dt:
		return special | impliedEnd | breaksOut
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return special | heading | breaksOut
	case atom.A, atom.Font:
		return formats
	case atom.B, atom.Big, atom.Code, atom.Em, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return formats | breaksOut
	case atom.Span, atom.Sub, atom.Sup, atom.Var, atom.Ruby:
		return breaksOut
	case atom.Br, atom.Embed, atom.Hr, atom.Img:
		return special | void | breaksOut
	case atom.Area, atom.Input, atom.Keygen, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return special | void
	case atom.Meta:
		return special | void | headContent | breaksOut
	case atom.Base, atom.Basefont, atom.Bgsound, atom.Link:
		return special | void | headContent
	case atom.Script, atom.Style, atom.Title, atom.Noframes:
		return special | rawText | headContent
	case atom.Iframe, atom.Noembed, atom.Noscript, atom.Textarea, atom.Xmp, atom.Plaintext:
		return special | rawText
	case atom.Template:
		return special | scope | tableScope | headContent
	case atom.Html:
		return special | scope | tableScope
	case atom.Head, atom.Body:
		return special | breaksOut
	case atom.Form:
		return special
	case atom.Button:
		return special | buttonScope
	case atom.Applet, atom.Marquee, atom.Object, atom.Select:
		return special | scope
	case atom.Option, atom.Optgroup, atom.Rb, atom.Rp, atom.Rt, atom.Rtc:
		return impliedEnd
	case atom.Table:
		return special | scope | tableScope | tableFrame | breaksOut
	case atom.Thead, atom.Tbody, atom.Tfoot:
		return special | tablePart | tableFrame | tableSection
	case atom.Tr:
		return special | tablePart | tableFrame
	case atom.Td, atom.Th:
		return special | tablePart | scope | cell
	case atom.Caption:
		return special | tablePart | scope
	case atom.Colgroup:
		return special | tablePart
	case atom.Col:
		return special | tablePart | void
	}
	return 0
}
