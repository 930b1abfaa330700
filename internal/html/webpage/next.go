package webpage

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// maxPagerLinks bounds the links whose addresses are compared with the page's.
const maxPagerLinks = 100

// NextPage returns the address at which the same text goes on, or nil. Pages
// also call the next post or chapter "next", so the address must be this one's
// with a later page number.
func (p *Page) NextPage() *url.URL {
	if p.Address() == nil {
		return nil
	}
	here := sync.OnceValue(func() []position { return positionsOf(p.Address()) })
	stem, tried := stemOf(p.Address()), 0
	for _, links := range [...][]*html.Node{p.Links, p.anchors} {
		for _, link := range links {
			href := dom.Attr(link, "href")
			if (strings.HasPrefix(href, "/") || strings.HasPrefix(href, "http")) && !strings.Contains(href, stem) || !mayBeNumbered(href) {
				continue
			}
			says := pagerSign(link)
			if says == (sign{}) {
				continue
			}
			if tried++; tried > maxPagerLinks {
				return nil
			}
			next := p.Resolve(href)
			if next != nil && strings.TrimPrefix(next.Host, "www.") == strings.TrimPrefix(p.Address().Host, "www.") && follows(here(), positionsOf(next), says) {
				next.Fragment, next.RawFragment = "", ""
				return next
			}
		}
	}
	return nil
}

// stemOf returns the letters that start the path, which the next page's has too.
func stemOf(address *url.URL) string {
	path := address.Path
	if start, end := dom.NextWord(path, 0); start == 1 && path[start:end] != "index" {
		return path[:end]
	}
	return ""
}

// A sign is what a link says of where it leads.
type sign struct {
	next, page bool // as in "Next page"
	number     int
}

// mayBeNumbered runs for every link of every page. It looks for a query, or a
// short number at the end of the path.
func mayBeNumbered(href string) bool {
	href, _, _ = strings.Cut(href, "#")
	if strings.IndexByte(href, '?') >= 0 {
		return true
	}
	if dot := strings.LastIndexByte(href, '.'); dot >= 0 && len(href)-dot <= len(".shtml") {
		href = href[:dot]
	}
	href = strings.TrimSuffix(href, "/")
	digits := 0
	for digits < len(href) && href[len(href)-1-digits]-'0' < 10 {
		digits++
	}
	return digits > 0 && digits <= 4
}

func pagerSign(link *html.Node) (says sign) {
	const longestLabel = 40
	says.next = dom.HasToken(dom.Attr(link, "rel"), "next")
	says.page = says.next && link.Data == "link" && !dom.HasAttr(link, "title") // that of a post or a chapter has its title
	if link.FirstChild != nil && len(link.FirstChild.Data) > 4*longestLabel || link.Data == "link" {
		return says
	}
	label := strings.ToLower(visible.TextUpTo(link, longestLabel))
	if len(label) >= longestLabel {
		return says
	}
	says.number, _ = strconv.Atoi(strings.Trim(strings.TrimPrefix(label, "page"), " []"))
	label += " " + strings.ToLower(dom.Attr(link, "aria-label")+" "+dom.Attr(link, "title"))
	says.next = says.next || dom.HasWord(dom.Attr(link, "class"), "next") || slices.Contains([]string{"›", "»", ">", "→"}, strings.TrimSpace(label)) ||
		dom.ContainsAny(label, "next", "older", "continue", "more", "weiter", "nächste", "suivant", "siguiente", "próxim", "successiv", "volgende", "następn", "sonraki", "далее", "следующ", "下一", "次", "다음")
	says.page = says.next && dom.ContainsAny(label, "page", "seite", "página", "pagina", "sayfa", "страниц", "页", "頁", "ページ")
	return says
}

// A position is one way to read an address: as a page of the text that the rest of it names.
type position struct {
	text string
	// number is 0 if the address has none, and -1 for a cursor.
	number int
	unit   unit
}

type unit uint8

const (
	bareNumber unit = iota // as in /story/2, or else another story's id
	pageNumber
	itemOffset
)

var pathNumber = regexp.MustCompile(`(?i)([/_,.-](?:page|seite|pagina|sayfa|p)[/_-]?|[/_,-])(\d{1,4})(\.[a-z]{3,5})?$`)

func positionsOf(address *url.URL) []position {
	query, path := address.Query(), strings.TrimSuffix(address.Path, "/")
	maps.DeleteFunc(query, func(key string, _ []string) bool {
		return strings.HasPrefix(key, "utm_") || key == "sid" || key == "fbclid" || key == "gclid"
	})
	name := func(path string) string {
		for _, ending := range [...]string{".html", ".htm", ".shtml", ".php", "/index", "/"} {
			path = strings.TrimSuffix(path, ending)
		}
		return path + "?" + query.Encode()
	}
	positions := []position{{text: name(path)}}
	if match := pathNumber.FindStringSubmatch(path); match != nil {
		at := position{text: name(strings.TrimSuffix(path, match[0]) + match[3])}
		if at.number, _ = strconv.Atoi(match[2]); len(match[1]) > 1 {
			at.unit = pageNumber
		}
		positions = append(positions, at)
	}
	for _, key := range slices.Sorted(maps.Keys(query)) {
		values, at := query[key], position{unit: pageNumber}
		at.number, _ = strconv.Atoi(values[0])
		switch strings.ToLower(key) {
		case "page", "paged", "pg", "pagenum", "pagenumber", "pageno", "page_no", "page_num", "pn", "seite", "pagina", "sayfa":
		case "p": // also a post's id
			at.unit = bareNumber
		case "start", "offset", "from", "skip", "limitstart", "st":
			at.unit = itemOffset
		case "after", "cursor":
			at.number, at.unit = -1, itemOffset
		default:
			continue
		}
		delete(query, key)
		at.text = name(path)
		query[key] = values
		positions = append(positions, at)
	}
	return positions
}

// follows reports whether a link that says this leads from here to the next page of the same text.
func follows(here, there []position, says sign) bool {
	const mostBarePages = 30
	for _, to := range there[1:] {
		for _, from := range here {
			numberless := from == here[0]
			switch {
			case from.text != to.text || here[0] == there[0]:
			case to.unit == itemOffset:
				if says.next && (to.number > from.number || to.number < 0) || numberless && says.number == 2 {
					return true
				}
			case numberless:
				// Some sites count from 0.
				if (says.next || says.number == 2) && (to.number == 2 || to.number == 1 && to.unit == pageNumber) {
					return true
				}
			case to.number != from.number+1:
			case to.unit == pageNumber && (says.next || says.number > 0), to.number <= mostBarePages && (says.page || says.number == to.number):
				return true
			}
		}
	}
	return false
}
