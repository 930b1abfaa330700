package rest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testsite"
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
