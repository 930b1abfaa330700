package search

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"
)

// A request is a Query that has been checked and put in one form.
type request struct {
	text    string
	count   int
	news    bool
	domains domainFilter
	period  period
	locale  locale
}

func newRequest(q Query, results *Results) (*request, error) {
	req := &request{text: oneLine(q.Text), count: cmp.Or(max(q.Count, 0), 10), news: q.News}
	if req.text == "" {
		return nil, errors.New("the query is blank")
	}
	var err error
	if req.domains, err = newDomainFilter(q); err != nil {
		return nil, err
	}
	if req.period, err = newPeriod(q, results); err != nil {
		return nil, err
	}
	req.locale = newLocale(q, results)
	if q.ExactMatch {
		req.text = quoted(req.text)
		results.note("exact_match: the quoted words went to the provider, and Okur did not check that each page holds them.")
	}
	return req, nil
}

// quoted makes a phrase of the whole text, unless it has phrases already.
func quoted(text string) string {
	text = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(text)
	if strings.Contains(text, `"`) {
		return text
	}
	return `"` + text + `"`
}

// hitsToAsk leaves room for the filters. It stays at 10 where it can,
// because Serper charges more for a longer list.
func (r *request) hitsToAsk() int {
	if r.count <= 10 && len(r.domains.include)+len(r.domains.exclude) == 0 {
		return 10
	}
	return 20
}

// A queryLimit is the longest query that a provider takes.
type queryLimit struct{ characters, words int }

func (l queryLimit) holds(text string) bool {
	return utf8.RuneCountInString(text) <= l.characters && strings.Count(text, " ") < l.words
}

// fit drops words from the end of text until the limit holds, and says so.
func (l queryLimit) fit(text, providerName string, results *Results) string {
	if l.holds(text) {
		return text
	}
	results.note("%s takes at most %d characters and %d words, so the end of the query was left out.", providerName, l.characters, l.words)
	words := strings.Fields(shorten(text, l.characters))
	return strings.Join(words[:min(len(words), l.words)], " ")
}
