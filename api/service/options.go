package service

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/markdown"
)

// Options are the fields that every call takes. Zero values mean the defaults.
type Options struct {
	Format          string
	Scope           string
	Selector        string
	ExcludeSelector string
	IncludeLinks    *bool
	IncludeImages   bool
	Query           string
	ChunksPerSource int
	MaxTokens       *int
	Render          string
	Timeout         float64 // seconds
	// ListLinks makes Result.Links list the whole page's links, menus included.
	ListLinks bool
	// TextOnly says that the caller gets the answer from AsText, so that its
	// outline and citations count toward MaxTokens.
	TextOnly bool
	// MaxBytes, if set beside MaxTokens, bounds that text too.
	MaxBytes int
	// Together says that the caller reads the pages as one answer, so that an address
	// stands only in the first that has it. Leave it off for those who store each page apart.
	Together bool
}

// Plain reports whether plain text is wanted, rather than Markdown.
func (o Options) Plain() bool { return strings.EqualFold(strings.TrimSpace(o.Format), "text") }

// settings are Options once they are checked and the defaults filled in.
type settings struct {
	read    reader.Options
	write   markdown.Options
	query   string
	chunks  int
	budget  int // 0 means none
	timeout time.Duration
	// fills lets passages use the budget, and whole adds a ranked page's whole text.
	fills, whole bool
	noPassages   bool
	textOnly     bool
	maxBytes     int
	together     bool
}

func (o Options) settle(defaultTimeout time.Duration) (settings, error) {
	var check checker
	check.choice("format", o.Format, "markdown", "text")
	s := settings{
		read: reader.Options{
			Scope:       reader.Scope(check.choice("scope", o.Scope, "main", "article", "page", "head", "links")),
			NeverRender: check.choice("render", o.Render, "auto", "never") == "never",
			ListLinks:   o.ListLinks,
		},
		write:  markdown.Options{Plain: o.Plain(), Links: o.IncludeLinks == nil || *o.IncludeLinks, Images: o.IncludeImages},
		query:  strings.TrimSpace(o.Query),
		chunks: check.between("chunks_per_source", cmp.Or(o.ChunksPerSource, DefaultChunks), 1, MaxChunks),

		textOnly: o.TextOnly,
	}
	// In a list of links, the one to the page itself needs its address too.
	s.write.LinksOnce = s.read.Scope != reader.ScopeLinks
	s.together = o.Together && s.write.LinksOnce
	check.that(len(s.query) <= MaxQueryBytes, "query is longer than the limit of %d bytes", MaxQueryBytes)
	if o.MaxTokens != nil {
		s.budget = min(*o.MaxTokens, math.MaxInt32)
		check.that(s.budget > 0, "max_tokens must be at least 1; leave it out for no limit")
		s.fills, s.maxBytes = o.ChunksPerSource == 0, o.MaxBytes
	}
	check.that(o.Timeout >= 0, "timeout must be a positive number of seconds")
	s.timeout = cmp.Or(time.Duration(min(o.Timeout, MaxTimeout.Seconds())*float64(time.Second)), defaultTimeout)
	s.read.Selector = check.selector("selector", o.Selector)
	s.read.Exclude = check.selector("exclude_selector", o.ExcludeSelector)
	return s, check.err
}

// A checker keeps the first fault that it finds in a request.
type checker struct{ err error }

func (c *checker) that(holds bool, format string, args ...any) {
	if !holds && c.err == nil {
		c.err = Invalid(format, args...)
	}
}

// choice returns value if it is one of choices. The first is the default.
func (c *checker) choice(field, value string, choices ...string) string {
	chosen := cmp.Or(strings.ToLower(strings.TrimSpace(value)), choices[0])
	if !slices.Contains(choices, chosen) {
		c.that(false, "%s must be one of %s, not %.40q", field, strings.Join(choices, ", "), value)
	}
	return chosen
}

func (c *checker) selector(field, css string) *reader.Selector {
	if css = strings.TrimSpace(css); css == "" {
		return nil
	}
	selector, err := reader.ParseSelector(css)
	c.that(err == nil, "%s is not a valid CSS selector: %v", field, err)
	return selector
}

func (c *checker) between(field string, value, least, most int) int {
	c.that(least <= value && value <= most, "%s must be from %d to %d, not %d", field, least, most, value)
	return value
}
