package format

import (
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

var (
	htmlType     = Type{HTML, "text/html"}
	markdownType = Type{Markdown, "text/markdown"}
	plainType    = Type{Text, "text/plain"}
	xmlType      = Type{Code, "application/xml"}
)

// detectText tells the text formats apart.
func detectText(head string, c claims) Type {
	start := startOf(head)
	declared := Type{declaredKind(c.declared), c.declared}
	if t, ok := provenType(head, start, declared, c); ok {
		return t
	}
	switch declared.Kind {
	case HTML:
		return doubtHTML(head, start, declared, c)
	case Markdown, CSV, Code:
		return declared
	default:
	}
	switch c.named.Kind {
	case Markdown, CSV, Code, Text:
		return c.named
	case HTML:
		if c.rawFile {
			return Type{Code, c.named.MediaType}
		}
		return c.named
	default:
		return guessText(head, start, c)
	}
}

// provenType recognises the formats whose first element or key leaves no doubt.
func provenType(head string, start opening, declared Type, c claims) (Type, bool) {
	switch {
	case start.root == "rss", start.root == "rdf" && strings.Contains(head, "purl.org/rss/1.0"):
		return Type{Feed, "application/rss+xml"}, true
	case start.root == "feed":
		return Type{Feed, "application/atom+xml"}, true
	case isJSONFeed(head, c):
		return Type{Feed, "application/feed+json"}, true
	case start.isSitemap():
		return Type{Sitemap, "application/xml"}, true
	case start.root == "svg" && (declared.Kind != HTML || start.xml):
		return Type{Image, "image/svg+xml"}, true
	case strings.HasPrefix(head, `{\rtf`):
		return Type{Unsupported, "text/rtf"}, true
	case strings.HasPrefix(head, "%!PS"):
		return Type{Unsupported, "application/postscript"}, true
	case start.isPage() && declared.Kind == HTML:
		return declared, true
	case start.isPage():
		// A template or an example in a source file is no page.
		isSource := c.rawFile || declared.Kind == Markdown || c.named.Kind == Markdown ||
			c.named.Kind == Code && isTemplate(c.named.MediaType)
		return htmlType, !isSource
	}
	return Type{}, false
}

func isJSONFeed(head string, c claims) bool {
	if !strings.HasPrefix(strings.TrimSpace(head), "{") {
		return false
	}
	return c.declared == "application/feed+json" ||
		strings.Contains(head, `jsonfeed.org/version/`) || strings.Contains(head, `jsonfeed.org\/version\/`)
}

// doubtHTML allows for scripts, which send text/html whatever they print.
func doubtHTML(head string, start opening, declared Type, c claims) Type {
	if start.root != "" {
		if start.xml && !start.isHTMLElement() {
			return xmlType
		}
		return declared
	}
	if sniffed := sniffText(head); sniffed.Kind == Code && strings.Contains(sniffed.MediaType, "json") {
		return sniffed
	}
	namedText := c.named.Kind == CSV || c.named.Kind == Text || c.named.Kind == Code && !isTemplate(c.named.MediaType)
	if c.named.Kind == Markdown || namedText && !strings.Contains(head, "<") {
		return c.named
	}
	return declared
}

// guessText is for a body of which neither header nor name says anything useful.
func guessText(head string, start opening, c claims) Type {
	saidPlain := c.declared == "text/plain"
	switch {
	case start.xml:
		return xmlType
	case strings.HasPrefix(head, "#!"):
		if sniffed := sniffText(head); sniffed.Kind == Code {
			return sniffed
		}
		return Type{Code, "text/plain"}
	case looksLikeMarkdown(head):
		return markdownType
	case start.isHTMLElement() && (!saidPlain || hasHTMLEndTag(head)):
		return htmlType
	case start.root != "" && strings.Contains(head, "</"):
		if hasHTMLEndTag(head) {
			return htmlType
		}
		return xmlType
	}
	sniffed := sniffText(head)
	switch {
	case sniffed.Kind == Code:
		return sniffed
	case saidPlain:
		return plainType
	case hasHTMLEndTag(head), sniffed.Kind == HTML:
		return htmlType
	case sniffed.Kind == CSV, c.declared == "application/vnd.ms-excel": // Windows calls CSV that
		return Type{CSV, "text/csv"}
	}
	return plainType
}

func sniffText(head string) Type {
	// The library takes input shorter than its limit for a whole file, and
	// decoding may have shortened ours. Blank space changes no text format.
	if len(head) >= SniffBytes/2-4 && len(head) < SniffBytes {
		head = strings.Repeat(" ", SniffBytes-len(head)) + head
	}
	sniffed := mediaTypeOf(mimetype.Detect([]byte(head)).String())
	return Type{declaredKind(sniffed), sniffed}
}

func looksLikeMarkdown(head string) bool {
	if strings.Contains(head, "<pre") || strings.Contains(head, "<script") {
		return false
	}
	for line := range strings.Lines(head) {
		afterHashes := strings.TrimLeft(line, "#")
		if strings.HasPrefix(line, "```") || afterHashes != line && strings.HasPrefix(afterHashes, " ") {
			return true
		}
	}
	return false
}

func hasHTMLEndTag(head string) bool {
	return dom.ContainsAny(strings.ToLower(head), "</p>", "</div>", "</a>", "</h1>", "</h2>", "</li>", "</td>", "</span>", "</pre>")
}

// An opening is how a text begins, if it begins with markup.
type opening struct {
	xml         bool   // with an XML declaration
	htmlDoctype bool   // with <!DOCTYPE html
	root        string // the first element, in lower case and without a prefix
}

// startOf skips comments and declarations to find the first element.
func startOf(text string) opening {
	var start opening
	for {
		text = strings.TrimLeft(text, " \t\r\n\uFEFF")
		switch {
		case strings.HasPrefix(text, "<!--"):
			_, text, _ = strings.Cut(text, "-->")
		case strings.HasPrefix(text, "<?"), strings.HasPrefix(text, "<!"), strings.HasPrefix(text, "]>"):
			var declaration string
			declaration, text, _ = strings.Cut(text, ">")
			words := strings.Fields(strings.ToLower(declaration))
			start.xml = start.xml || words[0] == "<?xml"
			start.htmlDoctype = start.htmlDoctype || len(words) > 1 && words[0] == "<!doctype" && words[1] == "html"
		case strings.HasPrefix(text, "<"):
			if end := strings.IndexAny(text, " \t\r\n/>"); end > 0 {
				name := strings.ToLower(text[1:end])
				start.root = name[strings.IndexByte(name, ':')+1:]
			}
			return start
		default:
			return start
		}
	}
}

func (o opening) isPage() bool {
	return o.htmlDoctype || o.root == "html" || !o.xml && (o.root == "head" || o.root == "body")
}

func (o opening) isSitemap() bool { return o.root == "urlset" || o.root == "sitemapindex" }

// isHTMLElement leaves out the attribute names that package atom also knows.
func (o opening) isHTMLElement() bool {
	switch atom.Lookup([]byte(o.root)) {
	case atom.A, atom.Article, atom.Aside, atom.B, atom.Base, atom.Blockquote, atom.Body, atom.Br, atom.Center,
		atom.Code, atom.Details, atom.Div, atom.Dl, atom.Em, atom.Figure, atom.Font, atom.Footer, atom.Form,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Head, atom.Header, atom.Hr, atom.I,
		atom.Iframe, atom.Img, atom.Li, atom.Link, atom.Main, atom.Meta, atom.Nav, atom.Noscript, atom.Ol,
		atom.P, atom.Pre, atom.Script, atom.Section, atom.Span, atom.Strong, atom.Style, atom.Table,
		atom.Title, atom.Ul:
		return true
	default:
		return false
	}
}
