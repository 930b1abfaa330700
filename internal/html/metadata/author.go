package metadata

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
)

const maxAuthors = 30

// author returns the names of the page's authors, joined by commas. Pages often
// declare the site, a firm or an account name where their byline has a person.
func (s *source) author(dated bool) string {
	var account, owner []string
	for _, find := range []func() []string{s.citedAuthors, s.itemAuthors, s.microdataAuthors, s.metaAuthors} {
		names := slices.DeleteFunc(find(), firmWords.hasAny)
		others := slices.DeleteFunc(slices.Clone(names), s.isSiteName)
		switch {
		case slices.ContainsFunc(others, isFullName):
			return joinNames(others)
		case len(others) > 0 && account == nil:
			account = others
		case len(others) == 0 && len(names) > 0 && s.isOwner(names[0], dated):
			owner = names[:1]
		}
	}
	if account == nil && owner == nil {
		return joinNames(s.shownAuthors(dated))
	}
	if shown := s.nearbyAuthors(dated); slices.ContainsFunc(shown, isFullName) {
		return joinNames(shown)
	}
	return cmp.Or(joinNames(account), joinNames(owner))
}

// isOwner reports whether the site's name, declared as the author, may be that
// of the person whose site it is.
func (s *source) isOwner(name string, dated bool) bool {
	for _, item := range s.items {
		if authors := item.Get("author").List(); len(authors) > 0 {
			if person := s.Follow(authors[0]); len(person.Types()) > 0 {
				return person.Is("Person")
			}
		}
	}
	spaces := strings.Count(name, " ")
	return dated && (spaces == 1 || spaces == 2) && isCapitalised(name)
}

func isFullName(name string) bool {
	return strings.Contains(name, " ") || name[0] >= utf8.RuneSelf
}

// joinNames leaves out repeats, and the names that there is no room for.
func joinNames(names []string) string {
	var joined string
	for i, name := range names {
		switch {
		case slices.Contains(names[:i], name):
		case joined == "":
			joined = name
		case len(joined)+len(", ")+len(name) <= MaxAuthor:
			joined += ", " + name
		}
	}
	return joined
}

func appendDeclared(names []string, text string) []string {
	if name := declaredName(text); name != "" && len(names) < maxAuthors {
		return append(names, name)
	}
	return names
}

// citedAuthors reads a paper's authors, which come as "Family, Given".
func (s *source) citedAuthors() []string {
	var names []string
	if s.meta("citation_author") == "" {
		return nil
	}
	for _, name := range s.MetaContents("citation_author") {
		if family, given, ok := strings.Cut(name, ","); ok && !strings.Contains(given, ",") {
			name = given + " " + family
		}
		names = appendDeclared(names, name)
	}
	return names
}

func (s *source) itemAuthors() []string {
	var names []string
	for _, item := range s.items {
		authors := item.Get("author").List()
		for _, value := range authors[:min(len(authors), maxAuthors)] {
			person := s.Follow(value)
			name := person.Get("name").Text()
			if name == "" {
				name = person.Get("givenName").Text() + " " + person.Get("familyName").Text() + value.Text()
			}
			names = appendDeclared(names, name)
		}
		if len(names) > 0 {
			break
		}
	}
	return names
}

func (s *source) microdataAuthors() []string {
	n := s.property("author")
	if n == nil {
		return nil
	}
	for inner := range n.Descendants() {
		if dom.HasToken(dom.Attr(inner, "itemprop"), "name") {
			return appendDeclared(nil, webpage.PropertyValue(inner))
		}
	}
	if content := dom.Attr(n, "content"); content != "" {
		return appendDeclared(nil, content)
	}
	return namesIn(n)
}

func (s *source) metaAuthors() []string {
	for _, name := range []string{"author", "article:author", "parsely-author", "sailthru.author", "dc.creator", "dcterms.creator", "byl", "og:article:author", "cxenseparse:author"} {
		if s.metas[name] == "" {
			continue
		}
		var names []string
		for _, content := range s.MetaContents(name) {
			names = appendDeclared(names, content)
		}
		if len(names) > 0 {
			return names
		}
	}
	if label := s.meta("twitter:label1"); label != "" && startsByline(label) {
		return appendDeclared(nil, s.meta("twitter:data1"))
	}
	return nil
}
