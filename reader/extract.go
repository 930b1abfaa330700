package reader

import (
	"context"
	"slices"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/fragment"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// extract turns the part of an HTML page that opts asks for into a Page.
func extract(ctx context.Context, parsed *webpage.Page, mediaType string, opts Options) (*Page, error) {
	defer opts.timed(StageExtract)()
	page := &Page{MediaType: mediaType}
	var headline *html.Node
	if page.Metadata, headline = metadata.Of(parsed); opts.Scope == ScopeHead {
		return page, nil
	}
	roots, err := selectParts(ctx, parsed, opts)
	if err != nil {
		return nil, err
	}
	var doc document.Document
	switch {
	case opts.Scope == ScopeLinks:
		doc.Blocks, doc.Notes = convert.Links(roots, parsed.Base)
	case opts.Selector != nil, opts.Scope == ScopePage:
		doc.Blocks, doc.Notes = convert.Blocks(roots, convert.Options{Base: parsed.Base})
	case opts.Scope == ScopeArticle:
		doc = content.Readable(parsed)
	default:
		if opts.Exclude != nil { // it may have taken the headline
			headline = metadata.Headline(parsed)
		}
		doc = content.Main(parsed, headline)
	}
	if !opts.needsMarkup() {
		doc.Blocks = fragment.AddDescription(doc.Blocks, parsed.MediaDescription())
	}
	if len(doc.Blocks) == 0 && opts.Scope == ScopeLinks {
		return nil, refuse(NoContent, "no links were found")
	} else if len(doc.Blocks) == 0 {
		return nil, refuse(NoContent, "no text was found")
	}
	doc.Metadata, doc.Notes = page.Metadata, append(doc.Notes, parsed.Notes...)
	if opts.ListLinks {
		var notes []string
		page.Links, notes = convert.Links(roots, parsed.Base)
		doc.Notes = withNew(doc.Notes, notes)
	}
	page.Document = doc
	return page, nil
}

// selectParts returns the parts of the page to read, and takes the excluded ones
// out of it. Both selectors are matched against the page as it came.
func selectParts(ctx context.Context, parsed *webpage.Page, opts Options) (roots []*html.Node, err error) {
	roots = []*html.Node{parsed.Root}
	if opts.Selector != nil {
		if roots, err = opts.Selector.matcher.Outermost(ctx, parsed.Root); err != nil {
			return nil, err
		}
	}
	if opts.Exclude != nil {
		excluded, err := opts.Exclude.matcher.Outermost(ctx, parsed.Root)
		if err != nil {
			return nil, err
		}
		parsed.Remove(excluded)
		roots = slices.DeleteFunc(roots, func(n *html.Node) bool { return !parsed.Has(n) })
	}
	if len(roots) == 0 {
		return nil, refuse(NoContent, "the selector matches nothing visible on the page")
	}
	return roots, nil
}
