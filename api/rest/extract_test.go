package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

// longStory has numbered sections, so that a lost or repeated one shows.
func longStory(sections int) string {
	var page strings.Builder
	page.WriteString("<!doctype html><title>Long</title><main>")
	for i := range sections {
		fmt.Fprintf(&page, `<h2 id="s%d">Harvest %d</h2><p>The garden gave crop%dx that year. %s</p>`, i, i, i, strings.Repeat("The leaves were steamed, rolled and dried. ", 8))
	}
	return page.String() + "</main>"
}

func TestTheFirstCurlJustWorks(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t)
	body := "\ufeff" + `{"urls": "` + urls[0] + `", "extract_depth": "advanced", "format": "", "max_tokens": null, "timeout": "", "chunks_per_source": 3.0}`
	for _, path := range []string{"/extract", "//extract", "/extract/"} {
		r := o.call(http.MethodPost, path, body, header{"Content-Type": "application/x-www-form-urlencoded", "Authorization": "Bearer tvly-anything"})
		answer := decode[wire.ExtractResponse](t, r, http.StatusOK)
		if page := answer.Results[0]; page.Title != "Tea" || page.SiteStatus != 200 || page.ContentType != "text/html" || page.Tokens == 0 ||
			!strings.Contains(page.RawContent, sentence+" Let the [kettle]("+urls[0]+"kettle)") {
			t.Errorf("page = %+v", page)
		}
		if answer.RequestID != r.header.Get("X-Request-Id") || !strings.Contains(r.header.Get("Server-Timing"), "fetch;dur=") {
			t.Errorf("request id %q, headers %v", answer.RequestID, r.header)
		}
	}
}

func TestALongAnswerStatesItsLengthAndIsNotToBeCached(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Body: longStory(50)})
	o := start(t)
	for _, r := range []reply{o.call(http.MethodPost, "/extract", `{"urls": "`+urls[0]+`"}`, nil), o.call(http.MethodGet, "/"+urls[0], "", nil)} {
		if len(r.body) < 10_000 || r.header.Get("Content-Length") != fmt.Sprint(len(r.body)) || r.header.Get("Cache-Control") != "no-store" {
			t.Errorf("%d bytes came with the headers %v", len(r.body), r.header)
		}
	}
}

func TestOptionsShapeTheText(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t)
	if page := o.page(fields{"urls": urls, "format": "text"}); !strings.HasPrefix(page.RawContent, "Tea\n\n"+sentence+" Let the kettle") {
		t.Errorf("text = %q", page.RawContent)
	}
	page := o.page(fields{"urls": urls, "include_links": false, "include_images": true, "scope": "page"})
	if strings.Contains(page.RawContent, "kettle]") || !strings.Contains(page.RawContent, "![A cup]("+urls[0]+"cup.png)") || !slices.Equal(page.Images, []string{urls[0] + "cup.png"}) {
		t.Errorf("text = %q, images = %q", page.RawContent, page.Images)
	}
	if page := o.page(fields{"urls": urls, "scope": "head"}); page.Title != "Tea" || page.RawContent != "" {
		t.Errorf("head = %+v", page)
	}
}

func TestTenPagesAreReadAtOnceAndKeepTheirOrder(t *testing.T) {
	// No site answers until all ten have been asked.
	var asked sync.WaitGroup
	asked.Add(10)
	_, urls := sites(t, 10, testsite.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
		asked.Done()
		asked.Wait()
		_, _ = io.WriteString(w, story)
	}})
	var got []string
	for _, page := range start(t).extract(fields{"urls": urls}).Results {
		got = append(got, page.URL)
	}
	if !slices.Equal(got, urls) {
		t.Errorf("read %q, want %q", got, urls)
	}
}

func TestASlowOrBrokenSiteCostsOnlyItsOwnEntry(t *testing.T) {
	site := func(page testsite.Page) string { return testsite.New(t, testsite.Pages{"/": page}).URL }
	good := " " + strings.TrimPrefix(site(testsite.Page{Body: story}), "http://") + "#top "
	answer := start(t).extract(fields{"timeout": 1.5, "urls": []string{
		site(testsite.Page{Delay: time.Hour}), good, "ftp://example.org", site(testsite.Page{Status: 429, Header: header{"Retry-After": "120"}, Body: story}),
	}})
	var outcomes []wire.Outcome
	for _, failure := range answer.FailedResults {
		outcomes = append(outcomes, failure.Outcome)
	}
	if len(answer.Results) != 1 || answer.Results[0].URL != good || !slices.Equal(outcomes, []wire.Outcome{"timeout", "invalid_url", "site_refused"}) {
		t.Fatalf("answer = %+v", answer)
	}
	if refused := answer.FailedResults[2]; *refused.SiteStatus != 429 || *refused.RetryAfter != 120 || strings.Contains(refused.Error, "tea") {
		t.Errorf("refusal = %+v", refused)
	}
}

func TestABadRequestNamesItsCauseAndAsksNoSite(t *testing.T) {
	all, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t)
	eleven, _ := json.Marshal(slices.Repeat(urls, 11))
	one := `{"urls": "` + urls[0] + `", `
	for body, cause := range map[string]string{
		``:                                   "empty",
		`{"urls": [`:                         "not valid JSON",
		`{'urls': 'a'}`:                      "at byte 2",
		`["a"]`:                              "JSON object",
		`{}`:                                 "urls is missing",
		`{"urls": 5}`:                        "urls must be a string or a list of strings",
		`{"urls": ["a", {}]}`:                "urls must be",
		`{"urls": ` + string(eleven) + `}`:   "split the call",
		one + `"max_tokens": "many"}`:        "max_tokens must be a whole number",
		one + `"max_tokens": 0}`:             "at least 1",
		one + `"include_links": "no"}`:       "include_links must be true or false",
		one + `"format": "html"}`:            "markdown, text",
		one + `"render": "always"}`:          "auto, never",
		one + `"selector": "p[["}`:           "CSS selector",
		one + `"timeout": -1}`:               "timeout",
		one + `"chunks_per_source": 9}`:      "from 1 to 5",
		one + `"cursor": "nonsense"}`:        "cursor",
		one + `"etag": "a\r\nCookie: b"}`:    "etag",
		one + `"if_modified_since": "soon"}`: "ISO 8601",
		`{"urls": ["a", "b"], "etag": "x"}`:  "exactly one URL",
	} {
		wantProblem(t, o.call(http.MethodPost, "/extract", body, nil), http.StatusBadRequest, cause)
	}
	wantProblem(t, o.call(http.MethodPost, "/extract", one+strings.Repeat(" ", MaxBodyBytes)+`"a": 1}`, nil), http.StatusRequestEntityTooLarge, "1 MB")
	wantProblem(t, o.call(http.MethodGet, "/extract?max_tokens=x&url=a.org", "", nil), http.StatusBadRequest, "max_tokens")
	wantProblem(t, o.call(http.MethodGet, "/favicon.ico", "", nil), http.StatusNotFound, "no such route")
	wantProblem(t, o.call(http.MethodPut, "/extract", "", nil), http.StatusMethodNotAllowed, "POST")
	if len(all[0].Visits()) != 0 {
		t.Errorf("the site saw %v", all[0].Visits())
	}
}

func TestGetNeverQuietlyReadsTheWrongPage(t *testing.T) {
	site := testsite.New(t, nil)
	o := start(t)
	for query, want := range map[string]string{
		"url=" + url.QueryEscape(site.URL+"/?x=1&y=a b") + "&format=text": "/?x=1&y=a%20b",
		"url=" + site.URL + "/?x=1&y=2":                                   "/?x=1&y=2",
		"format=text&url=" + site.URL + "/?x=1;z&y=a+b%2Fc":               "/?x=1;z&y=a+b%2Fc",
		"url=" + site.URL + "/?q=salt%26pepper":                           "/?q=salt%26pepper",
		"url=" + site.URL + "/?x=1%26y=2":                                 "/?x=1&y=2",
		"url=" + site.URL + "/%3Fx%3D1&format=text":                       "/?x=1",
		"url=" + site.URL + "/a%2Fb/c++/C%23&format=text":                 "/a%2Fb/c++/C%23",
		"url=" + site.URL + "/a%2520b":                                    "/a%20b",
		"url=%20" + site.URL + "/spaced%20":                               "/spaced",
	} {
		decode[wire.ExtractResponse](t, o.call(http.MethodGet, "/extract?"+query, "", nil), http.StatusOK)
		if visits := site.Visits(); visits[len(visits)-1].URI != want {
			t.Errorf("%s read %s, want %s", query, visits[len(visits)-1].URI, want)
		}
	}
	for query, cause := range map[string]string{
		"url=" + site.URL + "/?x=1&format=text":             "could belong",
		"url=" + site.URL + "/?x=1&url=other":               "could belong",
		"url=" + url.QueryEscape(site.URL+"/?x=1") + "&y=2": "not a parameter",
		"format=text": "url is missing",
	} {
		wantProblem(t, o.call(http.MethodGet, "/extract?"+query, "", nil), http.StatusBadRequest, cause)
	}
}

func TestOneBudgetIsSharedAndCursorsYieldTheRest(t *testing.T) {
	const budget = 1000
	site := testsite.New(t, testsite.Pages{"/short": {Body: story}, "/long": {Body: longStory(40)}})
	o := start(t)
	pages := o.extract(fields{"urls": []string{site.URL + "/short", site.URL + "/long"}, "max_tokens": budget}).Results
	short, long := pages[0], pages[1]
	if used := passage.Tokens(short.RawContent) + passage.Tokens(long.RawContent); short.Truncated || !long.Truncated || used > budget || used < budget*3/4 {
		t.Errorf("%d tokens used; truncated: %v and %v", used, short.Truncated, long.Truncated)
	}
	if jumped := o.page(fields{"urls": long.URL, "cursor": long.Outline[3].Cursor, "max_tokens": 200}); !strings.HasPrefix(jumped.RawContent, "## "+long.Outline[3].Heading) {
		t.Errorf("the outline's %q leads to %.60q", long.Outline[3].Heading, jumped.RawContent)
	}
	whole := long.RawContent
	for long.NextCursor != "" {
		long = o.page(fields{"urls": long.URL, "cursor": long.NextCursor, "max_tokens": 700})
		whole += long.RawContent
	}
	for i := range 40 {
		if n := strings.Count(whole, fmt.Sprintf("crop%dx", i)); n != 1 {
			t.Errorf("section %d came %d times", i, n)
		}
	}
}

func TestAQueryGivesPassagesWhoseCitationsReadBack(t *testing.T) {
	_, urls := sites(t, 2, testsite.Page{Body: longStory(40)})
	o := start(t)
	pages := o.extract(fields{"urls": urls, "query": "crop31x", "chunks_per_source": 2}).Results
	for _, page := range pages {
		if len(page.Passages) == 0 || !strings.Contains(page.Passages[0].Text, "crop31x") || !strings.HasPrefix(page.RawContent, page.Passages[0].Text) {
			t.Fatalf("page = %+v", page)
		}
	}
	cited := o.page(fields{"urls": pages[0].Passages[0].URL, "max_tokens": 250})
	if !strings.Contains(cited.RawContent, "crop31x") || cited.TopCursor == nil {
		t.Errorf("%s reads back as %q", cited.URL, cited.RawContent)
	}
	used, cut := 0, 0
	for _, page := range o.extract(fields{"urls": urls, "query": "steamed leaves", "max_tokens": 150}).Results {
		used += passage.Tokens(page.RawContent)
		if page.Truncated && strings.HasSuffix(page.RawContent, "max_tokens.]") {
			cut++
		}
	}
	if used > 150 || cut == 0 {
		t.Errorf("%d tokens used of 150, and %d pages say that they are cut", used, cut)
	}
}

func TestValidatorsFromAnAnswerMakeAConditionalRead(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"v1"`)
		http.ServeContent(w, r, "a.html", time.Date(2026, 5, 1, 9, 0, 0, 0, time.UTC), strings.NewReader(story))
	}})
	o := start(t)
	page := o.page(fields{"urls": urls})
	if page.LastModified != "2026-05-01T09:00:00Z" {
		t.Errorf("last_modified = %q", page.LastModified)
	}
	for _, request := range []fields{{"etag": page.Etag}, {"etag": "v1"}, {"if_modified_since": page.LastModified}, {"if_modified_since": "Sat, 02 May 2026 00:00:00 GMT"}} {
		request["urls"] = urls
		if failed := o.extract(request).FailedResults; len(failed) != 1 || failed[0].Outcome != "not_modified" {
			t.Errorf("%v: %+v, want not_modified", request, failed)
		}
	}
}

func TestLogsTraceAReadWithoutItsPathOrText(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/secret-path": {Body: story}})
	o := start(t, withKeys(t, "keys: [{name: ada, key: sesame-1234567890123456}]"))
	query := "first words\nlevel=ERROR " + strings.Repeat("and ", 20) + "last"
	body, _ := json.Marshal(fields{"urls": site.URL + "/secret-path?token=1", "query": query, "api_key": "sesame-1234567890123456"})
	answer := decode[wire.ExtractResponse](t, o.call(http.MethodPost, "/extract", string(body), nil), http.StatusOK)
	o.call(http.MethodGet, "/"+site.URL+"/secret-path", "", header{"Authorization": "Bearer wrong-sesame"})

	log := o.log.String()
	host, _ := url.Parse(site.URL)
	for _, want := range []string{"request_id=" + answer.RequestID + " key=ada host=" + host.Hostname() + " status=200 outcome=ok", "pages_read=1", "first words"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
	for _, unwanted := range []string{"secret-path", "token", "bitter", "sesame", "last", "\nlevel=ERROR"} {
		if strings.Contains(log, unwanted) {
			t.Errorf("the log holds %q:\n%s", unwanted, log)
		}
	}
}

func TestAPauseIsLoggedUnderTheRequestThatMetIt(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Status: http.StatusTooManyRequests})
	o := start(t)
	want := `msg="host paused" request_id=` + o.extract(fields{"urls": urls}).RequestID
	if log := o.log.String(); !strings.Contains(log, want) {
		t.Errorf("the log lacks %q:\n%s", want, log)
	}
}

func TestAnAnswerCountsAsInFlightUntilItsCallerHasTakenIt(t *testing.T) {
	// It is larger than the buffers of a loopback connection.
	text := strings.Repeat(strings.Repeat(sentence, 100)+"\n\n", 4000)
	_, large := sites(t, 2, testsite.Page{Header: header{"Content-Type": "text/plain"}, Body: text})
	_, medium := sites(t, 1, testsite.Page{Header: header{"Content-Type": "text/plain"}, Body: text[:len(text)/2]})
	o := start(t, func(c *reader.Config, _ *Config) { c.BytesInFlight = 7 * len(text) })
	slow, err := http.Get(o.url + "/" + large[0])
	if err != nil {
		t.Fatal(err)
	}
	defer slow.Body.Close()
	if used, _ := o.service.Reader.BytesInFlight(); used < 3*len(text) {
		t.Errorf("%d bytes are in flight for an answer of %d", used, len(text))
	}
	if r := o.call(http.MethodGet, "/"+large[1], "", header{"X-Timeout": "2"}); r.status == http.StatusOK || !strings.Contains(r.body, "memory") {
		t.Errorf("a second such page got %d %.200s", r.status, r.body)
	}
	// One who wants less than an equal share gets it, and the unread answer is cut off.
	o.page(fields{"urls": medium, "max_tokens": 100})
	if _, err := io.Copy(io.Discard, slow.Body); err == nil {
		t.Error("the unread answer was kept")
	}
}

func TestOverloadIsRefusedAndAHangUpFreesItsPages(t *testing.T) {
	arrived, left := make(chan struct{}), make(chan struct{})
	_, silent := sites(t, 2, testsite.Page{Handler: func(_ http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		<-r.Context().Done()
		left <- struct{}{}
	}})
	_, good := sites(t, 1, testsite.Page{Body: story})
	o := start(t, func(_ *reader.Config, c *Config) { c.Service.PagesInFlight = 2 })

	ctx, hangUp := context.WithCancel(t.Context())
	body, _ := json.Marshal(fields{"urls": silent})
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, o.url+"/extract", strings.NewReader(string(body)))
	go func() { _, _ = http.DefaultTransport.RoundTrip(req) }()
	<-arrived
	<-arrived
	r := o.call(http.MethodGet, "/"+good[0], "", nil)
	if wantProblem(t, r, http.StatusServiceUnavailable, "in flight"); r.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	hangUp()
	<-left
	<-left
	for o.service.PagesAdmitted() > 0 {
		time.Sleep(time.Millisecond)
	}
	o.page(fields{"urls": good})
}

// BenchmarkTenSlowSites reports a call's time as a multiple of one site's.
func BenchmarkTenSlowSites(b *testing.B) {
	const delay = 500 * time.Millisecond
	o := start(b)
	for b.Loop() {
		_, urls := sites(b, 10, testsite.Page{Body: story, Delay: delay})
		if read := len(o.extract(fields{"urls": urls}).Results); read != 10 {
			b.Fatalf("%d pages were read", read)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(delay), "x-one-site")
}
