package webpage

import (
	"net/url"
	"path"
	"strings"

	"github.com/okur-reader/okur/internal/html/dom"
)

// MarkdownAlternate returns the address at which the page says that it is to be had as Markdown, or nil.
func (p *Page) MarkdownAlternate() *url.URL {
	for _, link := range p.Links {
		kind := strings.ToLower(dom.Attr(link, "type"))
		if !dom.HasToken(dom.Attr(link, "rel"), "alternate") || !dom.ContainsAny(kind, "text/markdown", "text/x-markdown") {
			continue
		}
		// llms.txt and llms-full.txt are about the whole site.
		if address := p.Resolve(dom.Attr(link, "href")); address != nil && !strings.HasPrefix(path.Base(address.Path), "llms") {
			return address
		}
	}
	return nil
}
