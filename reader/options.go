package reader

import (
	"fmt"
	"net/url"
	"time"

	"github.com/okur-reader/okur/internal/html/selector"
	"github.com/okur-reader/okur/reader/document"
)

// A Scope is the part of an HTML page that is read.
type Scope string

// The scopes.
const (
	ScopeMain    Scope = "main"    // the page's own content, whatever its type
	ScopeArticle Scope = "article" // go-readability's reader view
	ScopePage    Scope = "page"    // all visible text
	ScopeHead    Scope = "head"    // metadata only
	ScopeLinks   Scope = "links"   // each link once, grouped as on the page
)

// A Stage is a step of a read that takes time.
type Stage string

// The stages, in order.
const (
	StageRobots  Stage = "robots"
	StageWait    Stage = "wait" // for a turn at the host
	StageFetch   Stage = "fetch"
	StageParse   Stage = "parse"
	StageRender  Stage = "render"
	StageExtract Stage = "extract"
)

// Options shape one read. The zero value reads the main content.
type Options struct {
	Scope Scope
	// Selector picks the parts of an HTML page to read, in place of Scope.
	Selector *Selector
	// Exclude picks the parts of an HTML page to leave out.
	Exclude *Selector
	// ListLinks fills Page.Links.
	ListLinks bool
	// Query picks the matching items of a feed.
	Query       string
	NeverRender bool

	// ETag and IfModifiedSince make the request conditional.
	ETag            string
	IfModifiedSince time.Time

	// Caller names who asks. Callers share turns at a host, memory and cores
	// fairly. One caller's reads share a fetch that is under way; two callers' never do.
	Caller string
	// Call stands in for an empty Caller where things are shared fairly.
	Call string
	// Hold keeps the page counted as in flight after the read returns.
	Hold *Hold
	// Reserve returns the memory that the caller needs for its own work on a
	// page, which Hold then keeps too.
	Reserve func(*Page) (bytes int)
	// OnStage is told how long each step took.
	OnStage func(Stage, time.Duration)
}

// timed starts timing a stage; call the result when it ends.
func (o Options) timed(stage Stage) func() {
	start := time.Now()
	return func() { o.timedSince(stage, start) }
}

func (o Options) timedSince(stage Stage, start time.Time) { o.took(stage, time.Since(start)) }

func (o Options) took(stage Stage, d time.Duration) {
	if o.OnStage != nil {
		o.OnStage(stage, d)
	}
}

// A Selector is a compiled CSS selector.
type Selector struct{ matcher *selector.Selector }

const maxSelectorBytes = 1000

// ParseSelector compiles a CSS selector, or a list of them.
func ParseSelector(css string) (*Selector, error) {
	if len(css) > maxSelectorBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", maxSelectorBytes)
	}
	matcher, err := selector.Parse(css)
	if err != nil {
		return nil, err
	}
	return &Selector{matcher}, nil
}

// A Page is a Document with the facts of how it was read.
type Page struct {
	document.Document
	// URL is the address after redirects; nil for a file without one.
	URL          *url.URL
	SiteStatus   int
	MediaType    string
	Rendered     bool
	ETag         string
	LastModified time.Time
	// Picked is set when the query has chosen the content, as in a feed.
	Picked bool
	// NextPage is the address at which the same text goes on, or "". It is also the last block.
	NextPage string
	// Links is what ScopeLinks would give for an HTML page, if Options.ListLinks asks for it.
	Links []document.Block
	// Signals are the site's statements about use that did not forbid the read.
	Signals []string
}
