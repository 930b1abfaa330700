package reader

import (
	"context"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/fragment"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// extract turns the part of an HTML page that opts asks for into a Page.
func extract(ctx context.Context, parsed *webpage.Page, mediaType string, opts Options) (*Page, error) {
	defer opts.timed(StageExtract)()
	page := &Page{MediaType: mediaType}
	switch {
	case opts.Scope == ScopeHead:
	case opts.Selector != nil:
		roots, err := opts.Selector.matcher.Outermost(ctx, parsed.Root)
		if err != nil {
			return nil, err
		}
		if len(roots) == 0 {
			return nil, refuse(NoContent, "the selector matches nothing visible on the page")
		}
		page.Blocks, page.Notes = convert.Blocks(roots, convert.Options{Base: parsed.Base})
	case opts.Scope == ScopePage:
		page.Blocks, page.Notes = convert.Blocks([]*html.Node{parsed.Root}, convert.Options{Base: parsed.Base})
	case opts.Scope == ScopeArticle:
		page.Document = content.Readable(parsed)
	default:
		page.Document = content.Main(parsed)
	}
	if opts.Selector == nil && opts.Scope != ScopeHead {
		page.Blocks = fragment.AddDescription(page.Blocks, parsed.MediaDescription())
	}
	if len(page.Blocks) == 0 && opts.Scope != ScopeHead {
		return nil, refuse(NoContent, "no text was found")
	}
	page.Notes = append(page.Notes, parsed.Notes...)
	page.Metadata = metadata.Of(parsed)
	return page, nil
}
