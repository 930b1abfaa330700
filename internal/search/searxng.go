package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

type searxng struct {
	*endpoint
	address string
	fixed   url.Values // what the operator put in the URL, such as engines=
}

func newSearxng(config Config) (provider, error) {
	u, err := parseSearxngURL(config.SearxngURL)
	if err != nil {
		return nil, err
	}
	s := &searxng{endpoint: newEndpoint("SearXNG", config), fixed: u.Query()}
	s.remedy = "check that --searxng-url is the address at which SearXNG runs"
	u.RawQuery, u.ForceQuery, u.Fragment = "", false, ""
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/search") + "/search"
	s.address = u.String()
	return s, nil
}

// parseSearxngURL takes a URL without a scheme as http on a local network, else as https.
func parseSearxngURL(typed string) (*url.URL, error) {
	bare := !strings.Contains(typed, "://")
	if bare {
		typed = "https://" + typed
	}
	u, err := url.Parse(typed)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("--searxng-url must be an http or https URL, such as http://localhost:8888")
	}
	if bare && isLocal(u.Hostname()) {
		u.Scheme = "http"
	}
	return u, nil
}

func (s *searxng) search(ctx context.Context, req *request, results *Results) error {
	query := maps.Clone(s.fixed)
	query.Set("q", req.domains.withIncluded(s.disarmed(ctx, req.text, results), queryLimit{characters: 500, words: 32}))
	query.Set("format", "json")
	if req.news {
		query.Del("engines")
		query.Set("categories", "news")
	} else if !query.Has("categories") && !query.Has("engines") {
		query.Set("categories", "general")
	}
	if language := searxngLanguage(req.locale, results); language != "" {
		query.Set("language", language)
	}
	timeRange, exact := searxngRange(req.period)
	if timeRange != "" {
		query.Set("time_range", timeRange)
	}
	r, err := s.get(ctx, s.address, query)
	if err != nil {
		return err
	}
	failed, err := s.read(r, results)
	if err != nil {
		return err
	}
	if len(failed) > 0 {
		// On most instances some engine is always suspended, and the others' word stands.
		if len(results.Hits) == 0 && s.settings(ctx).allFailed(query, failed) {
			return fmt.Errorf("SearXNG could not search, as all its engines failed: %s; try again later, or enable more engines", failedEngines(failed))
		}
		results.note("Some of SearXNG's engines failed, so results may be missing: %s.", failedEngines(failed))
	}
	if timeRange != "" && len(results.Hits) == 0 {
		results.note("SearXNG leaves out engines that have no time filter, so there may be results without one.")
	}
	if !exact {
		filterByDate(req.period, results)
	}
	return nil
}

// searxngLanguage gives the country as part of the language, as SearXNG wants it.
func searxngLanguage(l locale, results *Results) string {
	region := cmp.Or(l.country, l.dialect)
	if region == "" && l.traditional {
		region = "TW"
	}
	if l.language == "" && region != "" {
		results.note("SearXNG takes a country only together with a language, so country was ignored.")
	}
	if l.language == "" || region == "" {
		return l.language
	}
	return l.language + "-" + region
}

// searxngRange returns the shortest named range that covers p, and whether it is p.
func searxngRange(p period) (name string, exact bool) {
	if !p.hasDates() {
		return p.named, true
	}
	now := time.Now().In(p.start.Location())
	for _, r := range namedRanges {
		if first := day(now.AddDate(0, 0, -r.days)); day(p.start) >= first {
			return r.name, day(p.start) == first && (p.end.IsZero() || day(p.end) >= day(now))
		}
	}
	return "", false
}

func filterByDate(p period, results *Results) {
	results.Hits = slices.DeleteFunc(results.Hits, p.excludes)
	results.TimeFilterIgnored = slices.ContainsFunc(results.Hits, func(hit Hit) bool { return hit.Published == "" })
	results.note("SearXNG cannot search between dates. Results dated outside them were left out; those without a date may lie outside them.")
}

// read adds the hits, and returns the engines that failed, each with its reason.
func (s *searxng) read(r *reply, results *Results) (failed [][]text, err error) {
	switch r.status {
	case http.StatusForbidden:
		return nil, errors.New("SearXNG answered 403, as it does while JSON is off; add json to search.formats in its settings.yml")
	case http.StatusTooManyRequests:
		return nil, errors.New("SearXNG answered 429, as its limiter allows few API calls; set server.limiter to false, or put Okur's address in its pass_ip list")
	case http.StatusUnauthorized:
		return nil, errors.New("SearXNG asks for a login; put it in --searxng-url, as in https://user:password@host")
	case http.StatusBadRequest:
		return nil, errors.New("SearXNG rejected a parameter (400); try without language, country or time_range")
	}
	var answer struct {
		// Pubdate is the name in searx, SearXNG's ancestor.
		Results      []struct{ URL, Title, Content, PublishedDate, Pubdate text }
		Infoboxes    []infobox
		Unresponsive [][]text `json:"unresponsive_engines"`
	}
	if err := s.decode(r, &answer); err != nil {
		return nil, err
	}
	if answer.Results == nil {
		return nil, s.unexpected()
	}
	// An infobox is the page on the query's very subject, and all that the Wikipedia engine gives.
	for _, box := range answer.Infoboxes {
		if address := box.address(); address != "" {
			results.Hits = append(results.Hits, Hit{Title: string(box.Infobox), URL: address, Snippet: box.Content.withoutMarkup()})
		}
	}
	for _, hit := range answer.Results {
		published := cmp.Or(hit.PublishedDate.date(), hit.Pubdate.date())
		results.Hits = append(results.Hits, Hit{string(hit.Title), string(hit.URL), string(hit.Content), published})
	}
	return answer.Unresponsive, nil
}

type infobox struct {
	Infobox, ID, Content text
	URLs                 []struct{ URL text }
}

// address returns the page that the box is from, or else the first that it links to.
func (b infobox) address() string {
	for _, link := range append([]struct{ URL text }{{b.ID}}, b.URLs...) {
		if _, isPage := pageOf(string(link.URL)); isPage {
			return string(link.URL)
		}
	}
	return ""
}

// failedEngines lists the first few pairs of an engine and its reason.
func failedEngines(pairs [][]text) string {
	const most = 5
	var names []string
	for _, pair := range pairs[:min(len(pairs), most)] {
		var failure [2]text
		copy(failure[:], pair)
		reason := text(strings.ReplaceAll(string(failure[1]), ":", "")) // as in "Suspended: CAPTCHA"
		names = append(names, failure[0].label()+" ("+reason.label()+")")
	}
	if len(pairs) > most {
		names = append(names, fmt.Sprintf("and %d more", len(pairs)-most))
	}
	return strings.Join(names, ", ")
}
