package metadata

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/html/dom"
)

// separators stand between a page's title and its site's or section's name.
var separators = []string{" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", " « ", " › ", " ‹ ", " > ", " / ", " // ", " ~ ", " -- ", " ⋆ ", "｜", "| ", " |", " : "}

// title returns the page's title and sets its headline. The headline that a
// visitor sees wins over the titles that are written for search engines.
func (s *source) title() string {
	declared := s.declaredTitles()
	var shown string
	s.headline, shown = s.findHeadline(declared)
	if paper := s.meta("citation_title"); paper != "" {
		return declaredLine(paper, MaxTitle)
	}
	if shown != "" || len(declared) == 0 {
		if parts := splitTitle(shown); len(parts) > 1 && s.isSiteName(shown[parts[len(parts)-1].from:]) {
			return shown[:parts[len(parts)-2].to]
		}
		return shown
	}
	for _, title := range declared {
		if !s.isSiteName(title) {
			return title
		}
	}
	return declared[0]
}

// declaredTitles returns the titles in JSON-LD, meta tags and the title
// element, best first and without the site's name.
func (s *source) declaredTitles() []string {
	var titles []string
	for _, title := range []string{
		s.meta("og:title"), s.field("headline"), s.meta("twitter:title"), s.meta("dc.title", "dcterms.title"), dom.Source(s.Title),
	} {
		if title = declaredLine(title, MaxTitle); title != "" {
			titles = append(titles, title)
		}
	}
	bare := make([]string, 0, len(titles))
	for _, title := range titles {
		if title = s.withoutSiteName(title); !slices.Contains(bare, title) {
			bare = append(bare, title)
		}
	}
	return bare
}

// withoutSiteName cuts the site's name, and what lies beyond it, off a title.
func (s *source) withoutSiteName(title string) string {
	parts := splitTitle(title)
	first, last := 0, len(parts)-1
	for i := 1; i <= last; i++ {
		if s.namesSite(title[parts[i].from:parts[i].to]) {
			last = i - 1
		}
	}
	if last > 0 && s.isSiteName(title[:parts[0].to]) {
		first = 1
	}
	// An unknown name is told by a bar, or by being a few words after a dash.
	if first == 0 && last == len(parts)-1 && last > 0 {
		before, tail := title[:parts[last-1].to], title[parts[last].from:]
		separator := strings.TrimSpace(title[parts[last-1].to:parts[last].from])
		switch dash := strings.ContainsAny(separator, "-–—:/"); {
		case !dash && last == 1 && len(tail) > 2*len(before) && strings.Count(tail, " ") > 3:
			first = 1
		case strings.ContainsAny(separator, "»›") && len(tail) > len(before)/2:
		case !dash, s.meta("og:site_name") == "" && strings.Count(tail, " ") < 3 && s.isOnlyInTitleElement(tail):
			last--
		}
	}
	// Of a trail such as "Site » Archive » Title", the end is the title.
	for first < last && strings.ContainsAny(title[parts[first].to:parts[first+1].from], "»›") && parts[last].to-parts[last].from > parts[first].to-parts[first].from {
		first++
	}
	for last > first && strings.Contains(title[parts[last-1].to:parts[last].from], "|") && parts[last].to-parts[last].from < parts[last-1].to-parts[first].from {
		last--
	}
	return title[parts[first].from:parts[last].to]
}

func (s *source) isOnlyInTitleElement(tail string) bool {
	return !strings.HasSuffix(s.meta("og:title"), tail) && !strings.HasSuffix(s.field("headline"), tail)
}

type part struct{ from, to int }

func splitTitle(title string) []part {
	var parts []part
	from := 0
	for i := 1; i < len(title); i++ {
		if c := title[i]; c != ' ' && c != '|' && c != "｜"[0] || i <= from {
			continue
		}
		for _, separator := range separators {
			if strings.HasPrefix(title[i:], separator) && i+len(separator) < len(title) {
				parts, from = append(parts, part{from, i}), i+len(separator)
				break
			}
		}
	}
	return append(parts, part{from, len(title)})
}
