package wire

import (
	"github.com/okur-reader/okur/api/service"
)

// Extract returns the fields as a request to extract.
func (f Fields) Extract() (service.ExtractRequest, error) {
	var r ExtractRequest
	var shared ReadOptions
	err := f.Decode(&r, &shared)
	return service.ExtractRequest{
		URLs:            r.URLs,
		Options:         shared.options(value(r.Query), value(r.Timeout)),
		Cursor:          value(r.Cursor),
		ETag:            value(r.Etag),
		IfModifiedSince: value(r.IfModifiedSince),
	}, err
}

// Search returns the fields as a request to search.
func (f Fields) Search() (service.SearchRequest, error) {
	var r SearchRequest
	var shared ReadOptions
	if err := f.Decode(&r, &shared); err != nil {
		return service.SearchRequest{}, err
	}
	raw := value(r.IncludeRawContent)
	switch format := Format(raw.Way); {
	case format.Valid():
		shared.Format = &format
	case format != "":
		return service.SearchRequest{}, service.Invalid("include_raw_content must be true, false, markdown or text, not %.40q", raw.Way)
	}
	return service.SearchRequest{
		Options:        shared.options(r.Query, value(r.Timeout)),
		MaxResults:     value(r.MaxResults),
		ReadPages:      r.ReadPages,
		RawContent:     raw.On,
		IncludeDomains: value(r.IncludeDomains),
		ExcludeDomains: value(r.ExcludeDomains),
		DomainsMode:    value(r.IncludeDomainsMode),
		TimeRange:      value(r.TimeRange),
		StartDate:      value(r.StartDate),
		EndDate:        value(r.EndDate),
		Days:           value(r.Days),
		Language:       value(r.Language),
		Country:        value(r.Country),
		Topic:          value(r.Topic),
		Depth:          value(r.SearchDepth),
		ExactMatch:     value(r.ExactMatch),
		WantsAnswer:    value(r.IncludeAnswer).On,
	}, nil
}

func (o ReadOptions) options(query string, timeout float64) service.Options {
	return service.Options{
		Format:          string(value(o.Format)),
		Scope:           string(value(o.Scope)),
		Selector:        value(o.Selector),
		ExcludeSelector: value(o.ExcludeSelector),
		IncludeLinks:    o.IncludeLinks,
		IncludeImages:   value(o.IncludeImages),
		Query:           query,
		ChunksPerSource: value(o.ChunksPerSource),
		MaxTokens:       o.MaxTokens,
		Render:          string(value(o.Render)),
		Timeout:         timeout,
	}
}

// value returns what p points to, or the zero value for an absent field.
func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
