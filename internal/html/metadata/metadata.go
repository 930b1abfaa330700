// Package metadata finds what an HTML page says about itself: its title,
// author, date and the like. What the page declares for machines comes first,
// then what it shows near its headline. When in doubt, a field stays empty.
package metadata

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// The most bytes that a field holds. Longer text is cut; a longer address or
// identifier is left out.
const (
	MaxTitle       = 500
	MaxAuthor      = 500
	MaxDescription = 1000
	maxAddress     = 2048
	maxDOI         = 200
	MaxLanguage    = 35
)

// A source is a page and what has been learnt about it so far.
type source struct {
	*webpage.Page
	items       []webpage.Item // the page's own, works first
	metas       map[string]string
	language    string
	siteNames   []string     // as keys
	headline    *html.Node   // the heading that shows the title, or nil
	ancestors   []*html.Node // of the headline
	isProduct   bool
	near, whole *survey // nil until they are needed
}

// Of returns the page's metadata, each field one line of plain text, and its Headline.
func Of(page *webpage.Page) (document.Metadata, *html.Node) {
	s := newSource(page)
	s.language = s.findLanguage()
	title := s.title() // sets the headline, by which the author and the date are found
	s.ancestors, s.isProduct = s.headlineAncestors(), s.offersProduct(title)
	published := s.published()
	return document.Metadata{
		Title:        title,
		Author:       s.author(published != ""),
		Published:    published,
		Description:  s.description(),
		Language:     s.language,
		CanonicalURL: addressOf(page.Canonical),
		Image:        s.image(),
		PDFURL:       addressOf(page.Resolve(s.meta("citation_pdf_url", "bepress_citation_pdf_url", "eprints.document_url"))),
		DOI:          s.doi(),
	}, s.headline
}

// Headline returns the heading that shows the page's title, or nil.
func Headline(page *webpage.Page) *html.Node {
	s := newSource(page)
	headline, _ := s.findHeadline(s.declaredTitles())
	return headline
}

func newSource(page *webpage.Page) *source {
	s := &source{Page: page, items: page.OwnItems(), metas: metasOf(page)}
	s.siteNames = s.findSiteNames()
	return s
}

// metasOf maps each meta tag's name, in lower case, to its first content.
func metasOf(page *webpage.Page) map[string]string {
	metas := make(map[string]string, min(len(page.Metas), 64))
	for _, meta := range page.Metas {
		content := strings.TrimSpace(dom.Attr(meta, "content"))
		for _, attr := range meta.Attr {
			if content == "" || attr.Key != "name" && attr.Key != "property" && attr.Key != "http-equiv" {
				continue
			}
			if name := strings.ToLower(strings.TrimSpace(attr.Val)); metas[name] == "" {
				metas[name] = content
			}
		}
	}
	return metas
}

// meta returns the content of the first of the named meta tags that is there.
func (s *source) meta(names ...string) string {
	for _, name := range names {
		if content := s.metas[name]; content != "" {
			return content
		}
	}
	return ""
}

// field returns the first text that the page's own JSON-LD items give for key.
func (s *source) field(key string) string {
	for _, item := range s.items {
		if text := item.Get(key).Text(); text != "" {
			return text
		}
	}
	return ""
}

// property returns the first element with that itemprop in the page's own item.
func (s *source) property(name string) *html.Node {
	const maxTries = 50
	tries := 0
	for _, n := range s.Properties {
		if !dom.HasToken(dom.Attr(n, "itemprop"), name) {
			continue
		}
		if webpage.IsOwnScope(webpage.Scope(n)) && s.besideHeadline(n) {
			return n
		}
		if tries++; tries == maxTries {
			break
		}
	}
	return nil
}

func (s *source) description() string {
	text := s.meta("description", "og:description", "twitter:description", "dc.description", "citation_abstract")
	if text == "" {
		text = s.field("description")
	}
	return declaredLine(text, MaxDescription)
}

func (s *source) image() string {
	reference := cmp.Or(s.meta("og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src"), s.LinkHref("image_src"))
	if address := s.Resolve(reference); address != nil {
		return addressOf(address)
	}
	for _, item := range s.items[:min(len(s.items), 4)] {
		value := append(item.Get("image").List(), item.Get("primaryImageOfPage"))[0]
		image := s.Follow(value)
		if address := s.Resolve(cmp.Or(image.Get("url").Text(), image.Get("contentUrl").Text(), value.Text())); address != nil {
			return addressOf(address)
		}
	}
	return ""
}

func addressOf(address *url.URL) string {
	if address == nil {
		return ""
	}
	public := *address
	public.User = nil
	// A query is written as it came, so it may hold anything.
	text := strings.ReplaceAll(public.String(), " ", "%20")
	if len(text) > maxAddress || line(text, maxAddress) != text {
		return ""
	}
	return text
}

func (s *source) doi() string {
	for _, name := range []string{"citation_doi", "bepress_citation_doi", "prism.doi", "dc.identifier.doi", "dc.identifier"} {
		if s.metas[name] == "" {
			continue
		}
		for _, content := range s.MetaContents(name) {
			if doi := parseDOI(content); doi != "" {
				return doi
			}
		}
	}
	return ""
}

// parseDOI takes a DOI that is bare, or after "doi:" or a resolver's address.
func parseDOI(text string) string {
	prefix, rest, found := strings.Cut(strings.TrimSpace(text), "10.")
	if !found || prefix != "" && !strings.Contains(strings.ToLower(prefix), "doi") {
		return ""
	}
	if unescaped, err := url.PathUnescape(rest); err == nil && strings.Contains(prefix, "//") {
		rest = unescaped
	}
	registrant, suffix, _ := strings.Cut(rest, "/")
	doi := "10." + rest
	if len(registrant) < 4 || strings.Trim(registrant, "0123456789.") != "" || suffix == "" || strings.Contains(doi, " ") || line(doi, maxDOI) != doi {
		return ""
	}
	return doi
}
