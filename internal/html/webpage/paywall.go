package webpage

import (
	"strings"

	"github.com/okur-reader/okur/internal/html/dom"
)

const freeProperty = "isAccessibleForFree"

// maxParts bounds the hasPart references that are followed for one page, and
// the microdata statements that are weighed.
const maxParts = 500

// Paywalled reports whether the page declares, in JSON-LD or microdata, that
// its own article or a part of it is not free to read.
func (p *Page) Paywalled() bool {
	return p.hasPaidProperty() || p.hasPaidItem()
}

func (p *Page) hasPaidProperty() bool {
	weighed := 0
	for _, n := range p.Properties {
		if !dom.HasToken(dom.Attr(n, "itemprop"), freeProperty) {
			continue
		}
		if isFalse(PropertyValue(n)) && IsOwnScope(Scope(n)) {
			return true
		}
		if weighed++; weighed == maxParts {
			break
		}
	}
	return false
}

func (p *Page) hasPaidItem() bool {
	listed := p.listedIDs()
	followed := 0
	for _, item := range p.OwnItems() {
		if listed[item.Get("@id").Text()] && !p.isAbout(item) {
			continue
		}
		if isPaid(item) {
			return true
		}
		for _, value := range item.Get("hasPart").List() {
			part := value.Item()
			if followed++; followed <= maxParts {
				part = p.Follow(value)
			}
			if isPaid(part) && isReadable(part) {
				return true
			}
		}
	}
	return false
}

// listedIDs returns the @ids that the page's lists refer to.
func (p *Page) listedIDs() map[string]bool {
	ids := map[string]bool{}
	for _, list := range p.Items() {
		if !list.Is("ItemList") {
			continue
		}
		for _, entry := range list.Get("itemListElement").List() {
			ids[entry.Reference()] = true
			ids[entry.Item().Get("item").Reference()] = true
		}
	}
	delete(ids, "")
	return ids
}

func (p *Page) isAbout(item Item) bool {
	path, named := p.pathOf(item)
	return named && p.hasPath(path)
}

func isPaid(item Item) bool {
	return isFalse(item.Get(freeProperty).Text())
}

// isReadable is false for events, places and the like, which have entry fees.
func isReadable(part Item) bool {
	return len(part.Types()) == 0 || part.Is("WebPageElement") || part.IsWork() || part.IsPage()
}

func isFalse(value string) bool {
	return strings.EqualFold(bareName(value), "false")
}
