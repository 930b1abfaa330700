package rest

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

func outcomesOf(answer wire.SearchResponse) string {
	var outcomes []string
	for _, result := range answer.Results {
		outcomes = append(outcomes, string(result.Outcome))
	}
	return strings.Join(outcomes, " ")
}

// distinctSites serve pages that share no passage.
func distinctSites(t *testing.T, n int) (urls []string) {
	for i := range n {
		body := strings.NewReplacer("steamed", fmt.Sprint("steamed at garden ", i), "crop", fmt.Sprintf("lot%dcrop", i)).Replace(longStory(12))
		urls = append(urls, testsite.New(t, testsite.Pages{"/": {Body: body}}).URL)
	}
	return urls
}

func TestSearchReadsTheTopResultsAndTheNextReplacesOneThatFails(t *testing.T) {
	_, refusing := sites(t, 1, testsite.Page{Status: 403, Body: "Go away"})
	good, urls := sites(t, 2, testsite.Page{Body: story})
	o := start(t)
	o.provider.list(slices.Concat(refusing, urls[:1], distinctSites(t, 2), urls[1:], []string{"https://unlisted.example/"})...)

	answer := o.search(fields{"query": "why is green tea bitter"})
	if got := outcomesOf(answer); got != "site_refused ok ok ok not_read" || len(good[1].Visits()) != 0 {
		t.Fatalf("outcomes = %s", got)
	}
	refused, relevant, unread := answer.Results[0], answer.Results[1], answer.Results[4]
	if refused.Title != "Listed" || *refused.SiteStatus != 403 || !strings.HasPrefix(refused.Content, "[Okur: not read. ") || !strings.HasSuffix(refused.Content, refused.Snippet) {
		t.Errorf("refused = %+v", refused)
	}
	if relevant.Title != "Tea" || !strings.Contains(relevant.Content, sentence) || relevant.Score <= 0.5 || relevant.RawContent != nil {
		t.Errorf("relevant = %+v", relevant)
	}
	if unread.Content != "About green tea." || unread.Error != nil {
		t.Errorf("unread = %+v", unread)
	}
}

func TestPromise5ASearchTriesNoMoreThanTenPages(t *testing.T) {
	all, urls := sites(t, 20, testsite.Page{Status: 404})
	o := start(t)
	o.provider.list(urls...)
	answer := o.search(fields{"query": "tea", "max_results": 20})
	for i, site := range all {
		if asked := site.Hits("/") == 1; asked != (i < 10) || asked == (answer.Results[i].Outcome == "not_read") {
			t.Errorf("result %d: asked %v, outcome %s", i, asked, answer.Results[i].Outcome)
		}
	}
}

func TestHowManyResultsAreListedAndRead(t *testing.T) {
	o := start(t)
	o.provider.list(distinctSites(t, 12)...)
	for _, tt := range []struct {
		request      fields
		listed, read int
	}{
		{fields{}, 5, 3},
		{fields{"read_pages": 0}, 5, 0},
		{fields{"read_pages": 7}, 7, 7},
		{fields{"max_results": 2}, 2, 2},
		{fields{"search_depth": "advanced", "max_results": 6}, 6, 6},
		{fields{"include_raw_content": true, "max_results": 12}, 12, 10},
		{fields{"include_raw_content": "text", "read_pages": 1}, 5, 1},
	} {
		tt.request["query"] = "steamed leaves"
		answer := o.search(tt.request)
		if read := strings.Count(outcomesOf(answer), "ok"); len(answer.Results) != tt.listed || read != tt.read {
			t.Errorf("%v: %d listed and %d read, want %d and %d", tt.request, len(answer.Results), read, tt.listed, tt.read)
		}
		if raw, first := tt.request["include_raw_content"], answer.Results[0]; (raw != nil) != (first.RawContent != nil) || raw != nil && strings.HasPrefix(*first.RawContent, "## ") != (raw == true) {
			t.Errorf("%v: raw_content = %v", tt.request, first.RawContent)
		}
	}
}

func TestSearchFiltersReachTheProvider(t *testing.T) {
	o := start(t)
	answer := decode[wire.SearchResponse](t, o.call(http.MethodGet,
		"/search?query=100%+tea;&topic=news&time_range=w&include_domains=a.org&include_domains=b.org&exclude_domains=c.org&language=tr&country=turkey&start_date=2026-05-01", "", nil), http.StatusOK)
	if q := o.provider.asked; q.Text != "100% tea;" || !q.News || q.TimeRange != "w" || !slices.Equal(q.IncludeDomains, []string{"a.org", "b.org"}) ||
		q.ExcludeDomains[0] != "c.org" || q.Language != "tr" || q.Country != "turkey" || q.Start.Day() != 1 || answer.Provider != "fixture" {
		t.Errorf("the provider was asked %+v", q)
	}

	o.provider.list("https://a.example/")
	o.provider.TimeFilterIgnored, o.provider.Notes = true, []string{"No time filter."}
	answer = o.search(fields{"query": "tea", "read_pages": 0, "days": 3, "include_answer": "basic", "topic": "finance"})
	if len(answer.Notes) != 3 || !strings.Contains(answer.Results[0].Content, "not filtered by date") || o.provider.asked.Start.IsZero() {
		t.Errorf("answer = %+v", answer)
	}
}

func TestSearchErrors(t *testing.T) {
	o := start(t)
	for body, cause := range map[string]string{
		`{"query": "  "}`:                                     "query is missing",
		`{"query": "a", "max_results": 21}`:                   "from 1 to 20",
		`{"query": "a", "read_pages": 11}`:                    "from 0 to 10",
		`{"query": "a", "time_range": "decade"}`:              "day, week, month, year",
		`{"query": "a", "days": 3, "end_date": "2020-01-01"}`: "end_date lies before",
		`{"query": "a", "start_date": "01/02/2026"}`:          "start_date",
		`{"query": "a", "include_raw_content": 1}`:            "include_raw_content must be",
		`{"query": "a", "include_raw_content": "html"}`:       "include_raw_content must be",
		`{"query": "` + strings.Repeat("a", 5000) + `"}`:      "limit of 4000",
	} {
		wantProblem(t, o.call(http.MethodPost, "/search", body, nil), http.StatusBadRequest, cause)
	}
	o.provider.err = fmt.Errorf("%w: not a domain", search.ErrInvalidQuery)
	wantProblem(t, o.call(http.MethodGet, "/search?query=tea", "", nil), http.StatusBadRequest, "not a domain")
	o.provider.err = errors.New("the provider rejected the key")
	wantProblem(t, o.call(http.MethodGet, "/search?query=tea", "", nil), http.StatusBadGateway, "rejected the key")
}

func TestSitesAndRulesThatDeclineLoseTheirSnippetOrTheirPlace(t *testing.T) {
	declining := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: *\nContent-Signal: ai-input=no, search=no"}})
	o := start(t, func(c *reader.Config, _ *Config) {
		c.SiteRule = func(host string) reader.SiteRule {
			return reader.SiteRule{Domain: host, Block: host == "blocked.example", TitleOnly: host == "title.example"}
		}
	})
	o.provider.list("https://blocked.example/", "https://title.example/", declining.URL)
	answer := o.search(fields{"query": "tea"})
	if got := outcomesOf(answer); got != "operator_blocked ai_input_refused" {
		t.Fatalf("outcomes = %s", got)
	}
	for _, result := range answer.Results {
		if result.Title != "Listed" || result.Snippet != "" || strings.Contains(result.Content, "About") {
			t.Errorf("result = %+v", result)
		}
	}
}

func TestAStrictSearchTriesThreePagesOfAHost(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: *\nDisallow: /"}})
	o := start(t, func(c *reader.Config, _ *Config) { c.Pacer = pace.New(pace.Config{Strict: true}) })
	o.provider.list(site.URL+"/1", site.URL+"/2", site.URL+"/3", site.URL+"/4")
	if got := outcomesOf(o.search(fields{"query": "tea"})); got != strings.Repeat("robots_disallowed ", 3)+"not_read" {
		t.Errorf("outcomes = %s", got)
	}
}

func TestOneBudgetBoundsAllTheTextOfASearch(t *testing.T) {
	o := start(t)
	o.provider.list(distinctSites(t, 5)...)
	for _, request := range []fields{
		{"max_tokens": 300}, {"max_tokens": 1500, "include_raw_content": true}, {"max_tokens": 1500, "include_raw_content": true, "read_pages": 2}, {"max_tokens": 10, "read_pages": 0},
		{"max_tokens": 20}, {"max_tokens": 60, "include_raw_content": true},
	} {
		request["query"] = "steamed leaves"
		used, budget := 0, request["max_tokens"].(int)
		for _, result := range o.search(request).Results {
			if used += passage.Tokens(result.Content); result.RawContent != nil {
				used += passage.Tokens(*result.RawContent)
			}
		}
		if used > budget || used < budget*3/4 {
			t.Errorf("%v: %d tokens used", request, used)
		}
	}
}

func TestAPassageOnSeveralSitesIsGivenOnce(t *testing.T) {
	_, urls := sites(t, 3, testsite.Page{Body: story})
	o := start(t)
	o.provider.list(urls...)
	if got := o.call(http.MethodGet, "/search?query=bitter+tea", "", nil).body; strings.Count(got, `"content":"[Okur: its passages repeat`) != 2 {
		t.Errorf("answer = %s", got)
	}
}

func TestOpenWebUI(t *testing.T) {
	all, urls := sites(t, 12, testsite.Page{Body: story})
	urls[1] += "missing"
	o := start(t)
	o.provider.list(urls...)
	hits := post[[]wire.OpenWebUIHit](o, "/open-webui/search", fields{"query": "tea", "count": 50})
	if len(hits) != 12 || hits[0] != (wire.OpenWebUIHit{Link: urls[0], Title: "Listed", Snippet: "About green tea."}) || len(all[0].Visits()) != 0 {
		t.Errorf("hits = %+v", hits)
	}
	wantProblem(t, o.call(http.MethodPost, "/open-webui/search", `{"query": "tea", "count": -1}`, nil), http.StatusBadRequest, "count must be")
	wantProblem(t, o.call(http.MethodPost, "/open-webui/load", `{"url": "x"}`, nil), http.StatusBadRequest, "urls is missing")
	if documents := post[[]wire.OpenWebUIDocument](o, "/open-webui/load", fields{"urls": []string{}}); len(documents) != 0 {
		t.Errorf("an empty batch gave %+v", documents)
	}
	for i, document := range post[[]wire.OpenWebUIDocument](o, "/open-webui/load", fields{"urls": urls}) {
		read := i != 1 && i < 10
		if document.Metadata.Source != urls[i] || strings.Contains(document.PageContent, sentence) != read || strings.HasPrefix(document.PageContent, "[Okur: not read.") == read {
			t.Errorf("document %d = %+v", i, document)
		}
	}
	if len(all[10].Visits()) != 0 {
		t.Error("an eleventh page was asked for")
	}
}

func TestAProviderThatHangsIs502AndFreesItsPages(t *testing.T) {
	provider := testsite.New(t, testsite.Pages{"/search": {Delay: time.Hour}})
	o := start(t)
	var err error
	if o.service.Searcher, err = search.New(search.Config{SearxngURL: provider.URL}); err != nil {
		t.Fatal(err)
	}
	wantProblem(t, o.call(http.MethodGet, "/search?query=tea&timeout=0.2", "", nil), http.StatusBadGateway, "did not answer in time")
	if got := o.service.PagesAdmitted(); got != 0 {
		t.Errorf("%d pages are still admitted", got)
	}
}

func TestContentSaysTrulyWhyItHoldsNoPassage(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /*a*b"},
		"/picture":    {Body: `<main><p><img src="/cup.png"></p></main>`},
		"/":           {Body: story},
	})
	o := start(t)
	o.provider.list(site.URL+"/picture", site.URL+"/ab", site.URL+"/")
	results := o.search(fields{"query": "tea", "max_tokens": 10}).Results
	for i, want := range []string{
		"[Okur: the page has no text to quote.]",
		`[Okur: not read. robots.txt disallows this page (line 2, "Disallow: /\*a\*b").]`,
		"", // the lines above leave it no room
	} {
		if results[i].Content != want {
			t.Errorf("content = %q, want %q", results[i].Content, want)
		}
	}
}

func TestAParameterOfTheWrongTypeIsNamed(t *testing.T) {
	o := start(t)
	for parameter, cause := range map[string]string{
		"max_tokens=many": "max_tokens must be a whole number", "timeout=5s": "timeout must be a number", "include_images=yes": "include_images must be true or false",
	} {
		wantProblem(t, o.call(http.MethodGet, "/search?query=tea&"+parameter, "", nil), http.StatusBadRequest, cause)
	}
}
