package webpage

import (
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// APIViewers returns the elements in which Swagger UI, Redoc, Scalar, RapiDoc
// or Stoplight Elements has drawn an API's description.
func (p *Page) APIViewers() (viewers []*html.Node) {
	for n := p.Body; n != nil; {
		isViewer := n.Type == html.ElementNode && isAPIViewer(n)
		if isViewer {
			viewers = append(viewers, n)
		}
		n = dom.Next(n, p.Body, !isViewer)
	}
	return viewers
}

func isAPIViewer(n *html.Node) bool {
	for class, rest := dom.NextToken(dom.Attr(n, "class")); class != ""; class, rest = dom.NextToken(rest) {
		if class == "swagger-ui" || class == "redoc-wrap" || class == "scalar-app" || class == "scalar-api-reference" {
			return true
		}
	}
	return n.Data == "rapi-doc" || n.Data == "rapi-doc-mini" || n.Data == "redoc" || n.Data == "elements-api"
}
