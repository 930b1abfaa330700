package firecrawl

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

// A reading is how a scrape, or a search's scrapeOptions, wants its pages.
type reading struct {
	options service.Options
	formats map[string]bool
	// notes name the fields that were ignored though they may change the answer.
	notes []string
}

func newReading(fields wire.Fields, defaultFormats ...name) (*reading, error) {
	if err := refuseUnsupported(fields, unsupportedInScrape); err != nil {
		return nil, err
	}
	var asked FirecrawlScrapeOptions
	if err := fields.Decode(&asked); err != nil {
		return nil, err
	}
	if len(asked.Formats) == 0 {
		asked.Formats = defaultFormats
	}
	r := &reading{formats: map[string]bool{}, notes: ignored(fields)}
	for _, format := range asked.Formats {
		if format != "markdown" && format != "links" && format != "images" {
			return nil, service.Invalid("the format %.40q is not supported: Okur gives markdown, links and images, and has no screenshots, HTML or LLM extraction", format)
		}
		r.formats[string(format)] = true
	}
	r.options = service.Options{
		Selector:        selectorList(asked.IncludeTags),
		ExcludeSelector: selectorList(asked.ExcludeTags),
		IncludeImages:   true, // Firecrawl's Markdown has them
		ListLinks:       r.formats["links"],
		Timeout:         asked.Timeout / 1000,
	}
	// Links alone are those of the whole page, so nothing is left out of them.
	if asked.OnlyMainContent != nil && !*asked.OnlyMainContent || r.formats["links"] && len(r.formats) == 1 {
		r.options.Scope = "page"
	}
	return r, nil
}

func selectorList(tags []string) string {
	return strings.Join(slices.DeleteFunc(tags, func(tag string) bool { return strings.TrimSpace(tag) == "" }), ", ")
}

// A name is a format or a source, which comes as "markdown" or {"type": "markdown"}.
type name string

func (n *name) UnmarshalJSON(data []byte) error {
	var object struct{ Type string }
	if json.Unmarshal(data, &object) != nil {
		return json.Unmarshal(data, (*string)(n))
	}
	*n = name(object.Type)
	return nil
}
