package metadata

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// dateMetas hold a date that is usually, but not always, that of publication.
var dateMetas = []string{"date", "dc.date", "dcterms.date", "dc.date.created", "dcterms.created", "created", "creation_date", "sailthru.date"}

// published returns the date on which the page first appeared, or else was last changed, or "".
func (s *source) published() string {
	if date := s.metaDate("citation_publication_date", "citation_date", "citation_online_date"); date != "" {
		return date
	}
	inAddress := s.addressDate()
	if stamp := s.declaredStamp(); stamp != "" {
		return s.checked(stamp, inAddress)
	}
	if len(inAddress) == len(time.DateOnly) {
		return inAddress
	}
	shown, score := s.shownDate(inAddress)
	if score >= sureScore {
		return shown
	}
	if date := cmp.Or(s.metaDate(dateMetas...), shown); date != "" {
		return date
	}
	if date := cmp.Or(s.scriptDate(), inAddress); date != "" {
		return date
	}
	return s.changed()
}

// changed returns the date of the page's last change, which is when its
// present text appeared. A shop or a front page changes all the time.
func (s *source) changed() string {
	if s.isProduct || s.isHome() {
		return ""
	}
	if shown := s.everywhere().changed; shown != "" {
		return shown
	}
	return cmp.Or(declaredDate(s.field("dateModified"), s.language), s.metaDate("article:modified_time", "og:updated_time", "dcterms.modified"))
}

// checked returns a declared stamp's date, or the one under the headline where
// that is better: it is a day off from a stamp in UTC, or the stamp is that of
// the site's last rebuild, which also passes for the date of change.
func (s *source) checked(stamp, inAddress string) string {
	declared := declaredDate(stamp, s.language)
	day, err := time.Parse(time.DateOnly, declared)
	if err != nil || declared == inAddress {
		return declared
	}
	plus := func(days int) string { return day.AddDate(0, 0, days).Format(time.DateOnly) }
	changed := declaredDate(s.field("dateModified"), s.language)
	mayBeRebuild := changed != "" && changed <= declared
	if !mayBeRebuild && !isUTCNight(stamp) && len(inAddress) != len(declared) {
		return declared
	}
	switch shown := s.dateAtHeadline(); {
	case shown == "":
	case shown == inAddress, mayBeRebuild && shown < plus(-1), isUTCNight(stamp) && (shown == plus(-1) || shown == plus(1)):
		return shown
	}
	return declared
}

// isUTCNight reports whether a stamp is in UTC, at an hour when much of the
// world has another date.
func isUTCNight(stamp string) bool {
	at, err := time.Parse(time.RFC3339, stamp)
	_, offset := at.Zone()
	return err == nil && offset == 0 && (at.Hour() < 8 || at.Hour() >= 15)
}

func (s *source) metaDate(names ...string) string {
	for _, name := range names {
		if date := declaredDate(s.metas[name], s.language); date != "" {
			return date
		}
	}
	return ""
}

// declaredStamp returns, as written, the date of publication that the page
// declares for machines.
func (s *source) declaredStamp() string {
	for _, find := range []func() string{
		func() string { return s.field("datePublished") },
		func() string { return s.meta("article:published_time") },
		s.publishedMeta,
		func() string { return s.field("dateCreated") },
		func() string { return s.propertyValue("datePublished") },
		func() string { return s.propertyValue("dateCreated") },
	} {
		if stamp := find(); declaredDate(stamp, s.language) != "" {
			return stamp
		}
	}
	return ""
}

func (s *source) propertyValue(name string) string {
	if n := s.property(name); n != nil {
		return webpage.PropertyValue(n)
	}
	return ""
}

// publishedMeta returns the earliest stamp in the meta tags that are named for
// publication, as each publishing system has its own.
func (s *source) publishedMeta() string {
	var earliest, stamp string
	for name, content := range s.metas {
		if !strings.Contains(name, "pub") && !strings.HasSuffix(name, "issued") || strings.Contains(name, "publisher") || isIdentifier(content) {
			continue
		}
		if date := declaredDate(content, s.language); date != "" && (earliest == "" || date+content < earliest+stamp) {
			earliest, stamp = date, content
		}
	}
	return stamp
}

// isIdentifier is true of a number that may happen to read as a date.
func isIdentifier(text string) bool {
	return len(text) != len("20060102") && strings.Trim(text, "0123456789") == ""
}

// addressDate returns the day or the month in a path such as /2020/05/04/.
func (s *source) addressDate() string {
	address := s.Canonical
	if address == nil || len(address.Path) <= 1 {
		address = s.URL
	}
	if address == nil || len(address.Path) > maxAddress {
		return ""
	}
	if date := dateInPath(address.Path); !isFuture(date, 1) {
		return date
	}
	return ""
}

// scriptDate returns the date of publication in the data of a page's scripts,
// if they give just one.
func (s *source) scriptDate() string {
	var found string
	if s.isProduct {
		return ""
	}
	for _, script := range s.Scripts {
		for code := dom.Source(script); ; {
			_, rest, ok := strings.Cut(code, "ublish")
			if !ok {
				break
			}
			code = rest
			date := s.dateAfterKey(rest[:min(len(rest), 60)])
			if date != "" && found != "" && date != found {
				return ""
			}
			found = cmp.Or(found, date)
		}
	}
	for _, item := range s.Items() {
		if found == "" && item.Is("VideoObject") && len(s.Items()) <= 3 && !slices.ContainsFunc(s.items, webpage.Item.IsWork) {
			found = declaredDate(item.Get("uploadDate").Text(), s.language)
		}
	}
	return found
}

// dateAfterKey reads the rest of `"publishedAt": "2020-05-04"` and its like.
func (s *source) dateAfterKey(code string) string {
	key, value, _ := strings.Cut(code, ":")
	const endings wordSet = " ed edat eddate date edon edtime "
	if value = strings.TrimLeft(value, ` "'\`); !endings.has(keyOf(key)) || value == "" || !isDigit(value[0]) {
		return ""
	}
	date, from, _ := findDate(value, s.language)
	if from > 0 {
		return ""
	}
	return date
}
