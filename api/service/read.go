package service

import (
	"context"
	"time"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

// lateness is how long past its deadline a read may take to report.
const lateness = 25 * time.Millisecond

// A Result is one URL's entry in an answer: a page with its text, or a refusal.
type Result struct {
	// URL is as it was asked.
	URL     string
	Page    *reader.Page
	Refusal *reader.Refusal
	// Part is the page's text, or with a query its joined passages.
	passage.Part
	Passages []passage.Passage
	Images   []string
	// Links are the page's links, if ListLinks asked for them.
	Links []Link
	// LeftOut sums up the text that was not taken for the main content.
	LeftOut []passage.Omitted

	// What the text is written from, and the notes that writing it adds.
	ranking *passage.Ranking
	draft   *passage.Draft
	notes   []string
}

// Outcome says how the read ended.
func (r *Result) Outcome() reader.Outcome {
	switch {
	case r.Refusal != nil:
		return r.Refusal.Outcome
	case r.Page != nil:
		return reader.OK
	}
	return reader.NotRead
}

// SiteStatus is the site's HTTP status, or 0 if it gave none.
func (r *Result) SiteStatus() int {
	switch {
	case r.Refusal != nil:
		return r.Refusal.SiteStatus
	case r.Page != nil:
		return r.Page.SiteStatus
	}
	return 0
}

// FinalURL is where redirects led, as far as that is known.
func (r *Result) FinalURL() string {
	switch {
	case r.Refusal != nil:
		return r.Refusal.FinalURL
	case r.Page != nil && r.Page.URL != nil:
		return r.Page.URL.String()
	}
	return ""
}

// read returns by ctx's deadline even if a parser, which cannot be
// interrupted, is still at work.
func (j *job) read(ctx context.Context, rawURL string, opts reader.Options) Result {
	if !j.tryPage() {
		return Result{URL: rawURL}
	}
	finished := make(chan Result, 1)
	go func() {
		page, err := j.Reader.Read(ctx, rawURL, j.readOptions(opts))
		finished <- resultOf(rawURL, page, err)
	}()
	var result Result
	select {
	case result = <-finished:
	case <-ctx.Done():
		select {
		case result = <-finished:
		case <-time.After(lateness):
			result = resultOf(rawURL, nil, ctx.Err())
		}
	}
	j.logRead(ctx, &result)
	j.call.pageDone(j.pages)
	return result
}

func resultOf(rawURL string, page *reader.Page, err error) Result {
	if err != nil {
		return Result{URL: rawURL, Refusal: RefusalOf(err)}
	}
	return Result{URL: rawURL, Page: page}
}
