package search

import (
	"cmp"
	"errors"
	"strings"
	"time"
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

// A period is either a named range that ends now, or lies between two days.
type period struct {
	named      string
	start, end time.Time // either may be zero
}

func newPeriod(q Query, results *Results) (period, error) {
	p := period{start: q.Start, end: q.End}
	if !p.start.IsZero() && !p.end.IsZero() && day(p.end) < day(p.start) {
		return p, errors.New("end_date is before start_date")
	}
	typed := strings.ToLower(strings.TrimSpace(q.TimeRange))
	if typed == "" {
		return p, nil
	}
	if p.hasDates() {
		results.note("time_range was ignored, because dates were given too.")
		return p, nil
	}
	for _, r := range namedRanges {
		if typed == r.name || typed == r.name[:1] {
			return period{named: r.name}, nil
		}
	}
	return p, errors.New("time_range must be day, week, month or year")
}

var namedRanges = [...]struct {
	name string
	days int
}{{"day", 1}, {"week", 7}, {"month", 31}, {"year", 365}}

func (p period) hasDates() bool { return !p.start.IsZero() || !p.end.IsZero() }

// closed fills in a missing end, for providers that want both.
func (p period) closed() (start, end time.Time) {
	// Tomorrow has begun somewhere.
	start, end = cmp.Or(p.start, time.Unix(0, 0).UTC()), cmp.Or(p.end, time.Now().UTC().AddDate(0, 0, 1))
	if end.Before(start) {
		return cmp.Or(p.start, p.end), cmp.Or(p.end, p.start)
	}
	return start, end
}

// excludes reports whether a hit's date is known to lie outside the period.
func (p period) excludes(hit Hit) bool {
	start, end := p.closed()
	return hit.Published != "" && (hit.Published < day(start) || hit.Published > day(end))
}

func day(t time.Time) string { return t.Format(time.DateOnly) }
