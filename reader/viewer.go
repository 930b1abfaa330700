package reader

import (
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/okur-reader/okur/internal/browsernet"
	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/format/openapi"
)

// maxDescriptions bounds the files that are kept in case the page turns out to be a viewer of one.
const maxDescriptions = 3

// keepDescription holds on to an answer that may describe an API. Its bytes
// stay counted with all else that the page has loaded.
func (b *browsing) keepDescription(req *http.Request, a *answer) error {
	if req.Method != http.MethodGet || a.StatusCode != http.StatusOK || !browsernet.IsData(req, a.Response) {
		return nil
	}
	data, err := io.ReadAll(a.Body)
	if a.replay(data); err != nil || !openapi.Is(data) {
		return err
	}
	file := &payload{format.Type{Kind: format.Code, MediaType: "application/json"}, a.Header.Get("Content-Type"), data, true}
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.descriptions) < maxDescriptions {
		b.descriptions = append(b.descriptions, &response{answer: a, payload: file})
	}
	return nil
}

// readDescription returns the description that a rendered page is a viewer of,
// after the page's other text, or nil. A viewer opens one operation at most.
func (v *visit) readDescription(ctx context.Context, resp *response, html *markup, drawn *browsing) (*Page, error) {
	drawn.mu.Lock()
	files := slices.Clone(drawn.descriptions)
	drawn.mu.Unlock()
	if len(files) == 0 || v.opts.needsMarkup() {
		return nil, nil
	}
	viewers := html.APIViewers()
	for i := 0; i < len(files) && len(viewers) > 0; i++ {
		page, err := v.readFile(ctx, files[i])
		if err != nil {
			return nil, err
		}
		if page.Blocks[0].Level != 1 { // it only looked like a description
			continue
		}
		if html.Remove(viewers); !html.IsBare() {
			around, err := html.extract(ctx, resp.MediaType, v.opts)
			if err != nil {
				return nil, err
			}
			page.Blocks, page.LeftOut = append(around.Blocks, page.Blocks...), around.LeftOut
			v.sourceBytes += html.sourceBytes
		}
		page.Rendered, page.MediaType = true, resp.MediaType
		page.Notes = append(page.Notes, "The page is a viewer of the API description at "+withoutFragment(files[i].target)+", which was read in its place.")
		resp.describe(page, withNew(html.signals, page.Signals)).dropValidators()
		return page, nil
	}
	return nil, nil
}
