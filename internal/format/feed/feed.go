// Package feed reads RSS, Atom and JSON feeds, and sitemaps.
package feed

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format/weblink"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/passage"
)

// Parse returns a feed's items, or those that match query. Links resolve
// against base, which may be nil.
func Parse(ctx context.Context, text string, base *url.URL, query string) (*document.Document, error) {
	f, err := load(ctx, text)
	if err != nil {
		return nil, err
	}
	if site, err := url.Parse(resolve(base, f.Link)); base == nil && err == nil && site.IsAbs() {
		base = site
	}
	doc := &document.Document{Metadata: f.metadata(base), Notes: f.notes}
	query = strings.TrimSpace(query)
	items := make([]item, len(f.Items))
	for i, entry := range f.Items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		items[i] = itemOf(entry, f.markupOf(i), base, query != "")
	}
	if doc.Title != "" {
		doc.Blocks = append(doc.Blocks, document.Block{Kind: document.Heading, Level: 1, Spans: document.Plain(doc.Title)})
	}
	chosen, err := pick(ctx, items, query)
	if err != nil {
		return nil, err
	}
	switch {
	case len(items) == 0:
		doc.Blocks = append(doc.Blocks, document.Block{Spans: document.Plain("The feed has no items.")})
	case len(chosen) == 0:
		sentence := fmt.Sprintf("No item of the feed matches the query; it has %d in all.", len(items))
		doc.Blocks, doc.Notes = append(doc.Blocks, document.Block{Spans: document.Plain(sentence)}), append(doc.Notes, sentence)
	case len(chosen) < len(items):
		doc.Notes = append(doc.Notes, fmt.Sprintf("The query matches %d of the feed's %d items; the others are left out.", len(chosen), len(items)))
	}
	doc.Blocks = slices.Grow(doc.Blocks, 2*len(chosen))
	for _, it := range chosen {
		doc.Blocks = it.appendBlocks(doc.Blocks)
	}
	if slices.ContainsFunc(chosen, func(it item) bool { return it.shortened }) {
		doc.Notes = append(doc.Notes, fmt.Sprintf("Summaries are cut to %d characters; an item's link has its whole text.", maxSummary))
	}
	return doc, nil
}

func (f *loaded) metadata(base *url.URL) document.Metadata {
	description, _ := readHTML(f.Description, nil)
	meta := document.Metadata{Title: words.OneLine(f.Title), Language: strings.TrimSpace(f.Language)}
	if f.titleIsHTML {
		meta.Title, _ = readHTML(f.Title, nil)
	}
	meta.Description, _ = shorten(description)
	if date := cmp.Or(f.PublishedParsed, f.UpdatedParsed); date != nil {
		meta.Published = date.Format(time.DateOnly)
	}
	if len(f.Authors) > 0 && f.Authors[0] != nil {
		meta.Author = words.OneLine(f.Authors[0].Name)
	}
	if f.Image != nil {
		meta.Image = resolve(base, f.Image.URL)
	}
	return meta
}

// pick keeps, in the feed's order, the items that match about as well as the best.
func pick(ctx context.Context, items []item, query string) ([]item, error) {
	const timePerByte = 30 * time.Nanosecond
	if query == "" || len(items) == 0 {
		return items, nil
	}
	texts, size := make([]string, len(items)), 0
	for i, it := range items {
		texts[i], size = it.words, size+len(it.words)
	}
	if err := capacity.InTime(ctx, time.Duration(size)*timePerByte); err != nil {
		return nil, err
	}
	scores := passage.Relevance(query, texts)
	enough := slices.Max(scores) * 0.55
	var chosen []item
	for i, score := range scores {
		if score > 0 && score >= enough {
			chosen = append(chosen, items[i])
		}
	}
	return chosen, nil
}

// resolve returns an absolute http(s) address, or "".
func resolve(base *url.URL, reference string) string {
	const maxAddressBytes = 4096 // an item's link is the base of every link in it
	if address := weblink.Resolve(base, reference, maxAddressBytes); address != nil {
		return address.String()
	}
	return ""
}
