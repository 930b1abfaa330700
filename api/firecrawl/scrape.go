// Package firecrawl turns the requests of Firecrawl's SDKs into the service's,
// and the service's answers into Firecrawl's shapes and statuses.
package firecrawl

//go:generate go tool -modfile=../../.ci/tools.mod oapi-codegen -config codegen.yaml ../../openapi.yaml

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

// Scrape reads one page. As in Firecrawl, a site's error status comes in a
// document. Any other page that was not read is a *NotRead error, since a
// document with status 200, or with none, would pass for the page.
func Scrape(ctx context.Context, s *service.Service, fields wire.Fields) (*FirecrawlScrapeResponse, error) {
	read, err := newReading(fields, "markdown")
	if err != nil {
		return nil, err
	}
	address, _ := fields["url"].(string)
	if strings.TrimSpace(address) == "" {
		return nil, service.Invalid("url is missing or not a string; give the address of one page")
	}
	results, err := s.Extract(ctx, service.ExtractRequest{URLs: []string{address}, Options: read.options})
	if err != nil {
		return nil, withFirecrawlNames(err)
	}
	result := &results[0]
	if result.Page == nil && result.SiteStatus() < http.StatusBadRequest {
		return nil, &NotRead{result.Refusal}
	}
	document := read.document(result, service.CallOf(ctx))
	document.Warning = lines(append(read.notes, document.Warning)...)
	return &FirecrawlScrapeResponse{Success: true, Data: document}, nil
}

// document says what is missing in warning and in the Markdown too, which is
// all that many callers keep.
func (r *reading) document(result *service.Result, call *service.Call) FirecrawlDocument {
	const wholePage = "onlyMainContent: false"
	document := FirecrawlDocument{Metadata: newMetadata(result, call)}
	if result.Page == nil {
		document.Markdown, document.Warning = service.StatusLine(result.Refusal, false), service.Explain(result.Refusal)
	} else if document.Markdown, document.Warning = result.Text, result.ClosingLines(true, wholePage); document.Warning != "" {
		document.Markdown = strings.TrimRight(result.Text, "\n") + "\n\n" + result.ClosingLines(false, wholePage)
	}
	if !r.formats["markdown"] {
		document.Markdown = ""
	}
	if r.formats["links"] {
		addresses := make([]string, len(result.Links))
		for i, link := range result.Links {
			addresses[i] = link.URL
		}
		document.Links = &addresses
	}
	if r.formats["images"] {
		document.Images = new(append([]string{}, result.Images...))
	}
	return document
}

func newMetadata(result *service.Result, call *service.Call) *FirecrawlMetadata {
	metadata := &FirecrawlMetadata{
		SourceURL:  result.URL,
		URL:        cmp.Or(result.FinalURL(), result.URL),
		StatusCode: result.SiteStatus(),
		Outcome:    string(result.Outcome()),
		ScrapeID:   call.ID,
	}
	page := result.Page
	if page == nil {
		metadata.Error, metadata.RetryAfter = service.Explain(result.Refusal), service.Seconds(result.Refusal.RetryAfter)
		return metadata
	}
	metadata.Title, metadata.Description, metadata.Language = page.Title, page.Description, page.Language
	metadata.Author, metadata.PublishedTime, metadata.OgImage = page.Author, page.Published, page.Image
	metadata.ContentType, metadata.NextPage, metadata.Signals = page.MediaType, page.NextPage, page.Signals
	for _, part := range result.LeftOut {
		metadata.LeftOut = append(metadata.LeftOut, Omission{Label: part.Label, Tokens: part.Tokens})
	}
	return metadata
}

func lines(texts ...string) string { return strings.TrimSpace(strings.Join(texts, "\n")) }
