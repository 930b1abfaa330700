package wire

import (
	"encoding/json"
	"io"
	"math"
	"time"

	"github.com/okur-reader/okur/api/service"
)

// Encode writes value in one Write, as one line of JSON with "<" and "&" as they are.
func Encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// NewExtractResponse returns the answer of /extract.
func NewExtractResponse(call *service.Call, results []service.Result) ExtractResponse {
	response := ExtractResponse{Results: []Page{}, FailedResults: []Failure{}, RequestID: call.ID, ResponseTime: elapsed(call)}
	for i := range results {
		if r := &results[i]; r.Page != nil {
			response.Results = append(response.Results, NewPage(r))
		} else {
			response.FailedResults = append(response.FailedResults, NewFailure(r))
		}
	}
	return response
}

// NewSearchResponse returns the answer of /search.
func NewSearchResponse(call *service.Call, answer *service.SearchAnswer) SearchResponse {
	results := make([]SearchResult, len(answer.Hits))
	for i := range answer.Hits {
		results[i] = newSearchResult(&answer.Hits[i], answer.RawContent)
	}
	return SearchResponse{
		Query:        answer.Query,
		Provider:     answer.Provider,
		Results:      results,
		Images:       []string{},
		Notes:        neverNull(answer.Notes),
		RequestID:    call.ID,
		ResponseTime: elapsed(call),
	}
}

// NewPage returns the object of a page that was read.
func NewPage(r *service.Result) Page {
	page := Page{
		URL:           r.URL,
		FinalURL:      r.FinalURL(),
		Outcome:       Outcome(r.Outcome()),
		SiteStatus:    r.SiteStatus(),
		ContentType:   r.Page.MediaType,
		Title:         r.Page.Title,
		Author:        r.Page.Author,
		PublishedDate: r.Page.Published,
		Description:   r.Page.Description,
		Language:      r.Page.Language,
		CanonicalURL:  r.Page.CanonicalURL,
		Image:         r.Page.Image,
		PDFURL:        unlessZero(r.Page.PDFURL),
		DOI:           unlessZero(r.Page.DOI),
		RawContent:    r.Text,
		Tokens:        r.Tokens,
		Truncated:     r.Truncated,
		NextCursor:    r.NextCursor,
		TopCursor:     unlessZero(r.TopCursor),
		Outline:       make([]OutlineEntry, len(r.Outline)),
		Passages:      make([]Passage, len(r.Passages)),
		Images:        neverNull(r.Images),
		Rendered:      r.Page.Rendered,
		Etag:          r.Page.ETag,
		Signals:       neverNull(r.Page.Signals),
		LeftOut:       make([]Omission, len(r.LeftOut)),
		NextPage:      r.Page.NextPage,
		Notes:         r.Notes(),
	}
	if !r.Page.LastModified.IsZero() {
		page.LastModified = r.Page.LastModified.Format(time.RFC3339)
	}
	for i, entry := range r.Outline {
		page.Outline[i] = OutlineEntry{Heading: entry.Heading, Level: entry.Level, Cursor: entry.Cursor}
	}
	for i, part := range r.LeftOut {
		page.LeftOut[i] = Omission{Label: part.Label, Tokens: part.Tokens}
	}
	for i, p := range r.Passages {
		page.Passages[i] = Passage{Text: p.Text, HeadingPath: neverNull(p.HeadingPath), URL: p.URL, Score: thousandths(p.Score), LeftOut: unlessZero(p.LeftOut)}
	}
	return page
}

// NewFailure returns the object of a page that was not read.
func NewFailure(r *service.Result) Failure {
	return Failure{
		URL:        r.URL,
		FinalURL:   unlessZero(r.FinalURL()),
		Outcome:    Outcome(r.Outcome()),
		SiteStatus: unlessZero(r.SiteStatus()),
		RetryAfter: unlessZero(service.Seconds(r.Refusal.RetryAfter)),
		Error:      service.Explain(r.Refusal),
	}
}

func newSearchResult(hit *service.Hit, rawContent bool) SearchResult {
	var result SearchResult
	switch {
	case hit.Page != nil:
		p := NewPage(&hit.Result)
		result = SearchResult{
			FinalURL: &p.FinalURL, SiteStatus: &p.SiteStatus, ContentType: &p.ContentType, Rendered: &p.Rendered,
			Author: &p.Author, Description: &p.Description, Language: &p.Language, CanonicalURL: &p.CanonicalURL,
			Image: &p.Image, Images: &p.Images, PDFURL: p.PDFURL, DOI: p.DOI, PublishedDate: &hit.Published,
			Tokens: &p.Tokens, Truncated: &p.Truncated, NextCursor: &p.NextCursor, TopCursor: p.TopCursor,
			Outline: &p.Outline, Passages: &p.Passages,
			Etag: &p.Etag, LastModified: &p.LastModified, Signals: &p.Signals, LeftOut: &p.LeftOut, NextPage: &p.NextPage, Notes: &p.Notes,
		}
		if rawContent {
			result.RawContent = &p.RawContent
		}
	case hit.Refusal != nil:
		f := NewFailure(&hit.Result)
		result = SearchResult{FinalURL: f.FinalURL, SiteStatus: f.SiteStatus, RetryAfter: f.RetryAfter, Error: &f.Error}
	}
	result.URL, result.Title, result.Snippet, result.Content = hit.URL, hit.Title, hit.Snippet, hit.Content
	result.Outcome, result.Score = Outcome(hit.Outcome()), thousandths(hit.Score)
	if hit.Published != "" {
		result.PublishedDate = &hit.Published
	}
	return result
}

func elapsed(call *service.Call) float64 { return thousandths(time.Since(call.Start).Seconds()) }

func thousandths(x float64) float64 { return math.Round(x*1000) / 1000 }

func neverNull(list []string) []string {
	if list == nil {
		return []string{}
	}
	return list
}

func unlessZero[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}
