// Package search turns a query into a list of URLs, through one provider.
// It reads no pages and keeps no results.
package search

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrInvalidQuery is wrapped by the errors that are the caller's to fix. Any
// other error is the provider's failure.
var ErrInvalidQuery = errors.New("invalid search")

// A Query is a search as the caller put it.
type Query struct {
	Text  string
	Count int // the most hits to return; 0 means 10

	// Domains include their subdomains, and a URL stands for its host.
	IncludeDomains []string
	ExcludeDomains []string
	PreferDomains  bool // IncludeDomains only moves its hits to the front

	News       bool
	ExactMatch bool

	TimeRange  string    // day, week, month or year, or its first letter
	Start, End time.Time // days, both included; either one overrides TimeRange

	Language string // a code or a name: "tr", "pt-BR", "Turkish", "Türkçe"
	Country  string // a code or a name: "jp", "JPN", "japan"
}

// A Hit is one result in plain text. Its URL is http or https, and untrusted.
type Hit struct {
	Title, URL, Snippet string
	Published           string // YYYY-MM-DD, if the provider gave a date
}

// Results holds hits in the provider's order.
type Results struct {
	Hits              []Hit
	Notes             []string // sentences for the caller, such as which filters were not applied
	TimeFilterIgnored bool     // some hits may lie outside the time asked for
}

func (r *Results) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// A provider adds its hits and notes to results.
type provider interface {
	search(ctx context.Context, req *request, results *Results) error
}

// An Engine searches with one provider and never falls back to another, which
// would disclose the query to someone new. It is safe for concurrent use.
type Engine struct {
	name     string
	provider provider
}

// Name returns the provider's name, as --search-provider takes it.
func (e *Engine) Name() string { return e.name }

// Search returns the provider's hits, without duplicates and filtered by domain.
// A failure is an error, never an empty list. Errors name the cause and the
// remedy, and hold neither a key nor the query.
func (e *Engine) Search(ctx context.Context, query Query) (Results, error) {
	var results Results
	req, err := newRequest(query, &results)
	if err != nil {
		return Results{}, fmt.Errorf("%w: %w", ErrInvalidQuery, err)
	}
	if err := e.provider.search(ctx, req, &results); err != nil {
		return Results{}, err
	}
	found := distinct(results.Hits)
	kept := req.domains.apply(found)
	if len(kept) == 0 && len(found) > 0 {
		results.note("The domain filters removed every result that the provider found.")
	}
	results.Hits = kept[:min(len(kept), req.count)]
	return results, nil
}
