package challenge

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/words"
)

const (
	// bareLength is the most text that a page with nothing to read has.
	bareLength = 50
	// maxHeading is how many bytes of the main heading are read.
	maxHeading = 500
)

// An observation is what a thin page shows and loads, in lower case.
type observation struct {
	title, heading, text     string
	ids, inline              []string
	scripts, iframes, assets []string
	hasMount, hasCaptcha     bool
	hasField, hasArticle     bool
	postsCaptcha             bool // a form is there only to answer one
	links                    int

	written     strings.Builder
	mainHeading *html.Node
}

func observe(page *webpage.Page) *observation {
	seen := &observation{title: fold(dom.Source(page.Title))}
	seen.visit(page.Root, true)
	seen.text, seen.heading = fold(seen.written.String()), fold(visible.TextUpTo(seen.mainHeading, maxHeading))
	return seen
}

func (o *observation) visit(parent *html.Node, parentShown bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type == html.TextNode && !holdsCode(parent) {
			o.written.WriteString(n.Data)
		}
		if n.Type != html.ElementNode || n.DataAtom == atom.Template || quotes(n) {
			continue
		}
		shown := parentShown && !visible.Hidden(n)
		if shown && isHeading(n) && (o.mainHeading == nil || n.Data < o.mainHeading.Data) {
			o.mainHeading = n
		}
		o.hasField = o.hasField || shown && isField(n)
		o.add(n)
		o.visit(n, shown)
	}
}

func (o *observation) add(n *html.Node) {
	id := strings.ToLower(dom.Attr(n, "id"))
	if id != "" {
		o.ids = append(o.ids, id)
	}
	o.hasMount = o.hasMount || dom.IsAppMount(n) || n.DataAtom == atom.Main && visible.TextUpTo(n, 1) == ""
	o.hasCaptcha = o.hasCaptcha || isCaptcha(n, id)

	address := strings.ToLower(dom.Attr(n, "src"))
	switch n.DataAtom {
	case atom.Script:
		if address != "" {
			o.scripts = append(o.scripts, address)
		} else if !strings.Contains(dom.Attr(n, "type"), "json") { // data may quote anything
			o.inline = append(o.inline, strings.ToLower(dom.Source(n)))
		}
	case atom.A:
		o.links++
	case atom.Article:
		o.hasArticle = true
	case atom.Iframe:
		o.iframes = append(o.iframes, address)
	case atom.Link:
		address = strings.ToLower(dom.Attr(n, "href"))
	case atom.Form:
		address = strings.ToLower(dom.Attr(n, "action"))
		o.postsCaptcha = o.postsCaptcha || namesCaptcha(address)
	}
	if address != "" {
		o.assets = append(o.assets, address)
	}
}

func (o *observation) has(m marker) bool {
	return (m.title == "" || isTitled(o.title, m.title)) &&
		strings.Contains(o.title, m.titlePart) && strings.Contains(o.text, m.text) &&
		(m.id == "" || slices.Contains(o.ids, m.id)) &&
		anyHolds(o.inline, m.inline) && anyHolds(o.scripts, m.script) &&
		anyHolds(o.iframes, m.iframe) && anyHolds(o.assets, m.asset) &&
		(!m.noMount || !o.hasMount) && (m.sensor == "" || !anyHolds(o.scripts, m.sensor) || dom.TextLength(o.text) <= bareLength)
}

// isTitled allows a full stop or the vendor's name after the wanted words, as
// in "Attention Required! | Cloudflare", but not more of a sentence.
func isTitled(title, want string) bool {
	rest, ok := strings.CutPrefix(title, want)
	return ok && (rest == "" || rest == "." || strings.HasPrefix(rest, " | "))
}

// anyHolds reports whether part is empty or in one of texts.
func anyHolds(texts []string, part string) bool {
	return part == "" || slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

// fold lowers text and collapses its spaces. Dotless i becomes i, since
// Turkish capitals do not lower to it.
func fold(text string) string {
	text = strings.ToLower(words.OneLine(text))
	return strings.ReplaceAll(strings.ReplaceAll(text, "ı", "i"), "’", "'")
}

// quotes reports whether n shows a sample, in which a marker is prose.
func quotes(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Code, atom.Samp, atom.Blockquote, atom.Q:
		return true
	}
	return false
}

func holdsCode(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Title:
		return true
	}
	return false
}

func isHeading(n *html.Node) bool {
	return n.DataAtom == atom.H1 || n.DataAtom == atom.H2 || n.DataAtom == atom.H3
}

var captchaWidgets = []string{"cf-turnstile", "g-recaptcha", "h-captcha"}

func isCaptcha(n *html.Node, id string) bool {
	class := dom.Attr(n, "class")
	return slices.ContainsFunc(captchaWidgets, func(name string) bool { return id == name || dom.HasToken(class, name) })
}

// isField reports whether a visitor can fill in n. A CAPTCHA's own answer field
// does not count.
func isField(n *html.Node) bool {
	if namesCaptcha(dom.Attr(n, "name")) {
		return false
	}
	if n.DataAtom == atom.Input {
		return !slices.Contains([]string{"hidden", "submit", "button", "image", "reset"}, strings.ToLower(dom.Attr(n, "type")))
	}
	return n.DataAtom == atom.Textarea || n.DataAtom == atom.Select
}

func namesCaptcha(name string) bool {
	return strings.Contains(strings.ToLower(name), "captcha")
}
