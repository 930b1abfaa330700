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
	for _, parser := range listOf(fields["parsers"]) {
		if options, _ := parser.(map[string]any); options["pages"] == true || options["pageMarkdown"] == true || options["blocks"] == true {
			return service.Invalid("pages and blocks in parsers are not supported: Okur gives a PDF as one Markdown text")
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
	return notes
}

func listOf(value any) []any {
	list, _ := value.([]any)
	return list
}
