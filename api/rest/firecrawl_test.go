package rest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/api/firecrawl"
	"github.com/okur-reader/okur/internal/testsite"
)

func (o *okur) send(path string, request fields) reply {
	o.t.Helper()
	body, _ := json.Marshal(request)
	return o.call(http.MethodPost, path, string(body), nil)
}

func (o *okur) scrape(request fields) firecrawl.FirecrawlDocument {
	o.t.Helper()
	return post[firecrawl.FirecrawlScrapeResponse](o, "/v2/scrape", request).Data
}

func wantFirecrawlProblem(t *testing.T, r reply, status int, cause string) firecrawl.FirecrawlProblem {
	t.Helper()
	problem := decode[firecrawl.FirecrawlProblem](t, r, status)
	if problem.Success || !strings.Contains(problem.Error, cause) {
		t.Errorf("answer = %s, want %q in its error", r.body, cause)
	}
	return problem
}

func TestScrapeReadsAPageAndIgnoresWhatOnlyTunes(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}, "/old": {Status: 301, Header: header{"Location": "/"}}})
	o := start(t)
	for _, path := range []string{"/v1/scrape", "//v2/scrape"} {
		got := post[firecrawl.FirecrawlScrapeResponse](o, path, fields{
			"url": site.URL + "/old", "waitFor": 30000, "maxAge": 14400000, "mobile": true, "blockAds": true, "skipTlsVerification": true,
			"proxy": "auto", "headers": fields{}, "actions": []any{}, "lockdown": false, "parsers": []string{"pdf"}, "origin": "js-sdk",
		})
		want := "# Tea\n\n" + sentence + " Let the [kettle](" + site.URL + "/kettle) cool first.\n\n![A cup](" + site.URL + "/cup.png)"
		if !got.Success || got.Data.Markdown != want || got.Data.Warning != "" || got.Data.Links != nil {
			t.Errorf("%s = %+v", path, got)
		}
		if m := got.Data.Metadata; m.Title != "Tea" || m.StatusCode != 200 || m.SourceURL != site.URL+"/old" || m.URL != site.URL+"/" || m.Outcome != "ok" {
			t.Errorf("metadata = %+v", m)
		}
	}
}

func TestScrapeSaysWhatWasLeftOutAndHowToGetIt(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: storyWithComments()}, "/notes.txt": {Header: header{"Content-Type": "text/plain"}, Body: sentence}})
	o := start(t)
	got := o.scrape(fields{"url": site.URL})
	line := fmt.Sprintf(`[Okur: left out of the main content: "Comments" (%d tokens). Read with onlyMainContent: false to get it.]`, got.Metadata.LeftOut[0].Tokens)
	if got.Warning != line || !strings.HasSuffix(got.Markdown, "\n\n"+line) {
		t.Errorf("warning = %q, markdown = %q", got.Warning, got.Markdown)
	}
	if whole := o.scrape(fields{"url": site.URL, "onlyMainContent": false}); !strings.Contains(whole.Markdown, "recalled") || whole.Warning != "" {
		t.Errorf("the whole page = %+v", whole)
	}
	picked := o.scrape(fields{"url": site.URL, "includeTags": []string{"h1", " ", ".comment"}, "excludeTags": []string{".comment-author", "a"}})
	if want := "# Tea\n\nThanks for this.\n\nThe blue kettle was recalled in March.\n\nI will try it tomorrow."; picked.Markdown != want {
		t.Errorf("the picked parts = %q", picked.Markdown)
	}
	noted := o.scrape(fields{
		"url": site.URL + "/notes.txt", "includeTags": []string{"p"}, "location": fields{"country": "DE"},
		"parsers": []any{fields{"type": "pdf", "maxPages": 2, "pages": false}},
	})
	if !strings.Contains(noted.Markdown, "HTML only") || !strings.Contains(noted.Warning, "HTML only") || !strings.Contains(noted.Warning, "location was ignored") ||
		!strings.Contains(noted.Warning, "maxPages was ignored") {
		t.Errorf("a file with notes = %+v", noted)
	}
}

func TestScrapeListsTheWholePagesLinksFromOneFetch(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/":       {Body: storyWithComments()},
		"/bare":   {Body: "<p>" + sentence},
		"/framed": {Body: `<frameset><frame src="/story"></frameset>`},
		"/story":  {Body: story},
	})
	o := start(t)
	both := o.scrape(fields{"url": site.URL, "formats": []any{"markdown", fields{"type": "links"}}})
	if !slices.Contains(*both.Links, site.URL+"/shop") || strings.Contains(both.Markdown, "Shop") || site.Hits("/") != 1 {
		t.Errorf("links = %v beside %q, after %d fetches", *both.Links, both.Markdown, site.Hits("/"))
	}
	if got := o.scrape(fields{"url": site.URL, "formats": []string{"links"}}); !slices.Equal(*got.Links, *both.Links) || got.Markdown+got.Warning != "" {
		t.Errorf("links alone = %+v", got)
	}
	if got := o.send("/v2/scrape", fields{"url": site.URL + "/bare", "formats": []string{"links", "images"}}); !strings.Contains(got.body, `"images":[],"links":[]`) {
		t.Errorf("a page without links = %s", got.body)
	}
	if got := o.scrape(fields{"url": site.URL + "/framed", "formats": []string{"links"}}); !slices.Contains(*got.Links, site.URL+"/kettle") {
		t.Errorf("the links of a frame = %v", *got.Links)
	}
}

func TestScrapeRefusesWhatOkurWillNotDoBeforeAskingTheSite(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}})
	o := start(t)
	for cause, request := range map[string]fields{
		"proxy is not supported":       {"proxy": "stealth"},
		"headers is not supported":     {"headers": fields{"Cookie": "a=b"}},
		"actions is not supported":     {"actions": []any{fields{"type": "click", "selector": "a"}}},
		"jsonOptions is not supported": {"jsonOptions": fields{"prompt": "price"}},
		"lockdown is not supported":    {"lockdown": true},
		"redactPII is not supported":   {"redactPII": true},
		`"screenshot" is not`:          {"formats": []string{"markdown", "screenshot"}},
		`"json" is not`:                {"formats": []any{fields{"type": "json", "prompt": "price"}}},
		"pageMarkers in parsers":       {"parsers": []any{"pdf", fields{"type": "pdf", "pageMarkers": true}}},
		"pages in parsers":             {"parsers": []any{fields{"type": "pdf", "pages": true}}},
		"includeTags is not a valid":   {"includeTags": []string{"p["}},
		"excludeTags is not a valid":   {"excludeTags": []string{"p["}},
		"formats must be a list":       {"formats": "markdown"},
		"an entry of includeTags":      {"includeTags": []int{1}},
		"milliseconds":                 {"timeout": -1},
	} {
		wantFirecrawlProblem(t, o.send("/v2/search", fields{"query": "tea", "scrapeOptions": request}), http.StatusBadRequest, cause)
		request["url"] = site.URL
		wantFirecrawlProblem(t, o.send("/v2/scrape", request), http.StatusBadRequest, cause)
	}
	wantFirecrawlProblem(t, o.send("/v1/scrape", fields{}), http.StatusBadRequest, "url is missing")
	if len(site.Visits()) != 0 || o.provider.asked.Text != "" {
		t.Errorf("the site saw %v, and the provider %q", site.Visits(), o.provider.asked.Text)
	}
}

func TestScrapeGivesASitesStatusAsFirecrawlDoes(t *testing.T) {
	o := start(t)
	for _, status := range []int{403, 404, 429, 502, 503} {
		site := testsite.New(t, testsite.Pages{"/": {Status: status, Body: "<p>The site's own words.", Header: header{"Retry-After": "120"}}})
		got := o.scrape(fields{"url": site.URL})
		if m := got.Metadata; m.StatusCode != status || m.Error == "" || m.Outcome == "ok" || !strings.HasPrefix(got.Markdown, "[Okur: not read. ") || strings.Contains(got.Markdown, "own words") {
			t.Errorf("%d gives %q, %+v", status, got.Markdown, m)
		}
		if status == http.StatusTooManyRequests {
			again := o.send("/v2/scrape", fields{"url": site.URL})
			if details := wantFirecrawlProblem(t, again, http.StatusForbidden, "Not read").Details; details.Outcome != "backing_off" || again.header.Get("Retry-After") == "" {
				t.Errorf("during the pause: %s", again.body)
			}
		}
	}
}

func TestScrapeFailsWhereADocumentWouldPassForThePage(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /private"},
		"/no-ai":      {Body: story, Header: header{"Content-Signal": "ai-input=no"}},
		"/slow":       {Body: story, Delay: time.Minute},
		"/empty":      {Body: "<!doctype html><title>Tea</title>"},
	})
	o := start(t)
	for _, tt := range []struct {
		address, outcome string
		timeout, status  int
	}{
		{site.URL + "/private", "robots_disallowed", 0, 403},
		{site.URL + "/no-ai", "ai_input_refused", 0, 403},
		{site.URL + "/empty", "no_content", 0, 500},
		{"mailto:tea@example.org", "invalid_url", 0, 400},
		{site.URL + "/slow", "timeout", 200, 408},
	} {
		problem := wantFirecrawlProblem(t, o.send("/v2/scrape", fields{"url": tt.address, "timeout": tt.timeout}), tt.status, "Not read: ")
		if problem.Details.Outcome != tt.outcome {
			t.Errorf("%s ends in %s", tt.address, problem.Details.Outcome)
		}
	}
}

func TestTheClientThatRepeatsEveryErrorStatusGetsARefusalWith200(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: *\nDisallow: /"}})
	o, body := start(t), `{"url": "`+site.URL+`", "origin": "python-sdk@4.55.0"}`
	for agent, status := range map[string]int{"Python/3.11 aiohttp/3.13.2": http.StatusOK, "python-requests/2.32.5": http.StatusForbidden} {
		wantFirecrawlProblem(t, o.call(http.MethodPost, "/v1/scrape", body, header{"User-Agent": agent}), status, "robots.txt")
	}
}

func TestFirecrawlsSearchReadsOnlyWhenAFormatIsNamed(t *testing.T) {
	all, urls := sites(t, 12, testsite.Page{Body: storyWithComments()})
	refusing := testsite.New(t, testsite.Pages{"/": {Status: 403}})
	o := start(t)
	o.provider.list(append([]string{refusing.URL}, urls...)...)
	o.provider.Notes = []string{"A note of the provider's."}

	listed := post[firecrawl.FirecrawlSearchResponseV1](o, "/v1/search", fields{"query": "tea", "limit": 2, "lang": "en", "country": "us", "scrapeOptions": fields{"formats": []string{}}})
	want := firecrawl.FirecrawlHit{URL: urls[0], Title: "Listed", Description: "About green tea.", Position: 2}
	if len(listed.Data) != 2 || listed.Data[1] != want || listed.Warning != o.provider.Notes[0] || len(all[0].Visits()) != 0 || o.provider.asked.Language != "" {
		t.Errorf("the list = %+v, for %+v", listed, o.provider.asked)
	}

	read := post[firecrawl.FirecrawlSearchResponseV2](o, "/v2/search", fields{"query": "tea", "limit": 50, "scrapeOptions": fields{"formats": []string{"markdown"}}})
	hits := read.Data["web"]
	if len(hits) != 13 || !strings.Contains(read.Warning, "lowered to 20") {
		t.Fatalf("%d hits, with the warning %q", len(hits), read.Warning)
	}
	if hits[0].Metadata.StatusCode != 403 || hits[0].Metadata.Title != "Listed" || !strings.Contains(hits[0].Markdown, "403") {
		t.Errorf("the refused hit = %+v", hits[0])
	}
	if !strings.Contains(hits[1].Markdown, "In step 11") || !strings.Contains(hits[1].Warning, "Comments") {
		t.Errorf("the read hit = %+v", hits[1])
	}
	if hits[10].Metadata.Outcome != "not_read" || !strings.HasPrefix(hits[10].Markdown, "[Okur: not read.") || len(all[9].Visits()) != 0 {
		t.Errorf("the hit past the cap = %+v", hits[10])
	}
}

func TestFirecrawlsSearchFiltersReachTheProvider(t *testing.T) {
	o := start(t)
	o.provider.list("http://tea.test/")
	threeDaysAgo := func() string { return time.Now().AddDate(0, 0, -3).Format(time.DateOnly) }
	for tbs, want := range map[string]string{"qdr:w": "w", "sbd:1,qdr:h": "d", "qdr:d3": threeDaysAgo(), "cdr:1,cd_min:5/1/2026,cd_max:05/31/2026": "2026-05-012026-05-31"} {
		post[fields](o, "/v2/search", fields{"query": "tea", "tbs": tbs})
		asked := o.provider.asked
		got := asked.TimeRange + strings.ReplaceAll(asked.Start.Format(time.DateOnly)+asked.End.Format(time.DateOnly), "0001-01-01", "")
		if got != want && (tbs != "qdr:d3" || got != threeDaysAgo()) { // midnight may have passed
			t.Errorf("tbs %s = %s, want %s", tbs, got, want)
		}
	}
	got := post[firecrawl.FirecrawlSearchResponseV2](o, "/v2/search", fields{
		"query": "tea", "sources": []any{"web", fields{"type": "alexandria"}, fields{"type": "news"}}, "location": "Rize, Turkey", "excludeDomains": []string{"a.test"},
	})
	if asked := o.provider.asked; !asked.News || asked.Country != "Turkey" || len(asked.ExcludeDomains) != 1 || len(got.Data) != 2 || got.Data["news"][0].Snippet == "" {
		t.Errorf("asked %+v, got %+v", asked, got)
	}
	for cause, request := range map[string]fields{
		"tbs must be":          {"tbs": "last week"},
		"month/day/year":       {"tbs": "cdr:1,cd_min:31/5/2026"},
		"limit must be":        {"limit": -1},
		`"images" is not`:      {"sources": []string{"images"}},
		"categories is not":    {"categories": []string{"github"}},
		"filter is not":        {"filter": "recent"},
		"takes one source":     {"sources": []string{"web", "news"}, "scrapeOptions": fields{"formats": []string{"markdown"}}},
		"must be an object":    {"scrapeOptions": true},
		"enterprise is not":    {"enterprise": []string{"zdr"}},
		"positive number of m": {"timeout": -1},
	} {
		request["query"] = "tea"
		wantFirecrawlProblem(t, o.send("/v2/search", request), http.StatusBadRequest, cause)
	}
	o.provider.err = errors.New("the provider is down")
	wantFirecrawlProblem(t, o.send("/v2/search", fields{"query": "tea"}), http.StatusInternalServerError, "provider is down")
}

func TestAWholePageIsNotCalledAnOpeningWhenNothingMatches(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t)
	o.provider.list(urls...)
	const query = "zxqv wrrtk"
	hit := post[firecrawl.FirecrawlSearchResponseV2](o, "/v2/search", fields{"query": query, "scrapeOptions": fields{"formats": []string{"markdown"}}}).Data["web"][0]
	if want := o.scrape(fields{"url": urls[0]}); hit.Markdown != want.Markdown || hit.Warning != "" {
		t.Errorf("the hit has %q with the warning %q, and a scrape %q", hit.Markdown, hit.Warning, want.Markdown)
	}
	if own := o.send("/search", fields{"query": query, "include_raw_content": true}); !strings.Contains(own.body, `"Nothing on the page matches the query."`) {
		t.Errorf("/search = %s", own.body)
	}
}

func TestFirecrawlsLocationTakesNoStateForACountry(t *testing.T) {
	o := start(t)
	o.provider.list("http://tea.test/")
	for _, tt := range []struct{ location, country, asked, warning string }{
		{"Germany", "", "Germany", ""},
		{"CA", "", "CA", ""},
		{"San Francisco,California,United States", "", "United States", "only the country"},
		{"San Francisco, CA", "", "", "US state"},
		{"Atlanta, Georgia", "", "", "US state"},
		{"Germany", "TR", "TR", "country was given too"},
	} {
		got := post[firecrawl.FirecrawlSearchResponseV2](o, "/v2/search", fields{"query": "tea", "location": tt.location, "country": tt.country})
		if asked := o.provider.asked.Country; asked != tt.asked || !strings.Contains(got.Warning, tt.warning) || tt.warning == "" && got.Warning != "" {
			t.Errorf("%s: asked for %q, with the warning %q", tt.location, asked, got.Warning)
		}
	}
}

func TestCrawlAndMapNameTheWayToGetLinks(t *testing.T) {
	o := start(t)
	for _, route := range []string{"/crawl", "/map"} {
		wantProblem(t, o.send(route, fields{"url": "http://tea.test/"}), http.StatusBadRequest, "does not crawl or map a site. List a page's links with scope: links")
		for _, version := range []string{"/v1", "/v2"} {
			wantFirecrawlProblem(t, o.send(version+route, fields{"url": "http://tea.test/"}), http.StatusBadRequest, "scope: links")
		}
	}
	wantFirecrawlProblem(t, o.send("/v2/batch/scrape", fields{}), http.StatusNotFound, "scrape and search")
	wantFirecrawlProblem(t, o.call(http.MethodGet, "/v2/scrape", "", nil), http.StatusMethodNotAllowed, "POST")
}

func TestFirecrawlsRoutesNeedAKeyAndSpendItsQuota(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/story": {Body: story}})
	o := start(t, withKeys(t, "keys: [{name: ada, key: sesame, daily_pages: 1, daily_searches: 1}]"))
	key := header{"Authorization": "Bearer sesame"}
	for path, body := range map[string]string{"/v2/scrape": `{"url": "` + site.URL + `/story"}`, "/v1/search": `{"query": "tea"}`} {
		wantFirecrawlProblem(t, o.call(http.MethodPost, path, body, nil), http.StatusUnauthorized, "Bearer")
		decode[fields](t, o.call(http.MethodPost, path, body, key), http.StatusOK)
		spent := o.call(http.MethodPost, path, body, key)
		if wantFirecrawlProblem(t, spent, http.StatusTooManyRequests, "daily"); spent.header.Get("Retry-After") == "" {
			t.Errorf("%s sends no Retry-After", path)
		}
	}
	o.log.Lock()
	defer o.log.Unlock()
	if log := o.log.String(); !strings.Contains(log, "key=ada host=127.") || strings.Contains(log, "story") {
		t.Errorf("log = %s", log)
	}
}
