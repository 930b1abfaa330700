package firecrawl

import (
	"slices"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

// An unsupported field asks for what Okur will not or cannot do, unless it is
// empty or has one of the harmless values.
type unsupported struct {
	field, why string
	harmless   []any
}

const (
	oneIdentity = "Okur visits every site under one identity, and takes a refusal as final"
	noModel     = "Okur runs no language model; ask for markdown"
	noCopy      = "Okur keeps no copy of a page, and reads it live"
)

var unsupportedInScrape = []unsupported{
	{field: "proxy", why: oneIdentity + "; only basic and auto are taken", harmless: []any{"basic", "auto"}},
	{field: "headers", why: oneIdentity},
	{field: "profile", why: oneIdentity},
	{field: "actions", why: "Okur reads a page as it loads, and does not click, type or scroll"},
	{field: "extract", why: noModel},
	{field: "jsonOptions", why: noModel},
	{field: "agent", why: noModel},
	{field: "checkPromptInjection", why: noModel},
	{field: "redactPII", why: "Okur gives a page's text as it stands"},
	{field: "changeTrackingOptions", why: noCopy},
	{field: "lockdown", why: noCopy},
	{field: "minAge", why: noCopy},
	{field: "alexandria", why: "Okur has no catalogue of data providers"},
	noThreatProtection,
}

var unsupportedInSearch = []unsupported{
	{field: "categories", why: "name the sites in includeDomains"},
	{field: "filter", why: "narrow the search with tbs, includeDomains or excludeDomains"},
	{field: "enterprise", why: "the query goes to the search provider, and its start into Okur's log", harmless: []any{"default"}},
	noThreatProtection,
}

var noThreatProtection = unsupported{field: "threatProtection", why: "the operator blocks sites with --site-rules"}

func refuseUnsupported(fields wire.Fields, list []unsupported) error {
	for _, u := range list {
		if u.askedBy(fields[u.field]) {
			return service.Invalid("%s is not supported: %s", u.field, u.why)
		}
	}
	for _, option := range []string{"pages", "pageMarkdown", "pageMarkers", "blocks"} {
		if parsersAskFor(fields, option) {
			return service.Invalid("%s in parsers is not supported: Okur gives a PDF as one Markdown text", option)
		}
	}
	return nil
}

func (u unsupported) askedBy(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, u.askedBy)
	case map[string]any:
		return len(value) > 0
	}
	return value != nil && value != false && value != "" && value != 0.0 && !slices.Contains(u.harmless, value)
}

// ignored returns a note for each field that is left aside though the answer
// might have differed with it. Fields that only tune get none.
func ignored(fields wire.Fields) (notes []string) {
	if (unsupported{}).askedBy(fields["location"]) {
		notes = append(notes, "location was ignored: Okur reads every page from its own address.")
	}
	if parsers, given := fields["parsers"].([]any); given && len(parsers) == 0 || fields["parsePDF"] == false {
		notes = append(notes, "Parsing cannot be turned off: a PDF comes as its text, never as Base64.")
	}
	if parsersAskFor(fields, "maxPages") {
		notes = append(notes, "maxPages was ignored: a PDF is read whole.")
	}
	return notes
}

func parsersAskFor(fields wire.Fields, option string) bool {
	parsers, _ := fields["parsers"].([]any)
	return slices.ContainsFunc(parsers, func(parser any) bool {
		options, _ := parser.(map[string]any)
		return unsupported{}.askedBy(options[option])
	})
}
