package firecrawl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/reader"
)

// SearchV1 is SearchV2 for the web alone, with the results in one list.
func SearchV1(ctx context.Context, s *service.Service, fields wire.Fields) (*FirecrawlSearchResponseV1, error) {
	// The JavaScript SDK sends this pair when its caller has named neither.
	if fields["lang"] == "en" && fields["country"] == "us" {
		delete(fields, "lang")
		delete(fields, "country")
	}
	if fields["sources"] != nil {
		return nil, service.Invalid("sources is a field of /v2/search")
	}
	answer, err := SearchV2(ctx, s, fields)
	if err != nil {
		return nil, err
	}
	return &FirecrawlSearchResponseV1{Success: true, ID: answer.ID, Warning: answer.Warning, Data: answer.Data["web"]}, nil
}

// SearchV2 lists each source's results, and reads them if scrapeOptions names a format.
func SearchV2(ctx context.Context, s *service.Service, fields wire.Fields) (*FirecrawlSearchResponseV2, error) {
	asked, err := newSearch(fields)
	if err != nil {
		return nil, err
	}
	call := service.CallOf(ctx)
	response := &FirecrawlSearchResponseV2{Success: true, ID: call.ID, Data: map[string][]FirecrawlHit{}}
	for _, source := range asked.sources {
		request := asked.request
		if source == "news" {
			request.Topic = source
		}
		answer, err := s.Search(ctx, request)
		if err != nil {
			return nil, withFirecrawlNames(err)
		}
		response.Data[source] = asked.hits(answer, source, call)
		for _, note := range answer.Notes {
			if !slices.Contains(asked.notes, note) {
				asked.notes = append(asked.notes, note)
			}
		}
	}
	response.Warning = lines(asked.notes...)
	return response, nil
}

type search struct {
	*reading
	request service.SearchRequest
	sources []string
}

func newSearch(fields wire.Fields) (*search, error) {
	if err := refuseUnsupported(fields, unsupportedInSearch); err != nil {
		return nil, err
	}
	scrapeOptions, _ := fields["scrapeOptions"].(map[string]any)
	read, err := newReading(scrapeOptions)
	if err != nil {
		return nil, err
	}
	var asked FirecrawlSearchRequest
	if err := fields.Decode(&asked); err != nil {
		return nil, err
	}
	s := &search{reading: read, request: service.SearchRequest{
		Options:        read.options,
		MaxResults:     min(asked.Limit, service.MaxResults),
		RawContent:     len(read.formats) > 0,
		NoPassages:     true,
		IncludeDomains: asked.IncludeDomains,
		ExcludeDomains: asked.ExcludeDomains,
		Language:       asked.Lang,
		Country:        asked.Country,
	}}
	if err := s.setSources(asked.Sources); err != nil {
		return nil, err
	}
	// The pages are read at once, so one page's timeout is that of them all.
	whole, perPage := asked.Timeout/1000, read.options.Timeout
	s.request.Query, s.request.Timeout = asked.Query, min(cmp.Or(whole, perPage), cmp.Or(perPage, whole))/float64(len(s.sources))
	if !s.request.RawContent {
		s.request.ReadPages = new(0)
	}
	if asked.Limit > service.MaxResults {
		s.notes = append(s.notes, fmt.Sprintf("limit was lowered to %d, the most that Okur lists.", service.MaxResults))
	}
	s.setLocation(asked.Location)
	return s, s.setPeriod(asked.Tbs)
}

// statesLikeCountries are the US states that are written as some country is.
const statesLikeCountries = "AL AR AZ CA CO DE GA ID IL IN KY LA MA MD ME MN MO MS MT NC NE PA SC SD TN VA GEORGIA"

// setLocation takes the country from the end of a place, such as "Rize, Turkey".
func (s *search) setLocation(location string) {
	location = strings.Trim(location, ", ")
	comma := strings.LastIndex(location, ",")
	switch last := strings.TrimSpace(location[comma+1:]); {
	case location == "":
	case s.request.Country != "":
		s.notes = append(s.notes, "location was ignored, because country was given too.")
	case comma < 0:
		s.request.Country = last
	case slices.Contains(strings.Fields(statesLikeCountries), strings.ToUpper(last)):
		s.notes = append(s.notes, "location was ignored, because its end may be a US state and not a country; send country.")
	default:
		s.request.Country = last
		s.notes = append(s.notes, "Of location, only the country was used.")
	}
}

func (s *search) setSources(names []name) error {
	for _, source := range names {
		switch {
		case source == "alexandria" && len(names) > 1: // firecrawl-mcp adds it to a search that names no source
		case source != "web" && source != "news":
			return service.Invalid("the source %.40q is not supported: Okur searches web and news", source)
		case !slices.Contains(s.sources, string(source)):
			s.sources = append(s.sources, string(source))
		}
	}
	if len(s.sources) == 0 {
		s.sources = []string{"web"}
	}
	if len(s.sources) > 1 && s.request.RawContent {
		return service.Invalid("scrapeOptions takes one source, since one call reads at most %d pages; search web and news apart", service.MaxPages)
	}
	return nil
}

var pastTheCap = &reader.Refusal{
	Outcome: reader.NotRead,
	Reason:  "the call had used up its pages or its time; scrape this result by itself",
}

func (s *search) hits(answer *service.SearchAnswer, source string, call *service.Call) []FirecrawlHit {
	hits := make([]FirecrawlHit, len(answer.Hits))
	for i := range answer.Hits {
		found, hit := &answer.Hits[i], &hits[i]
		*hit = FirecrawlHit{URL: found.URL, Title: found.Title, Description: found.Snippet, Date: found.Published, Position: i + 1}
		if source == "news" {
			hit.Snippet = found.Snippet
		}
		if !answer.RawContent {
			continue
		}
		if found.Outcome() == reader.NotRead {
			found.Refusal = pastTheCap
		}
		document := s.document(&found.Result, call)
		// Of a result with a page, the Python SDK keeps only the document's fields.
		document.Metadata.Title, document.Metadata.Description = found.Title, cmp.Or(document.Metadata.Description, found.Snippet)
		hit.Markdown, hit.Links, hit.Images = document.Markdown, document.Links, document.Images
		hit.Warning, hit.Metadata = document.Warning, document.Metadata
	}
	return hits
}
