package webpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// MediaDescription returns the description that the page of a video or a podcast
// declares for it, or "". It is the one text that is taken from a page's data,
// and only where no paywall is declared.
func (p *Page) MediaDescription() string {
	kind, description := p.Meta("og:type"), ""
	isMediaPage := strings.HasPrefix(kind, "video") || strings.HasPrefix(kind, "music")
	media := slices.DeleteFunc(slices.Clone(p.Items()), func(item Item) bool { return !slices.ContainsFunc(item.Types(), isMediaType) })
	for _, item := range p.own(media) {
		if isPaid(item) {
			return ""
		}
		// An article's page also declares the videos that it embeds.
		if description == "" && (isMediaPage || p.isTitled(item.Get("name").Text())) {
			description = item.Get("description").Text()
		}
	}
	if description == "" && isMediaPage {
		description = p.Meta("og:description")
	}
	if description == "" || p.Paywalled() {
		return ""
	}
	return description
}

func isMediaType(name string) bool {
	return name == "VideoObject" || name == "AudioObject" || strings.HasSuffix(name, "Episode") || name == "PodcastSeries"
}

func (p *Page) isTitled(name string) bool {
	name = strings.ToLower(html.UnescapeString(name))
	return name != "" && (strings.Contains(strings.ToLower(dom.Source(p.Title)), name) ||
		len(p.H1s) > 0 && strings.EqualFold(visible.TextUpTo(p.H1s[0], len(name)+1), name))
}
