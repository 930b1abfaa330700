package service

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

const maxETagBytes = 1000

// An ExtractRequest asks for 1 to MaxPages pages.
type ExtractRequest struct {
	URLs []string
	Options
	// These three speak of one page, so they need exactly one URL.
	Cursor          string
	ETag            string
	IfModifiedSince string
}

// Extract reads the URLs at once and returns an entry for each, in order.
func (s *Service) Extract(ctx context.Context, request ExtractRequest) ([]Result, error) {
	settings, err := request.settle()
	if err != nil {
		return nil, err
	}
	settings.read.Reserve = settings.writingMemory
	ctx, j, end, err := s.admit(ctx, 0, len(request.URLs))
	if err != nil {
		return nil, err
	}
	defer end()
	ctx, cancel := j.context(ctx, settings.timeout)
	defer cancel()

	results := make([]Result, len(request.URLs))
	var reads sync.WaitGroup
	for i, rawURL := range request.URLs {
		reads.Go(func() { results[i] = j.prepare(ctx, settings, j.read(ctx, rawURL, settings.read)) })
	}
	reads.Wait()
	if Evicted(ctx) {
		return nil, errNoMemory
	}

	written := j.timed(StageWrite)
	settings.writeExtracted(ctx, results, strings.TrimSpace(request.Cursor), j.logger)
	written()
	j.logCall(ctx, "extract", settings.query, len(pagesOf(results)))
	return results, nil
}

func (r ExtractRequest) settle() (settings, error) {
	s, err := r.Options.settle(DefaultExtractTimeout)
	s.read.Query = s.query
	check := checker{err}
	check.that(len(r.URLs) > 0, "urls is missing or empty; give a URL or a list of up to %d", MaxPages)
	check.that(len(r.URLs) <= MaxPages, "urls holds %d URLs and the limit is %d; split the call", len(r.URLs), MaxPages)
	check.that(len(r.URLs) == 1 || r.Cursor+r.ETag+r.IfModifiedSince == "", "cursor, etag and if_modified_since speak of one page; send exactly one URL with them")
	if r.Cursor != "" {
		check.that(s.query == "", "cursor pages through the whole text and query picks passages; send only one of them")
		err := passage.CheckCursor(strings.TrimSpace(r.Cursor))
		check.that(err == nil, "%v", err)
	}
	if r.ETag != "" {
		s.read.ETag = quotedETag(r.ETag)
		check.that(len(r.ETag) <= maxETagBytes && !strings.ContainsFunc(s.read.ETag, func(r rune) bool { return r < ' ' || r == 0x7f }),
			"etag is not an ETag; send the etag field of an earlier answer")
	}
	if r.IfModifiedSince != "" {
		s.read.IfModifiedSince = parseTime(r.IfModifiedSince)
		check.that(!s.read.IfModifiedSince.IsZero(), "if_modified_since must be an ISO 8601 date such as 2026-05-01T09:00:00Z, or an HTTP date")
	}
	return s, check.err
}

// quotedETag restores the quotes that a shell eats.
func quotedETag(etag string) string {
	if etag = strings.TrimSpace(etag); strings.HasSuffix(etag, `"`) {
		return etag
	}
	if tag, weak := strings.CutPrefix(etag, "W/"); weak {
		return `W/"` + tag + `"`
	}
	return `"` + etag + `"`
}

// parseTime returns the zero time for text that is no date.
func parseTime(text string) time.Time {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	t, _ := http.ParseTime(text)
	return t
}

// pagesOf returns the results that hold a page.
func pagesOf(results []Result) []*Result {
	var pages []*Result
	for i := range results {
		if results[i].Outcome() == reader.OK {
			pages = append(pages, &results[i])
		}
	}
	return pages
}
