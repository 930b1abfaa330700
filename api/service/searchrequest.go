package service

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/search"
)

const maxDomains = 500

// A SearchRequest asks for results and the text of the top ones. Its query is
// in Options.
type SearchRequest struct {
	Options
	MaxResults int
	ReadPages  *int
	RawContent bool
	// NoPassages, beside RawContent, is for a caller that keeps only the whole pages.
	NoPassages bool

	IncludeDomains, ExcludeDomains []string
	DomainsMode                    string
	TimeRange                      string
	StartDate, EndDate             string
	Days                           int
	Language, Country              string
	Topic                          string
	Depth                          string
	ExactMatch                     bool
	// WantsAnswer asks for a written answer, which Okur does not give.
	WantsAnswer bool
}

// searchSettings are a SearchRequest once it is checked.
type searchSettings struct {
	settings
	provider  search.Query
	listed    int
	readPages int
	notes     []string
}

func (r SearchRequest) settle(now time.Time) (searchSettings, error) {
	common, err := r.Options.settle(DefaultSearchTimeout)
	check := checker{err}
	check.that(common.query != "", "query is missing or blank; say what to search for")
	s := searchSettings{settings: common}
	s.whole, s.fills = r.RawContent, s.fills && !r.RawContent
	s.noPassages = r.RawContent && r.NoPassages
	s.listed, s.readPages = r.counts(&check)
	s.provider = search.Query{
		Text: s.query,
		// Site rules may take some away.
		Count:          min(s.listed+MaxPages/2, MaxResults),
		IncludeDomains: r.IncludeDomains,
		ExcludeDomains: r.ExcludeDomains,
		PreferDomains:  check.choice("include_domains_mode", r.DomainsMode, "restrict", "prefer") == "prefer",
		ExactMatch:     r.ExactMatch,
		Language:       r.Language,
		Country:        r.Country,
	}
	check.that(len(r.IncludeDomains)+len(r.ExcludeDomains) <= maxDomains, "include_domains and exclude_domains hold more than the limit of %d domains", maxDomains)
	r.setPeriod(&s.provider, &check, now)

	switch topic := strings.ToLower(strings.TrimSpace(r.Topic)); topic {
	case "", "general":
	case "news":
		s.provider.News = true
	default:
		s.notes = append(s.notes, fmt.Sprintf("The topic %.40q was searched as general; Okur knows only general and news.", topic))
	}
	if r.WantsAnswer {
		s.notes = append(s.notes, "include_answer was ignored: Okur returns passages and writes no answer.")
	}
	return s, check.err
}

// counts returns how many results are listed, and how many of those are read.
func (r SearchRequest) counts(check *checker) (listed, read int) {
	read = DefaultReadPages
	if r.RawContent || strings.EqualFold(r.Depth, "advanced") {
		read = MaxPages
	}
	listed = DefaultResults
	if r.ReadPages != nil {
		read = check.between("read_pages", *r.ReadPages, 0, MaxPages)
		listed = max(listed, read)
	}
	listed = check.between("max_results", cmp.Or(r.MaxResults, listed), 1, MaxResults)
	return listed, min(read, listed)
}

func (r SearchRequest) setPeriod(query *search.Query, check *checker, now time.Time) {
	query.TimeRange = strings.TrimSpace(r.TimeRange)
	date := func(field, text string) time.Time {
		t := parseTime(text)
		check.that(text == "" || !t.IsZero(), "%s must be a date such as 2026-05-01, not %.40q", field, text)
		return t
	}
	query.Start, query.End = date("start_date", r.StartDate), date("end_date", r.EndDate)
	check.between("days", r.Days, 0, 36500)
	if r.Days > 0 && query.TimeRange == "" && query.Start.IsZero() {
		query.Start = now.AddDate(0, 0, -r.Days)
	}
	err := query.CheckPeriod()
	check.that(err == nil, "%v", err)
}
