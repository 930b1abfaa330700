// Package siterules holds the operator's rules per site. A rule covers a domain
// with its subdomains, and can only tighten what the site itself allows.
package siterules

import (
	"cmp"
	"slices"
	"time"

	"github.com/okur-reader/okur/internal/domain"
)

// A Rule is what the operator asks for a site. The zero value asks nothing.
type Rule struct {
	Domain string // in lower case and punycode

	Block       bool // never fetched, and left out of search results
	TitleOnly   bool // never fetched, listed with title and link
	NoImages    bool
	NoRender    bool
	Delay       time.Duration // between pages
	Concurrency int           // pages at once; 0 sets no limit

	Since, Note string // for the record
	Public      bool   // may be listed on the bot page
}

// Rules is one parsed file. It is immutable, and a nil *Rules has no rules.
type Rules struct {
	byDomain map[string][]Rule // several where the file spells one domain in several ways
	public   []Rule
}

// For returns the strictest of all the rules that cover host, which has no port.
// Domain and the fields for the record are those of the nearest rule that blocks,
// or else of the nearest title_only rule, or else of the nearest rule.
func (r *Rules) For(host string) Rule {
	var merged Rule
	if r.Len() == 0 {
		return merged
	}
	for name := range domain.Lineage(domain.Canonical(host)) {
		for _, rule := range r.byDomain[name] {
			merged.tighten(rule)
		}
	}
	return merged
}

func (r *Rule) tighten(other Rule) {
	if r.Domain == "" || !r.Block && (other.Block || other.TitleOnly && !r.TitleOnly) {
		r.Domain, r.Since, r.Note, r.Public = other.Domain, other.Since, other.Note, other.Public
	}
	r.Block = r.Block || other.Block
	r.TitleOnly = r.TitleOnly || other.TitleOnly
	r.NoImages = r.NoImages || other.NoImages
	r.NoRender = r.NoRender || other.NoRender
	r.Delay = max(r.Delay, other.Delay)
	r.Concurrency = cmp.Or(min(r.Concurrency, other.Concurrency), r.Concurrency, other.Concurrency)
}

// Public returns the rules marked public, as they are written, sorted by domain.
func (r *Rules) Public() []Rule {
	if r == nil {
		return nil
	}
	return slices.Clone(r.public)
}

// Len returns the number of domains that have a rule.
func (r *Rules) Len() int {
	if r == nil {
		return 0
	}
	return len(r.byDomain)
}
