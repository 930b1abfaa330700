package reader

import (
	"context"
	"net/url"

	"golang.org/x/net/html"
	"golang.org/x/sync/semaphore"

	"github.com/okur-reader/okur/internal/format/article"
	"github.com/okur-reader/okur/internal/format/htmldoc"
	"github.com/okur-reader/okur/internal/format/metadata"
	"github.com/okur-reader/okur/internal/htmlpage"
)

// largePage is the size from which a page waits for room before it is parsed.
const largePage = 1 << 20

// largeTrees bounds the large pages that are parsed at once, by their bytes,
// since a tree takes many times the memory of its source.
var largeTrees = semaphore.NewWeighted(MaxHTMLBytes)

// parseHTML returns the page's tree, which lives until release is called.
func parseHTML(ctx context.Context, data []byte, contentType string, address *url.URL, opts Options) (page *htmlpage.Page, release func(), err error) {
	defer opts.timed(StageParse)()
	var weight int64
	if len(data) >= largePage {
		weight = min(int64(len(data)), MaxHTMLBytes)
		if err := largeTrees.Acquire(ctx, weight); err != nil {
			return nil, nil, err
		}
	}
	release = func() {
		if page != nil {
			page.Release()
			page = nil
		}
		if weight > 0 {
			largeTrees.Release(weight)
			weight = 0
		}
	}
	defer func(release func()) {
		if page == nil { // an error or a panic
			release()
		}
	}(release)
	page, err = htmlpage.Parse(data, contentType, address)
	return page, release, err
}

// extract turns the part of an HTML page that opts asks for into a Page.
func extract(parsed *htmlpage.Page, mediaType string, opts Options) (*Page, error) {
	defer opts.timed(StageExtract)()
	page := &Page{MediaType: mediaType}
	page.Metadata = metadata.Of(parsed)
	switch {
	case opts.Scope == ScopeHead:
		return page, nil
	case opts.Selector != nil:
		roots := opts.Selector.outermost(parsed.Root, nil)
		if len(roots) == 0 {
			return nil, refuse(NoContent, "the selector matches nothing visible on the page")
		}
		page.Blocks, page.Notes = htmldoc.Convert(roots, htmldoc.Options{Base: parsed.Base})
	case opts.Scope == ScopePage:
		page.Blocks, page.Notes = htmldoc.Convert([]*html.Node{parsed.Root}, htmldoc.Options{Base: parsed.Base})
	case opts.Scope == ScopeArticle:
		page.Blocks, page.Notes = article.Readable(parsed)
	default:
		page.Blocks, page.Notes = article.Main(parsed)
	}
	if len(page.Blocks) == 0 {
		return nil, refuse(NoContent, "no text was found")
	}
	return page, nil
}

// outermost appends the visible matches under n that lie in no other match.
func (s *Selector) outermost(n *html.Node, matches []*html.Node) []*html.Node {
	for child := range n.ChildNodes() {
		switch {
		case child.Type != html.ElementNode || htmlpage.Hidden(child):
		case s.matcher.Match(child):
			matches = append(matches, child)
		default:
			matches = s.outermost(child, matches)
		}
	}
	return matches
}
