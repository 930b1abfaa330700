package reader

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/okur-reader/okur/reader/turn"
	"github.com/okur-reader/okur/robotscache"
)

// A Permission is what lets Okur ask for a URL, as far as that can be known
// before asking.
type Permission struct {
	Rule   SiteRule
	Robots robotscache.Decision
}

// Check reports whether Read would ask for rawURL. It fetches robots.txt but
// not the page, whose own headers and markup may still refuse. Every error is
// a *Refusal.
func (r *Reader) Check(ctx context.Context, rawURL string) (Permission, error) {
	target, err := ParseURL(rawURL)
	if err != nil {
		return Permission{}, err
	}
	permission, err := r.mayAsk(ctx, target, Options{})
	if err == nil {
		var raw *url.URL
		if raw, err = r.rawFile(ctx, target, Options{}); raw != nil {
			permission, err = r.mayAsk(ctx, raw, Options{})
		}
	}
	if err != nil {
		return permission, RefusalOf(err)
	}
	return permission, nil
}

// mayAsk is consent, and the test that the host is not paused.
func (r *Reader) mayAsk(ctx context.Context, target *url.URL, opts Options) (Permission, error) {
	permission, err := r.consent(ctx, target, turn.Page, opts)
	if err == nil {
		err = r.notPaused(ctx, target)
	}
	return permission, err
}

// consent asks the operator's rules about target, and then robots.txt unless that is the target.
func (r *Reader) consent(ctx context.Context, target *url.URL, kind turn.Kind, opts Options) (Permission, error) {
	permission := Permission{Rule: r.SiteRule(target)}
	if refusal := permission.Rule.Refusal(); refusal != nil {
		return permission, refusal
	}
	if kind == turn.Robots {
		return permission, nil
	}
	defer opts.timed(StageRobots)()
	decision, err := r.decide(ctx, target)
	if unavailable, ok := errors.AsType[*robotscache.Unavailable](err); ok {
		refusal := *RefusalOf(unavailable.Err)
		if refusal.Outcome != AddressBlocked && refusal.Outcome != OperatorBlocked {
			refusal.RetryAfter = max(refusal.RetryAfter, time.Until(unavailable.Until))
		}
		return permission, &refusal
	}
	if err != nil {
		return permission, err
	}
	permission.Robots = decision

	var refusal *Refusal
	switch {
	case !decision.Allowed:
		refusal = refuse(RobotsDisallowed, "robots.txt disallows this page (line %d, %q)", decision.Line, decision.Rule)
		if kind == turn.Page && r.allowsWithoutQuery(ctx, target) {
			refusal.Reason += "; the same address without its query string is allowed"
		}
	case decision.AIRefused:
		refusal = refuse(AIInputRefused, "the site's robots.txt declines use as AI input (line %d, %q)", decision.Line, decision.Rule)
	default:
		return permission, nil
	}
	refusal.NoSnippet = decision.AIRefused && decision.SearchRefused
	return permission, refusal
}

// allowsWithoutQuery finds the refusal that is only for a query such as "?utm_source=".
func (r *Reader) allowsWithoutQuery(ctx context.Context, target *url.URL) bool {
	if target.RawQuery == "" && !target.ForceQuery {
		return false
	}
	bare := *target
	bare.RawQuery, bare.ForceQuery = "", false
	decision, err := r.decide(ctx, &bare)
	return err == nil && decision.Allowed && !decision.AIRefused
}

// Refusal returns why the rule forbids every request, or nil.
func (rule SiteRule) Refusal() *Refusal {
	switch {
	case rule.Block:
		return refuse(OperatorBlocked, "the operator's site rule for %s says block", rule.Domain)
	case rule.TitleOnly:
		return refuse(OperatorBlocked, "the operator's site rule for %s says title_only", rule.Domain)
	}
	return nil
}

// signals returns what a response says about its use, with what robots.txt
// said, or a refusal. Meta looks up the page's meta tags and may be nil.
func (r *Reader) signals(permission Permission, header http.Header, meta func(string) []string) ([]string, error) {
	verdict := robotscache.PageSignals(r.config.BotName, header, meta)
	if verdict.Refusal != "" {
		refusal := refuse(AIInputRefused, "the page declines use as AI input (%s)", verdict.Refusal)
		refusal.NoSnippet = verdict.SearchRefused || permission.Robots.SearchRefused
		return nil, refusal
	}
	return withNew(slices.Clone(permission.Robots.Signals), verdict.Signals), nil
}
