package search_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/search"
)

const (
	mwmblReply = `[
		{"url":"https://a.test/t","title":[{"value":"Green ","is_bold":false},{"value":"tea","is_bold":true}],"extract":[{"value":"Steep."}]},
		{"url":"https://b.test/","title":[{"value":"B"}],"extract":[]}]`
	wikipediaReply = `{"query":{"search":[{"title":"AC/DC & çay?","timestamp":"2026-05-01T09:00:00Z",
		"snippet":"Green <span class=\"searchmatch\">tea</span> is &quot;&lt;b&gt;&quot;"}]}}`
)

func starterAt(mwmblURL, wikipediaURL string) search.Config {
	config := allAt("starter", mwmblURL)
	config.WikipediaURL = wikipediaURL + "/{language}"
	return config
}

func TestStarterMergesItsSourcesAndNamesTheirLicences(t *testing.T) {
	mwmbl, wikipedia := newMock(t, 200, mwmblReply), newMock(t, 200, wikipediaReply)
	config := starterAt(mwmbl.URL, wikipedia.URL)
	config.Contact = "ops@okur.test"
	results := find(t, config, search.Query{Text: "green tea", TimeRange: "day", News: true, Country: "tr"})

	checkHits(t, results,
		search.Hit{Title: "Green tea", URL: "https://a.test/t", Snippet: "Steep."},
		search.Hit{Title: "AC/DC & çay?", URL: wikipedia.URL + "/en/wiki/AC/DC_&_%C3%A7ay%3F", Snippet: `Green tea is "<b>"`, Published: "2026-05-01"},
		search.Hit{Title: "B", URL: "https://b.test/"})
	for _, note := range []string{"CC BY-NC-SA 4.0", "CC BY-SA 4.0", "no time filter", "no news", "no country"} {
		checkNote(t, results, note)
	}
	if !results.TimeFilterIgnored || mwmbl.last().url.String() != "/api/v1/search/?s=green+tea" {
		t.Errorf("TimeFilterIgnored = %t; Mwmbl was asked for %s", results.TimeFilterIgnored, mwmbl.last().url)
	}
	checkSent(t, wikipedia.last(), "action=query&list=search&format=json&srsearch=green tea")
	if got := wikipedia.last().header.Get("User-Agent"); got != "Okur/1.0 (test) (ops@okur.test)" {
		t.Errorf("User-Agent = %s, want the contact in it", got)
	}
}

func TestOnlyKnownCodesChooseAWikipedia(t *testing.T) {
	mwmbl, wikipedia := newMock(t, 200, "[]"), newMock(t, 200, wikipediaReply)
	for language, want := range map[string]string{"Turkish": "tr", "nb-NO": "no", "pt_BR": "pt", "evil.test/": "en", "tlh": "en"} {
		find(t, starterAt(mwmbl.URL, wikipedia.URL), search.Query{Text: "tea", Language: language})
		if got := wikipedia.last().url.Path; got != "/"+want+"/w/api.php" {
			t.Errorf("%s: asked for %s, want the edition %s", language, got, want)
		}
	}
}

func TestWikipediaIsNotAskedInVain(t *testing.T) {
	mwmbl, wikipedia := newMock(t, 200, mwmblReply), newMock(t, 200, wikipediaReply)
	find(t, starterAt(mwmbl.URL, wikipedia.URL), search.Query{Text: "tea", IncludeDomains: []string{"a.test"}})
	find(t, starterAt(mwmbl.URL, wikipedia.URL), search.Query{Text: "tea", IncludeDomains: []string{"de.wikipedia.org"}})
	if wikipedia.count() != 1 || wikipedia.last().url.Path != "/de/w/api.php" {
		t.Errorf("%d requests, the last for %s; want one, to the German edition", wikipedia.count(), wikipedia.last().url)
	}
}

func TestMwmblWithAKey(t *testing.T) {
	mwmbl := newMock(t, 200, `{"results":[{"url":"https://a.test/t","title":"Tea","content":"Steep.","score":3}]}`)
	wikipedia := newMock(t, 200, `{"query":{"search":[]}}`)
	config := starterAt(mwmbl.URL, wikipedia.URL)
	config.MwmblKey = secretKey
	checkHits(t, find(t, config, search.Query{Text: "tea"}), search.Hit{Title: "Tea", URL: "https://a.test/t", Snippet: "Steep."})
	if sent := mwmbl.last(); sent.url.String() != "/api/v2/search/?q=tea" || sent.header.Get("X-API-Key") != secretKey {
		t.Errorf("sent %+v", sent)
	}
	if wikipedia.last().header.Get("X-API-Key") != "" {
		t.Error("Mwmbl's key went to Wikipedia")
	}
	config.MwmblURL = newMock(t, 401, "").URL
	checkFailure(t, config, "check --mwmbl-key")
}

func TestASourceThatHangsCostsOnlyItsOwnResults(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	results, err := newEngine(t, starterAt(hanging(t), newMock(t, 200, wikipediaReply).URL)).Search(ctx, search.Query{Text: "tea"})
	if err != nil || len(results.Hits) != 1 {
		t.Fatalf("got %+v, %v, want Wikipedia's hit", results, err)
	}
	checkNote(t, results, "Mwmbl did not answer in time")
}

func TestStarterKeepsToItsSourcesLimits(t *testing.T) {
	for contact, want := range map[string]int{"": 10, "ops@okur.test": 12} {
		mwmbl, wikipedia := newMock(t, 429, "", "Retry-After", "600"), newMock(t, 200, wikipediaReply)
		config := starterAt(mwmbl.URL, wikipedia.URL)
		config.Contact = contact
		engine, answered := newEngine(t, config), 0
		for range 12 {
			if _, err := engine.Search(t.Context(), search.Query{Text: "tea"}); err == nil {
				answered++
			}
		}
		if mwmbl.count() != 1 || wikipedia.count() != want || answered != want {
			t.Errorf("contact %q: Mwmbl was asked %d times and Wikipedia %d for %d answers, want 1 and %d",
				contact, mwmbl.count(), wikipedia.count(), answered, want)
		}
	}
}

func TestWikipediasRefusalNamesTheContactFlag(t *testing.T) {
	for contact, want := range map[string]bool{"": true, "ops@okur.test": false} {
		config := starterAt(newMock(t, 500, "").URL, newMock(t, 403, "").URL)
		config.Contact = contact
		if _, err := newEngine(t, config).Search(t.Context(), search.Query{Text: "tea"}); err == nil || strings.Contains(err.Error(), "--contact") != want {
			t.Errorf("contact %q: %v", contact, err)
		}
	}
}
