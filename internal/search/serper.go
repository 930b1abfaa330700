package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
)

type serper struct {
	*endpoint
	base string
}

type serperQuery struct {
	Text     string `json:"q"`
	Count    int    `json:"num"`
	Country  string `json:"gl,omitempty"`
	Language string `json:"hl,omitempty"`
	Period   string `json:"tbs,omitempty"`
}

func newSerper(config Config) (provider, error) {
	s := &serper{newEndpoint("Serper", config), cmp.Or(config.SerperURL, "https://google.serper.dev")}
	s.header.Set("X-API-KEY", config.SerperKey)
	return s, nil
}

func (s *serper) search(ctx context.Context, req *request, results *Results) error {
	query := serperQuery{
		// Google ignores words past the 32nd, so more site: terms would not count.
		Text:     req.domains.withSites(req.text, queryLimit{characters: 2048, words: 32}),
		Count:    req.hitsToAsk(),
		Country:  strings.ToLower(req.locale.country),
		Language: serperLanguage(req.locale),
		Period:   serperPeriod(req.period),
	}
	r, err := s.ask(ctx, query, req.news)
	// The refusal is not remembered: it is reported to come and go, and a plan can change.
	if plain := query.forFreePlan(req); err == nil && needsPaidPlan(r) && plain != query && plain.Text != "" {
		results.note("Serper's free plan takes no operators, quotes or lists of over %d, so the search was sent again as plain words. "+
			"include_domains and exclude_domains still hold, but results may be fewer.", freePlanHits)
		r, err = s.ask(ctx, plain, req.news)
	}
	if err != nil {
		return err
	}
	return s.read(r, results)
}

func (s *serper) ask(ctx context.Context, query serperQuery, news bool) (*reply, error) {
	body, err := json.Marshal(query)
	if err != nil {
		return nil, err
	}
	path := "/search"
	if news {
		path = "/news"
	}
	return s.send(ctx, http.MethodPost, s.base+path, body)
}

const freePlanHits = 10

func needsPaidPlan(r *reply) bool {
	return r.status == http.StatusBadRequest && r.mentions("not allowed for free accounts")
}

var (
	exclusion = regexp.MustCompile(`(^|[ (])-("[^"]*"|[^\s\d-]\S*)`)
	operator  = regexp.MustCompile(`\b(site|filetype|ext|related|cache|before|after|(all)?in(title|url|text|anchor)):|\b(OR|AND)\b|["“”„()|*]`)
)

// forFreePlan returns the query without Google's syntax. A few included
// domains stay as words, which draws their pages into the short list.
func (q serperQuery) forFreePlan(req *request) serperQuery {
	const mostDomains = 3
	q.Text, q.Count = operator.ReplaceAllString(exclusion.ReplaceAllString(req.text, " "), " "), freePlanHits
	if req.domains.restricts() && len(req.domains.include) <= mostDomains {
		q.Text += " " + strings.Join(req.domains.include, " ")
	}
	q.Text = oneLine(q.Text)
	return q
}

func (s *serper) read(r *reply, results *Results) error {
	switch {
	case r.status == http.StatusForbidden, r.status == http.StatusUnauthorized:
		return errors.New("the key was rejected by Serper; check --serper-key")
	case r.status == http.StatusBadRequest && r.mentions("not enough credits"):
		return errors.New("the Serper account is out of credits; buy more, or choose another --search-provider")
	case needsPaidPlan(r):
		return errors.New("the search is not allowed on Serper's free plan; try plainer words and no dates, buy credits, or choose another --search-provider")
	case r.status == http.StatusBadRequest:
		return errors.New("the search was rejected by Serper (400); try a simpler query, or without language and country")
	}
	var answer struct {
		Organic, News    []struct{ Title, Link, Snippet, Date text }
		SearchParameters json.RawMessage
	}
	if err := s.decode(r, &answer); err != nil {
		return err
	}
	if answer.Organic == nil && answer.News == nil && answer.SearchParameters == nil {
		return s.unexpected()
	}
	for _, hit := range append(answer.Organic, answer.News...) {
		results.Hits = append(results.Hits, Hit{string(hit.Title), string(hit.Link), string(hit.Snippet), hit.Date.date()})
	}
	return nil
}

func serperLanguage(l locale) string {
	switch {
	case l.language == "zh" && l.traditional:
		return "zh-tw"
	case l.language == "zh":
		return "zh-cn"
	case l.language == "pt" && listed("BR PT", l.dialect):
		return "pt-" + strings.ToLower(l.dialect)
	case l.language == "nb":
		return "no"
	}
	return l.language
}

func serperPeriod(p period) string {
	if p.hasDates() {
		start, end := p.closed()
		return "cdr:1,cd_min:" + start.Format("1/2/2006") + ",cd_max:" + end.Format("1/2/2006")
	}
	if p.named != "" {
		return "qdr:" + p.named[:1]
	}
	return ""
}
