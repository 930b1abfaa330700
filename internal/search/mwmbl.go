package search

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

type mwmbl struct {
	*freeEndpoint
	base  string
	keyed bool
}

func newMwmbl(config Config) *mwmbl {
	e := newEndpoint("Mwmbl", config)
	if config.MwmblKey != "" {
		e.header.Set("X-API-Key", config.MwmblKey)
	}
	return &mwmbl{newFreeEndpoint(e, 1, time.Second), cmp.Or(config.MwmblURL, "https://api.mwmbl.org"), config.MwmblKey != ""}
}

// segments is a text cut where its bold type begins and ends.
type segments []struct{ Value text }

func (s segments) String() string {
	var joined strings.Builder
	for _, segment := range s {
		joined.WriteString(string(segment.Value))
	}
	return joined.String()
}

func (m *mwmbl) search(ctx context.Context, req *request, results *Results) error {
	if m.keyed {
		return m.searchWithKey(ctx, req, results)
	}
	r, err := m.get(ctx, m.base+"/api/v1/search/", url.Values{"s": {req.text}})
	if err != nil {
		return err
	}
	var answer []struct {
		URL            text
		Title, Extract segments
	}
	if err := m.decode(r, &answer); err != nil {
		return err
	}
	if answer == nil {
		return m.unexpected()
	}
	for _, hit := range answer {
		results.Hits = append(results.Hits, Hit{Title: hit.Title.String(), URL: string(hit.URL), Snippet: hit.Extract.String()})
	}
	return nil
}

func (m *mwmbl) searchWithKey(ctx context.Context, req *request, results *Results) error {
	r, err := m.get(ctx, m.base+"/api/v2/search/", url.Values{"q": {req.text}})
	if err != nil {
		return err
	}
	switch r.status {
	case http.StatusUnauthorized:
		return errors.New("the key was rejected by Mwmbl; check --mwmbl-key")
	case http.StatusTooManyRequests:
		return errors.New("the key is over its rate or its monthly quota at Mwmbl; " + tryAgain(r.retryAfter()))
	}
	var answer struct {
		Results []struct{ URL, Title, Content text }
	}
	if err := m.decode(r, &answer); err != nil {
		return err
	}
	if answer.Results == nil {
		return m.unexpected()
	}
	for _, hit := range answer.Results {
		results.Hits = append(results.Hits, Hit{Title: string(hit.Title), URL: string(hit.URL), Snippet: string(hit.Content)})
	}
	return nil
}
