package rest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader/passage"
)

func TestPassagesFillABudgetUnlessTheirNumberIsGiven(t *testing.T) {
	var page strings.Builder
	for i := range 100 {
		fmt.Fprintf(&page, "<h2>Field %d</h2><p>The leaves of field %d are steamed for a minute, and then rolled by hand.</p>", i, i)
	}
	site := testsite.New(t, testsite.Pages{"/": {Body: "<main>" + page.String()}})
	o := start(t)
	three := o.page(fields{"urls": site.URL, "query": "steamed leaves", "max_tokens": 1500, "chunks_per_source": 3})
	filled := o.page(fields{"urls": site.URL, "query": "steamed leaves", "max_tokens": 1500})
	if len(three.Passages) > 3 || filled.Tokens <= 2*three.Tokens || filled.Tokens > 1500 || filled.Truncated {
		t.Errorf("three passages take %d tokens, and filled ones %d; truncated: %v", three.Tokens, filled.Tokens, filled.Truncated)
	}
}

func TestAQueryThatMatchesNothingHasANote(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}})
	o := start(t)
	for query, want := range map[string]bool{"zzyzx": true, "bitter": false} {
		notes := o.page(fields{"urls": site.URL, "query": query}).Notes
		if slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(note, "Nothing on the page matches") }) != want {
			t.Errorf("%q has the notes %q", query, notes)
		}
	}
}

func TestASnippetThatAnswersBetterIsKeptBesideThePassages(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}})
	o := start(t)
	o.provider.list(site.URL + "/")
	for snippet, kept := range map[string]bool{"Sencha tea costs 12 euros a tin.": true, "All about tea.": false} {
		o.provider.Hits[0].Snippet = snippet
		content := o.search(fields{"query": "bitter sencha tea costs"}).Results[0].Content
		if !strings.HasPrefix(content, sentence) || strings.HasSuffix(content, snippet) != kept {
			t.Errorf("content = %q", content)
		}
	}
}

func TestEachPartOfAPageGivesAnAddressOnce(t *testing.T) {
	page := "<main>" + strings.Repeat(`<p>Let the <a href="/kettle">kettle</a> cool, as said <a href="#top">above</a>, before the leaves go in.</p>`, 40)
	site := testsite.New(t, testsite.Pages{"/": {Body: page}})
	o := start(t)
	first := o.page(fields{"urls": site.URL, "scope": "page", "max_tokens": 300})
	second := o.page(fields{"urls": site.URL, "scope": "page", "cursor": first.NextCursor})
	for _, text := range []string{first.RawContent, second.RawContent} {
		if strings.Count(text, site.URL) != 1 || !strings.Contains(text, "[kettle]("+site.URL+"/kettle) cool, as said above,") {
			t.Errorf("the text is %q", text)
		}
	}
}

func TestAListOfLinksKeepsThePagesOwnAddress(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: `<nav><a href="/">Home</a></nav>` + story}})
	if text := start(t).page(fields{"urls": site.URL + "/", "scope": "links"}).RawContent; !strings.Contains(text, "[Home]("+site.URL+"/)") {
		t.Errorf("the list is %q", text)
	}
}

// teaSite has two pages that link to the kettle, the first only at its end.
func teaSite(t *testing.T) (urls []string, kettle string) {
	var one, two strings.Builder
	for i := range 30 {
		fmt.Fprintf(&one, `<p>The green leaves of field %d are <a href="/steam/%[1]d">steamed</a> for a minute, and then rolled by hand.</p>`, i)
		fmt.Fprintf(&two, `<p>No black leaf of garden %d is <a href="/steam/%[1]d">steamed</a>, since it must wither in the shade.</p>`, i)
	}
	site := testsite.New(t, testsite.Pages{
		"/green": {Body: "<main>" + one.String() + `<p>Let the <a href="/kettle">kettle</a> cool before it is poured on green tea.</p>`},
		"/black": {Body: `<main><p>Bring the <a href="/kettle">kettle</a> to a rolling boil for any black tea.</p>` + two.String()},
	})
	return []string{site.URL + "/green", site.URL + "/black"}, "(" + site.URL + "/kettle)"
}

func TestAnAnswerGivesAnAddressOnce(t *testing.T) {
	urls, kettle := teaSite(t)
	o := start(t)
	whole := o.extract(fields{"urls": urls}).Results
	total := whole[0].Tokens + whole[1].Tokens
	for name, tt := range map[string]struct {
		request fields
		want    [2]int
		cut     bool
	}{
		"whole pages":                   {fields{}, [2]int{1, 0}, false},
		"a budget that just holds them": {fields{"max_tokens": total}, [2]int{1, 0}, false},
		"the first link is cut off":     {fields{"max_tokens": 600}, [2]int{0, 1}, true},
		"passages":                      {fields{"query": "kettle"}, [2]int{1, 0}, false},
		"lists of links":                {fields{"scope": "links"}, [2]int{1, 1}, false},
	} {
		tt.request["urls"] = urls
		used := 0
		for i, page := range o.extract(tt.request).Results {
			used += page.Tokens
			if strings.Count(page.RawContent, kettle) != tt.want[i] || page.Truncated != tt.cut || page.Tokens != passage.Tokens(page.RawContent) {
				t.Errorf("%s: page %d has %d tokens: %q", name, i, page.Tokens, page.RawContent)
			}
		}
		if budget, ok := tt.request["max_tokens"].(int); ok && (used > budget || used < budget*3/4) {
			t.Errorf("%s: %d tokens of %d are used", name, used, budget)
		}
	}
}

func TestACursorFromALaterPageGoesOnWhereItEnded(t *testing.T) {
	urls, _ := teaSite(t)
	o := start(t)
	first := o.extract(fields{"urls": urls, "max_tokens": 600}).Results[1]
	text := first.RawContent + o.page(fields{"urls": urls[1], "cursor": first.NextCursor}).RawContent
	for i := range 30 {
		if strings.Count(text, fmt.Sprintf("garden %d ", i)) != 1 {
			t.Fatalf("garden %d is not once in %q", i, text)
		}
	}
	if alone := o.page(fields{"urls": urls[1]}); !strings.Contains(text, fmt.Sprintf("page has %d tokens", alone.Tokens)) {
		t.Errorf("the page has %d tokens, and the text is %q", alone.Tokens, text)
	}
}

func TestASearchGivesAnAddressOnceInPassagesAndOnceInWholePages(t *testing.T) {
	urls, kettle := teaSite(t)
	o := start(t)
	o.provider.list(urls...)
	var passages, pages string
	for _, hit := range o.search(fields{"query": "kettle", "include_raw_content": true}).Results {
		passages, pages = passages+hit.Content, pages+*hit.RawContent
	}
	if strings.Count(passages, kettle) != 1 || strings.Count(pages, kettle) != 1 || !strings.Contains(passages, "Bring the kettle to") {
		t.Errorf("the passages are %q, and the pages %q", passages, pages)
	}
}

func TestOpenWebUIsDocumentsEachKeepTheirAddresses(t *testing.T) {
	urls, kettle := teaSite(t)
	documents := post[[]wire.OpenWebUIDocument](start(t), "/open-webui/load", fields{"urls": urls})
	if !strings.Contains(documents[0].PageContent, kettle) || !strings.Contains(documents[1].PageContent, kettle) {
		t.Errorf("the documents are %+v", documents)
	}
}
