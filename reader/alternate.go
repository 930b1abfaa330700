package reader

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/metadata"
)

// readMarkdown returns the Markdown that the site offers for a page, or nil if
// it offers none that can be read. Only a refusal that is final is an error.
func (v *visit) readMarkdown(ctx context.Context, resp *response, html *markup) (*Page, error) {
	address := html.MarkdownAlternate()
	if (address == nil || !sameSiteAs(resp.target)(address)) && variesByAccept(resp.Header) {
		address = resp.target
	}
	if address == nil || v.opts.needsMarkup() || v.opts.ListLinks {
		return nil, nil
	}
	offered, err := v.fetchPart(ctx, address, "text/markdown", sameSiteAs(resp.target))
	if err != nil && isFinal(err) {
		return nil, err
	}
	if offered == nil || err != nil || offered.Kind != format.Markdown && (offered.Kind != format.Text || address == resp.target) {
		return nil, nil //nolint:nilerr // the browser may still read the page
	}
	offered.Kind = format.Markdown // static hosts call it plain text
	page, err := v.readFile(ctx, offered)
	if err != nil {
		return nil, nil //nolint:nilerr // as above
	}
	title := page.Title
	page.Metadata, _ = metadata.Of(html.Page)
	page.Title = cmp.Or(title, page.Title) // a shell has the app's name
	page.Notes = append(page.Notes, "Scripts draw this page, so it was read from the Markdown that the site offers at "+withoutFragment(offered.target)+".")
	for i := range page.Blocks {
		page.Blocks[i].Line = 0 // the page has no lines to cite
	}
	resp.describe(page, withNew(html.signals, page.Signals)).dropValidators()
	return page, nil
}

// needsMarkup reports whether the caller asks for something that only HTML has.
func (o Options) needsMarkup() bool {
	return o.Selector != nil || o.Exclude != nil || o.Scope == ScopeLinks
}

func variesByAccept(header http.Header) bool {
	for name := range strings.SplitSeq(strings.Join(header.Values("Vary"), ","), ",") {
		if strings.EqualFold(strings.TrimSpace(name), "Accept") {
			return true
		}
	}
	return false
}
