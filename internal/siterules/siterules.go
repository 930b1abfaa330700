// Package siterules holds the operator's rules per site. A rule covers a domain
// with its subdomains, and can only tighten what the site itself allows.
package siterules

import (
	"cmp"
	"slices"

	"github.com/okur-reader/okur/internal/domain"
	"github.com/okur-reader/okur/reader"
)

// An Entry is one site's rule as the file gives it.
type Entry struct {
	reader.SiteRule        // its Domain is in lower case and punycode
	Since, Note     string // for the record
	Public          bool   // may be listed on the bot page
}

// Rules is one parsed file. It is immutable, and a nil *Rules has no rules.
type Rules struct {
	byDomain map[string][]Entry // several where the file spells one domain in several ways
	public   []Entry
	stated   bool // the file has a list of sites, if only an empty one
}

// For returns the strictest of all the rules that cover host, which has no port.
// Domain is that of the nearest rule that blocks, or else of the nearest
// title_only rule, or else of the nearest rule.
func (r *Rules) For(host string) reader.SiteRule {
	var merged reader.SiteRule
	if r.Len() == 0 {
		return merged
	}
	for name := range domain.Lineage(domain.Canonical(host)) {
		for _, rule := range r.byDomain[name] {
			tighten(&merged, rule.SiteRule)
		}
	}
	return merged
}

func tighten(r *reader.SiteRule, other reader.SiteRule) {
	if r.Domain == "" || !r.Block && (other.Block || other.TitleOnly && !r.TitleOnly) {
		r.Domain = other.Domain
	}
	r.Block = r.Block || other.Block
	r.TitleOnly = r.TitleOnly || other.TitleOnly
	r.NoImages = r.NoImages || other.NoImages
	r.NoRender = r.NoRender || other.NoRender
	r.Delay = max(r.Delay, other.Delay)
	r.Concurrency = cmp.Or(min(r.Concurrency, other.Concurrency), r.Concurrency, other.Concurrency)
}

// Public returns the rules marked public, as they are written, sorted by domain.
func (r *Rules) Public() []Entry {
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
