// Package robotscache answers whether a site lets an AI agent read a URL.
//
// It reads robots.txt by RFC 9309, with Crawl-delay and the Content-Signal and
// Content-Usage lines. [Parse] compiles one file, a [Cache] keeps one file per
// origin for at most 24 hours, and [PageSignals] reads what a page's own headers
// and meta tags add. Any "no" is final, and silence allows.
package robotscache

import (
	"net/url"
	"time"
)

// Rules is one robots.txt as it applies to one bot. It is immutable and safe
// for concurrent use. The zero value allows everything.
type Rules struct {
	own policy // the groups that name the bot, or else the * groups
	// okur holds the groups that name Okur when the bot has another name.
	// They can only refuse, so that renaming the bot undoes no site's "no".
	okur    policy
	license string // the signal for an RSL License line
}

// A policy is what a set of groups says.
type policy struct {
	rules   []rule // in order of precedence
	signals []topic
	delay   time.Duration
}

// A rule is one Allow or Disallow line.
type rule struct {
	pattern pattern
	written string
	line    int
	group   int
	allow   bool
}

// A Decision is what robots.txt says about one URL. The URL may be read if
// Allowed is true and AIRefused is false.
type Decision struct {
	Allowed       bool   // by the Allow and Disallow lines
	AIRefused     bool   // ai-input=no, or an equal signal
	SearchRefused bool   // search=no
	Rule          string // the deciding line in at most 200 printable bytes, or "" if none applies
	Line          int    // its number, counted from 1
	CrawlDelay    time.Duration
	Signals       []string // every signal that applies, such as "ai-train=no"
}

// Decide applies the rules to the path and query of u.
func (r *Rules) Decide(u *url.URL) Decision {
	var buffer [2]target
	targets := appendTargets(buffer[:0], u)
	decision := Decision{Allowed: true, CrawlDelay: max(r.own.delay, r.okur.delay)}
	if targets[0].raw != robotsPath {
		if deciding := r.decidingRule(targets); deciding != nil {
			decision.Allowed, decision.Rule, decision.Line = deciding.allow, deciding.String(), deciding.line
		}
	}
	for _, t := range targets {
		decision.addSignals(r.own.signals, t)
		decision.addSignals(r.okur.signals, t)
	}
	if r.license != "" {
		decision.Signals = append(decision.Signals, r.license)
	}
	return decision
}

// decidingRule returns a Disallow that holds for any of the targets, or else
// the Allow that lets the first one in, or nil.
func (r *Rules) decidingRule(targets []target) *rule {
	var allowing *rule
	for i, t := range targets {
		own := r.own.match(t)
		if own != nil && !own.allow {
			return own
		}
		if okur := r.okur.match(t); okur != nil && !okur.allow {
			return okur
		}
		if i == 0 {
			allowing = own
		}
	}
	return allowing
}

// match returns the longest rule that matches t. On a tie an Allow beats only a
// Disallow of its own group: a CDN that puts "Allow: /" ahead of the site's file
// must not cancel the site's "Disallow: /".
func (p *policy) match(t target) *rule {
	var allowing *rule
	for i := range p.rules {
		r := &p.rules[i]
		if allowing != nil {
			if len(r.pattern.text) < len(allowing.pattern.text) {
				break
			}
			if r.group == allowing.group {
				continue
			}
		}
		if !r.pattern.matches(t) {
			continue
		}
		if !r.allow {
			return r
		}
		allowing = r
	}
	return allowing
}

func (r *rule) String() string {
	if r.allow {
		return "Allow: " + r.written
	}
	return "Disallow: " + r.written
}

func (d *Decision) addSignals(topics []topic, t target) {
	for i := range topics {
		s := topics[i].match(t)
		if s == nil {
			continue
		}
		d.Signals = appendNew(d.Signals, s.text)
		d.SearchRefused = d.SearchRefused || s.refusesSearch()
		if s.refusesAI() && !d.AIRefused {
			d.AIRefused = true
			if d.Allowed {
				d.Rule, d.Line = s.String(), s.line
			}
		}
	}
}
