package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
)

func TestLabelsFollowTheReference(t *testing.T) {
	const sentence = "The ferry keeps running twice a day all through the winter."
	source := `<div>Fares</div><div>` + sentence + `</div><div>Log in</div>` + strings.Repeat(`<div>Menu</div>`, 9) +
		`<h1>Fares</h1><p>` + sentence + `</p><p>Bicycles go free when there is room on deck.</p><p>Anna</p><p>Share this</p>`
	menu := make([]float32, 12)
	tests := []struct {
		name     string
		record   corpus.Record
		want     []float32
		labelled int
	}{
		{
			"the copy in the right place, and a name out of order",
			corpus.Record{Corpus: "wcxb-dev", Text: "Anna\nFares\n" + sentence + "\nBicycles go free when there is room on deck."},
			slices.Concat(menu, []float32{1, 1, 1, 1, 0}), 17,
		},
		{
			"snippets label only their units",
			corpus.Record{Corpus: "trafilatura-dev", With: []string{"room on  deck"}, Without: []string{"Share this"}},
			slices.Concat(menu, []float32{0, 0, 1, 0, 0}), 2,
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.record.HTML = source
			p, err := newPage(&tt.record)
			if err != nil {
				t.Fatal(err)
			}
			labelled := len(slices.DeleteFunc(p.weights, func(w float32) bool { return w == 0 }))
			if !slices.Equal(p.labels, tt.want) || labelled != tt.labelled {
				t.Errorf("labels = %v with %d weighted, want %v with %d", p.labels, labelled, tt.want, tt.labelled)
			}
		})
	}
}

func TestPagesOfOneSiteShareAFold(t *testing.T) {
	for address, want := range map[string]string{
		"https://www.harbour.co.uk/a":                            "harbour.co.uk",
		"https://forum.harbour.co.uk/b":                          "harbour.co.uk",
		"https://web.archive.org/web/2015/http://harbour.co.uk/": "harbour.co.uk",
		"https://example.com/":                                   "id",
		"http://fakehost/test/page.html":                         "id",
	} {
		if got := siteOf(&corpus.Record{ID: "id", URL: address}); got != want {
			t.Errorf("siteOf(%s) = %q, want %q", address, got, want)
		}
	}
}

func TestCheckFailsPastEachLimit(t *testing.T) {
	for want, spoil := range map[string]func(*report){
		"":                      func(*report) {},
		"zyte-dev scores 0.900": func(r *report) { r.matches[zyte][0].Shared = 9 },
		"7 in silence":          func(r *report) { r.lossy, r.silent = 7, 7 },
		"0.900 of the documentation pages are intact": func(r *report) { r.intact = 90 },
		"furniture is let in":                         func(r *report) { r.leaked = 10 },
	} {
		scores := report{matches: map[string][]corpus.Match{}, manuals: 100, intact: 100, furniture: 100}
		for name := range floors {
			scores.matches[name] = []corpus.Match{{Shared: 10, Got: 10, Wanted: 10}}
		}
		spoil(&scores)
		if err := scores.check(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("check = %v, want %q", err, want)
		}
	}
}

func TestADocumentationPageIsContentFromItsFirstBlockToItsLast(t *testing.T) {
	const sentence = "The gauge is read every ten minutes, and its readings are kept for a year and a day."
	letters := corpus.Letters(sentence)
	p, err := newPage(&corpus.Record{
		Generator: "sphinx-python",
		HTML: `<div><a href="/gauge">Gauges</a></div><div>Previous topic</div><h2>Gauges</h2><p>` + sentence +
			`</p><p>Note</p><p><a href="#a">On this page</a></p><p>Mind the gap</p><div><a href="/">Home</a></div>`,
		Keep: []corpus.Block{{Head: "gauges", Length: 6}, {Head: letters[:30], Tail: letters[len(letters)-30:], Length: len(letters)}, {Head: "mindthegap", Length: 10}},
		Drop: []corpus.Block{{Head: "previoustopic", Length: 13}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if want := []float32{0, 0, 1, 1, 1, 0, 1, 0}; !slices.Equal(p.labels, want) || p.weights[5] != 0 || p.site != "sphinx" {
		t.Errorf("labels = %v with weights %v in the fold of %q, want %v and no weight on the inner link", p.labels, p.weights, p.site, want)
	}
}
