package search_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/search"
)

// The replies and errors here are written from each provider's documentation.

func checkHits(t *testing.T, results search.Results, want ...search.Hit) {
	t.Helper()
	if !slices.Equal(results.Hits, want) {
		t.Errorf("hits = %q, want %q", results.Hits, want)
	}
}

// checkSent compares the parameters in want, where an empty one must be absent.
func checkSent(t *testing.T, sent call, want string) {
	t.Helper()
	parameters, _ := url.ParseQuery(want)
	for name := range parameters {
		if got := sent.url.Query().Get(name); got != parameters.Get(name) {
			t.Errorf("%s = %q, want %q", name, got, parameters.Get(name))
		}
	}
}

type parameterCase struct {
	query      search.Query
	sent, note string
}

func checkParameters(t *testing.T, provider, emptyReply string, tests []parameterCase) {
	t.Helper()
	m := newMock(t, 200, emptyReply)
	for _, tt := range tests {
		if tt.query.Text == "" {
			tt.query.Text = "tea"
		}
		checkNote(t, find(t, allAt(provider, m.URL), tt.query), tt.note)
		checkSent(t, m.last(), tt.sent)
	}
}

func TestBraveReplies(t *testing.T) {
	m := newMock(t, 200, `{"web":{"results":[
		{"title":"The <div> element","url":"https://a.test/t","description":"<strong>Tea</strong> &amp; water,\n1 &lt; 2","page_age":"2026-03-01T00:00:00"},
		{"title":7,"url":"https://b.test/","description":null,"age":"March 2, 2026"}]}}`)
	checkHits(t, find(t, allAt("brave", m.URL), search.Query{Text: "tea"}),
		search.Hit{Title: "The <div> element", URL: "https://a.test/t", Snippet: "Tea & water, 1 < 2", Published: "2026-03-01"},
		search.Hit{URL: "https://b.test/", Published: "2026-03-02"})
	if sent := m.last(); sent.url.Path != "/res/v1/web/search" || sent.header.Get("X-Subscription-Token") != secretKey {
		t.Errorf("sent %+v", sent)
	}

	m = newMock(t, 200, `{"type":"news","results":[{"title":"News","url":"https://a.test/n"}]}`)
	checkHits(t, find(t, allAt("brave", m.URL), search.Query{Text: "tea", News: true}), search.Hit{Title: "News", URL: "https://a.test/n"})
	if path := m.last().url.Path; path != "/res/v1/news/search" {
		t.Errorf("news went to %s", path)
	}
}

func TestBraveParameters(t *testing.T) {
	two, fifty := []string{"a.test", "b.test"}, strings.Repeat("ş ", 49)+"ş"
	checkParameters(t, "brave", `{"type":"search"}`, []parameterCase{
		{search.Query{}, "q=tea&count=10&result_filter=web&text_decorations=false&country=ALL&search_lang=&freshness=", ""},
		{search.Query{TimeRange: "week", Count: 50}, "freshness=pw&count=20", ""},
		{search.Query{Start: date("2026-01-01"), End: date("2026-02-01"), TimeRange: "day"}, "freshness=2026-01-01to2026-02-01", "time_range was ignored"},
		{search.Query{End: date("2026-02-01")}, "freshness=1970-01-01to2026-02-01", ""},
		{search.Query{Language: "Japanese", Country: "japan"}, "search_lang=jp&country=JP", ""},
		{search.Query{Language: "zh-TW"}, "search_lang=zh-hant", ""},
		{search.Query{Language: "pt", Country: "pt"}, "search_lang=pt-pt", ""},
		{search.Query{Language: "no"}, "search_lang=nb", ""},
		{search.Query{Language: "tr"}, "search_lang=tr&country=TR", ""},
		{search.Query{Language: "es"}, "search_lang=es&country=ALL", ""},
		{search.Query{Language: "es-MX"}, "search_lang=es&country=MX", ""},
		{search.Query{Text: "çay nasıl demlenir"}, "search_lang=tr&country=TR", "language tr, going by the query"},
		{search.Query{Text: "çay nasıl demlenir", Country: "de"}, "search_lang=tr&country=DE", "language tr"},
		{search.Query{Text: "çay nasıl demlenir", Language: "en"}, "search_lang=en&country=ALL", ""},
		{search.Query{Text: "çay fiyatlari", Country: "turkey"}, "search_lang=tr&country=TR", "language tr"},
		{search.Query{Country: "india"}, "search_lang=&country=IN", ""},
		{search.Query{Language: "sw"}, "search_lang=", "does not cover the language sw"},
		{search.Query{Country: "kenya"}, "country=ALL", "does not cover the country KE"},
		{search.Query{Country: "Atlantis"}, "country=ALL", "country was not recognised"},
		{search.Query{IncludeDomains: two, ExcludeDomains: []string{"c.test"}}, "q=tea (site:a.test OR site:b.test) -site:c.test&count=20", ""},
		{search.Query{IncludeDomains: two, PreferDomains: true}, "q=tea", ""},
		{search.Query{Text: fifty, IncludeDomains: two}, "q=" + fifty, ""},
		{search.Query{Text: fifty + " more"}, "q=" + fifty, "50 words"},
		{search.Query{Text: strings.Repeat("茶", 401), Language: "zh"}, "q=" + strings.Repeat("茶", 400), "400 characters"},
		{search.Query{Text: "green tea", ExactMatch: true}, `q="green tea"`, "exact_match"},
		{search.Query{Text: "“green tea” price", ExactMatch: true}, `q="green tea" price`, "exact_match"},
	})
}

func TestBraveIsToldTheLanguageOfAQueryThatShowsIt(t *testing.T) {
	m := newMock(t, 200, `{"type":"search"}`)
	for want, queries := range map[string][]string{
		"tr": {"yeşil çay", "İstanbul hava durumu", "python nedir", "cay nasil demlenir", "ÇAY NASIL DEMLENİR", "yes\u0327il c\u0327ay"},
		"de": {"wie lange zieht der Tee"}, "es": {"cómo preparar té"}, "ru": {"зелёный чай"}, "uk": {"ціна на чай"},
		"jp": {"緑茶 の 入れ方"}, "zh-hans": {"绿茶"}, "ko": {"녹차 가격"},
		"": {
			"Erdoğan election results", "who coaches Beşiktaş and Göztepe", "MIT license", "python os module", "la liga table",
			"yaml comment syntax", "café near me", "value of π", "what is the meaning of 茶", "ankara",
		},
	} {
		for _, query := range queries {
			if find(t, allAt("brave", m.URL), search.Query{Text: query}); m.last().url.Query().Get("search_lang") != want {
				t.Errorf("%q: search_lang = %q, want %q", query, m.last().url.Query().Get("search_lang"), want)
			}
		}
	}
}

const freePlanRefusal = `{"message":"Query pattern not allowed for free accounts.","statusCode":400}`

func TestSerpersFreePlanGetsTheSearchAsPlainWords(t *testing.T) {
	asked := make(chan string, 2)
	free := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var query struct {
			Q   string
			Num int
		}
		_ = json.NewDecoder(r.Body).Decode(&query)
		if asked <- query.Q; query.Num > 10 || regexp.MustCompile(`site:|"| OR | -\w`).MatchString(query.Q) {
			http.Error(w, freePlanRefusal, http.StatusBadRequest)
			return
		}
		_, _ = io.WriteString(w, `{"organic":[{"link":"https://a.test/"},{"link":"https://b.test/"}]}`)
	}))
	defer free.Close()
	for _, tt := range []struct {
		query       search.Query
		plain, hits string
	}{
		{search.Query{Text: "tea", IncludeDomains: []string{"a.test", "c.test"}}, "tea a.test c.test", "https://a.test/"},
		{search.Query{Text: "tea", ExcludeDomains: []string{"a.test"}}, "tea", "https://b.test/"},
		{search.Query{Text: "std::vector e-mail", Count: 15}, "std::vector e-mail", "https://a.test/ https://b.test/"},
		{search.Query{Text: `("green tea" OR matcha) site:a.test -milk -"iced tea"`}, "green tea matcha a.test", "https://a.test/ https://b.test/"},
	} {
		results := find(t, allAt("serper", free.URL), tt.query)
		if checkNote(t, results, "free plan"); len(asked) != 2 {
			t.Fatalf("%q took %d requests", tt.query.Text, len(asked))
		}
		if _, plain := <-asked, <-asked; plain != tt.plain || urlsOf(results) != tt.hits {
			t.Errorf("%q was sent as %q, and gave %s", tt.query.Text, plain, urlsOf(results))
		}
	}
}

func TestSerper(t *testing.T) {
	m := newMock(t, 200, `{"organic":[{"title":"a <b> c","link":"https://a.test/t","snippet":"Steep.","date":"Mar 1, 2026"},{"title":"B","link":"https://b.test/"}]}`)
	checkHits(t, find(t, allAt("serper", m.URL), search.Query{Text: "tea", TimeRange: "m", Language: "Türkçe", Country: "Türkiye"}),
		search.Hit{Title: "a <b> c", URL: "https://a.test/t", Snippet: "Steep.", Published: "2026-03-01"},
		search.Hit{Title: "B", URL: "https://b.test/"})
	if sent := m.last(); sent.url.Path != "/search" || sent.header.Get("X-API-KEY") != secretKey ||
		sent.body != `{"q":"tea","num":10,"gl":"tr","hl":"tr","tbs":"qdr:m"}` {
		t.Errorf("sent %+v", sent)
	}

	m = newMock(t, 200, `{"news":[{"title":"News","link":"https://a.test/n"}]}`)
	checkHits(t, find(t, allAt("serper", m.URL), search.Query{Text: "tea", News: true, Start: date("2026-01-02"), End: date("2026-11-30")}),
		search.Hit{Title: "News", URL: "https://a.test/n"})
	if sent := m.last(); sent.url.Path != "/news" || !strings.Contains(sent.body, "cdr:1,cd_min:1/2/2026,cd_max:11/30/2026") {
		t.Errorf("sent %+v", sent)
	}
}

func TestSearxngParameters(t *testing.T) {
	daysAgo := func(days int) time.Time { return time.Now().AddDate(0, 0, -days) }
	checkParameters(t, "searxng", `{"results":[],"unresponsive_engines":[]}`, []parameterCase{
		{search.Query{}, "q=tea&format=json&categories=general&language=&time_range=", ""},
		{search.Query{Text: "!!g\x1f:fr <3 ?x !! tea! a:b"}, "q=(!!g) (:fr) (<3) (?x) (!!) tea! a:b", "in parentheses"},
		{search.Query{Text: "<=> ?? := != <dialog> :hover ::before ! < ?"}, "q=<=> ?? := != <dialog> :hover ::before ! < ?", ""},
		{search.Query{News: true, TimeRange: "day"}, "categories=news&time_range=day", "leaves out engines"},
		{search.Query{Start: daysAgo(3)}, "time_range=week", "cannot search between dates"},
		{search.Query{Start: daysAgo(400)}, "time_range=", "cannot search between dates"},
		{search.Query{Language: "german", Country: "Austria"}, "language=de-AT", ""},
		{search.Query{Country: "Austria"}, "language=", "country was ignored"},
		{search.Query{IncludeDomains: []string{"a.test"}}, "q=tea site:a.test", ""},
	})
}

func TestSearxngAddressAsPeopleTypeIt(t *testing.T) {
	m := newMock(t, 200, `{"results":[]}`)
	host := strings.TrimPrefix(m.URL, "http://")
	for typed, want := range map[string]string{
		host: "/search", m.URL + "/": "/search", m.URL + "/sx/search/": "/sx/search", m.URL + "/search?q=<query>": "/search",
	} {
		if find(t, allAt("searxng", typed), search.Query{Text: "tea"}); m.last().url.Path != want {
			t.Errorf("%s: asked for %s, want %s", typed, m.last().url, want)
		}
		checkSent(t, m.last(), "q=tea")
	}
	find(t, allAt("searxng", "http://me:pw@"+host+"?engines=x"), search.Query{Text: "tea"})
	checkSent(t, m.last(), "engines=x&categories=")
	if got := m.last().header.Get("Authorization"); got != "Basic bWU6cHc=" {
		t.Errorf("Authorization = %q", got)
	}
}

func TestSearxngResultsAreHeldToTheDates(t *testing.T) {
	m := newMock(t, 200, `{"results":[{"url":"https://old.test/","publishedDate":"2020-01-01T10:00:00"},
		{"url":"https://in.test/","publishedDate":"2021-06-30T23:00:00"},{"url":"https://undated.test/","publishedDate":null}],
		"unresponsive_engines":[["one","Suspended: CAPTCHA"]]}`)
	results := find(t, allAt("searxng", m.URL), search.Query{Text: "tea", Start: date("2021-01-01"), End: date("2021-06-30")})
	if urlsOf(results) != "https://in.test/ https://undated.test/" || !results.TimeFilterIgnored {
		t.Errorf("got %+v", results)
	}
	checkNote(t, results, "one (Suspended CAPTCHA)")
}

func TestSearxngInfoboxesAreResults(t *testing.T) {
	m := newMock(t, 200, `{"results":[{"url":"https://a.test/","title":"A"},{"url":"https://wiki.test/Tea","title":"Tea"}],"infoboxes":[
		{"infobox":"Tea","id":"https://wiki.test/Tea","content":"A drink.","urls":[{"url":"https://other.test/"}]},
		{"infobox":"Pot","id":null,"urls":[{"title":"Site","url":"https://pot.test/"}]},{"infobox":"Nowhere","urls":null}]}`)
	checkHits(t, find(t, allAt("searxng", m.URL), search.Query{Text: "tea"}),
		search.Hit{Title: "Tea", URL: "https://wiki.test/Tea", Snippet: "A drink."},
		search.Hit{Title: "Pot", URL: "https://pot.test/"},
		search.Hit{Title: "A", URL: "https://a.test/"})
}

func TestSearxngFailsOnlyWhenEveryEngineThatWasAskedDid(t *testing.T) {
	const nothing = `"results":[],"unresponsive_engines":[["one","Suspended: CAPTCHA"],[]]`
	// The mock gives this for /config too.
	m := newMock(t, 200, `{`+nothing+`,"engines":[
		{"name":"one","enabled":true,"categories":["general"]},{"name":"two","enabled":true,"categories":["general"]}]}`)
	checkNote(t, find(t, allAt("searxng", m.URL), search.Query{Text: "tea"}), "may be missing: one (Suspended CAPTCHA)")
	checkFailure(t, allAt("searxng", m.URL+"?engines=one"), "all its engines failed: one (Suspended CAPTCHA)")
	checkNote(t, find(t, allAt("searxng", newMock(t, 200, `{`+nothing+`}`).URL), search.Query{Text: "tea"}), "may be missing")
}

func TestDocumentedErrors(t *testing.T) {
	brave := func(code string) string {
		return `{"type":"ErrorResponse","error":{"code":"` + code + `","detail":"` + secretQuery + secretKey + `"}}`
	}
	limits := func(limit, left string) []string {
		return []string{"X-RateLimit-Limit", limit, "X-RateLimit-Remaining", left, "X-RateLimit-Reset", "1, 86400"}
	}
	for _, tt := range []struct {
		provider string
		reply    *mock
		want     string
	}{
		{"brave", newMock(t, 422, brave("SUBSCRIPTION_TOKEN_INVALID")), "check --brave-key"},
		{"brave", newMock(t, 422, brave("VALIDATION")), "a parameter was rejected"},
		{"brave", newMock(t, 400, brave("OPTION_NOT_IN_PLAN")), "OPTION_NOT_IN_PLAN"},
		{"brave", newMock(t, 429, brave("RATE_LIMITED"), limits("1, 2000", "0, 15")...), "try again in 1s"},
		{"brave", newMock(t, 429, "", limits("50, 0", "0, 0")...), "try again in 1s"},
		{"brave", newMock(t, 429, "", limits("1, 2000", "1, 0")...), "used up; raise the plan, or try again in 24h"},
		{"serper", newMock(t, 403, `{"message":"Unauthorized.","statusCode":403}`), "check --serper-key"},
		{"serper", newMock(t, 400, `{"message":"Not enough credits","statusCode":400}`), "out of credits"},
		{"serper", newMock(t, 400, freePlanRefusal), "not allowed on Serper's free plan"},
		{"serper", newMock(t, 429, ""), "too many searches"},
		{"searxng", newMock(t, 403, "Forbidden"), "add json to search.formats"},
		{"searxng", newMock(t, 429, ""), "server.limiter"},
		{"searxng", newMock(t, 400, `{"error":"`+secretQuery+`"}`), "rejected a parameter"},
		{"starter", newMock(t, 200, `{"error":{"code":"cirrussearch-too-busy-error","info":"`+secretQuery+`"}}`), "too-busy"},
		{"starter", newMock(t, 429, "slow down", "Retry-After", "7"), "Wikipedia answered 429, too many searches; try again in 7s"},
	} {
		checkFailure(t, allAt(tt.provider, tt.reply.URL), tt.want)
	}
}
