package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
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
	body, err := json.Marshal(serperQuery{
		// Google ignores words past the 32nd, so more site: terms would not count.
		Text:     req.domains.withSites(req.text, queryLimit{characters: 2048, words: 32}),
		Count:    req.hitsToAsk(),
		Country:  strings.ToLower(req.locale.country),
		Language: serperLanguage(req.locale),
		Period:   serperPeriod(req.period),
	})
	if err != nil {
		return err
	}
	path := "/search"
	if req.news {
		path = "/news"
	}
	r, err := s.send(ctx, http.MethodPost, s.base+path, body)
	if err != nil {
		return err
	}
	return s.read(r, results)
}

func (s *serper) read(r *reply, results *Results) error {
	switch {
	case r.status == http.StatusForbidden, r.status == http.StatusUnauthorized:
		return errors.New("the key was rejected by Serper; check --serper-key")
	case r.status == http.StatusBadRequest && r.mentions("not enough credits"):
		return errors.New("the Serper account is out of credits; buy more, or choose another --search-provider")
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
