package webpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// The amounts of content, by dom.TextLength, under which each kind of evidence makes
// a page a shell. The stronger the evidence, the more text may stand around it.
const (
	besideMount = 1000 // an app's empty mount
	besideGap   = 300  // some other place that waits for a script
	besideAny   = 20   // no evidence but the lack of text
	// placeholderBytes is the longest text that can be a mere "Loading".
	placeholderBytes = 200
)

// isShell reports whether all of the page's content is missing from its HTML.
// Menus, footers and placeholders are not content.
func (p *Page) isShell(seen *survey) bool {
	switch content := seen.content(); {
	case content >= besideMount:
	case seen.mountInMain, seen.mountOutsideMain && seen.proseInMain < besideAny:
		return true
	case content < besideGap:
		return seen.isBare() || seen.hasGap ||
			slices.ContainsFunc(seen.emptyIDs, func(id string) bool { return dom.ScriptsName(p.Scripts, id) })
	}
	return false
}

// ShowsContent reports whether a page whose scripts have run has at least that
// many characters of content, and more to say than that it is loading or has failed.
func (p *Page) ShowsContent(least int) bool {
	if p.Body == nil {
		return false
	}
	seen := p.survey(besideMount)
	content := seen.prose + seen.linked
	if content < besideGap/2 && dom.ContainsAny(strings.ToLower(visible.Text(p.Body)),
		"error", "failed", "could not", "couldn't", "unable to", "went wrong", "forbidden", "denied", "hata", "yüklenemedi") {
		return false
	}
	return content >= least && (content > seen.headings || !seen.hasGap)
}

// A survey measures the content of a page and notes its empty places.
type survey struct {
	enough                int // the prose at which it stops
	prose, linked         int // characters outside and inside links
	headings, proseInMain int // parts of prose

	mountInMain, mountOutsideMain bool
	hasGap                        bool
	emptyIDs                      []string
}

func (p *Page) survey(enough int) *survey {
	seen := &survey{enough: enough}
	if p.Body != nil {
		seen.visit(p.Body, region{})
	}
	return seen
}

// content counts links for less, as they may be an unmarked menu.
func (s *survey) content() int { return s.prose + s.linked/4 }

// isBare reports whether the page has no more than a title.
func (s *survey) isBare() bool { return s.content()-s.headings < besideAny }

type region struct {
	main, link, heading bool
	menus               int // around this place; each has cost a search for the main content
}

func (s *survey) visit(n *html.Node, in region) {
	switch n.DataAtom {
	case atom.Main, atom.Article:
		in.main = true
	case atom.A:
		in.link = true
	case atom.H1, atom.H2, atom.H3:
		in.heading = true
	}
	before := *s
	for child := n.FirstChild; child != nil && s.prose < s.enough; child = child.NextSibling {
		switch {
		case child.Type == html.TextNode:
			s.addText(child.Data, in)
		case child.Type != html.ElementNode:
		case child.DataAtom == atom.Script:
			s.hasGap = s.hasGap || strings.Contains(dom.Source(child), "document.write")
		case visible.Hidden(child):
		case !isFurniture(child, in):
			s.visit(child, in)
		case in.menus < 4 && holdsMain(child):
			s.visit(child, region{in.main, in.link, in.heading, in.menus + 1})
		}
	}
	// A title over nothing is as empty as nothing. Only the test for a shell asks.
	if s.enough == besideMount && s.prose-s.headings+s.linked-(before.prose-before.headings+before.linked) < besideAny {
		s.addEmpty(n, in, s.prose+s.linked == before.prose+before.linked)
	}
}

func (s *survey) addText(text string, in region) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	if !in.link && len(text) <= placeholderBytes && (s.prose < besideGap || mayBePlaceholder(text)) && isPlaceholder(text) {
		s.hasGap = true
		return
	}
	count := dom.TextLength(text)
	if in.link {
		s.linked += count
		return
	}
	s.prose += count
	if in.heading {
		s.headings += count
	} else if in.main {
		s.proseInMain += count
	}
}

// addEmpty notes an element with next to no text; blank says that it has none at all.
func (s *survey) addEmpty(n *html.Node, in region, blank bool) {
	switch id := dom.Attr(n, "id"); {
	case dom.IsAppMount(n) || isMainBox(n, id):
		s.mountInMain = s.mountInMain || in.main
		s.mountOutsideMain = s.mountOutsideMain || !in.main
	case !blank:
	case n.DataAtom == atom.Iframe, n.DataAtom == 0 && n.FirstChild == nil && strings.Contains(n.Data, "-") && !strings.Contains(n.Data, "icon"),
		dom.Attr(n, "aria-busy") == "true", dom.ContainsAny(dom.Attr(n, "class"), "spinner", "skeleton", "loading"),
		dom.HasWord(id, "app", "content", "main", "result", "results", "container", "view"):
		s.hasGap = true
	case id != "" && n.DataAtom != atom.Span && n.DataAtom != atom.A && len(s.emptyIDs) < 32:
		s.emptyIDs = append(s.emptyIDs, id)
	}
}

// isMainBox reports whether n is marked as the place of the page's content.
func isMainBox(n *html.Node, id string) bool {
	return dom.Landmark(n) == dom.Main || slices.Contains([]string{"main", "main-content", "content"}, strings.ToLower(id))
}

// isFurniture reports whether n is a menu, banner, footer or control.
func isFurniture(n *html.Node, in region) bool {
	switch n.DataAtom {
	case atom.Button, atom.Select, atom.Label:
		return true
	case atom.Main, atom.Article:
		return false
	}
	if in.main { // where a header or a "menu" is the content's own
		return dom.Landmark(n)&dom.Furniture&^dom.Header != 0
	}
	return (dom.Landmark(n)|dom.NamedRegion(n))&dom.Furniture != 0
}

// holdsMain finds the menu that was left unclosed, and the wrapper named after its menu.
func holdsMain(root *html.Node) bool {
	for n := range root.Descendants() {
		if n.DataAtom == atom.Main || n.DataAtom == atom.H1 && root.DataAtom == atom.Div {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a short text stands in for content to come.
func isPlaceholder(text string) bool {
	if strings.Contains(text, "{{") && strings.Contains(text, "}}") {
		return true
	}
	text = strings.ToLower(text)
	if strings.Contains(text, "javascript") {
		return dom.ContainsAny(text, "enable", "require", "need", "turn on", "disabled", "activ", "aktiv", "etkin")
	}
	return len(text) <= 60 && (strings.HasPrefix(text, "loading") || dom.ContainsAny(text, " loading.", " loading…", "please wait",
		"yükleniyor", "bekleyin", "wird geladen", "werden geladen", "chargement", "cargando", "carregando", "caricamento", "загрузка", "加载中", "読み込み中"))
}
