package feed

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// maxAddresses is four times what the sitemap protocol allows.
const maxAddresses = 200_000

// Sitemap lists the addresses and dates of a sitemap or a sitemap index.
func Sitemap(text string, base *url.URL) (*document.Document, error) {
	s := xmlscan.New(text)
	s.Next()
	doc := &document.Document{Metadata: document.Metadata{Title: "Sitemap"}}
	if s.Name == "sitemapindex" {
		doc.Title = "Sitemap index"
	}
	doc.Blocks = make([]document.Block, 0, min(strings.Count(text, "loc>")/2, maxAddresses))
	invalid := 0
	for s.NextIn(1) {
		location, date := entryOf(s)
		if s.Err() != nil {
			break
		}
		address := resolve(base, location)
		if address == "" {
			invalid++
			continue
		}
		if len(doc.Blocks) == maxAddresses {
			return nil, fmt.Errorf("%w: the sitemap is over the limit of %d addresses", document.ErrTooLarge, maxAddresses)
		}
		spans := append(make([]document.Span, 0, 2), document.Span{Text: address, Link: address})
		if date != "" {
			spans = append(spans, document.Span{Text: " (" + date + ")"})
		}
		doc.Blocks = append(doc.Blocks, document.Block{Spans: spans, In: &document.Container{Kind: document.BulletItem}})
	}
	switch {
	case s.Err() != nil && len(doc.Blocks) == 0:
		return nil, fmt.Errorf("%w: the sitemap is corrupt or cut short", document.ErrUnsupported)
	case len(doc.Blocks) == 0:
		return nil, fmt.Errorf("%w: the sitemap lists no web address", document.ErrNoContent)
	case s.Err() != nil:
		doc.Notes = append(doc.Notes, "The sitemap is cut short; only its whole entries are given.")
	}
	if invalid > 0 {
		doc.Notes = append(doc.Notes, fmt.Sprintf("Entries without a web address are left out (%d).", invalid))
	}
	return doc, nil
}

// entryOf takes only the entry's own address: images and videos in it have theirs.
func entryOf(s *xmlscan.Scanner) (location, date string) {
	depth := s.Depth()
	for s.NextIn(depth) {
		switch {
		case s.Name == "loc" && s.Depth() == depth+1:
			location = s.Text()
		case s.Name == "lastmod", s.Name == "publication_date" && date == "":
			date = strings.TrimSpace(s.Text())
		}
	}
	return location, date
}
