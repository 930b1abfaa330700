package webpage

import "strings"

// Follow returns the object v, or the top-level item that it refers to by @id.
func (p *Page) Follow(v Value) Item {
	item := v.Item()
	id := item.Get("@id").Text()
	if len(item.fields) == 0 {
		id = v.Text()
	}
	if id == "" {
		return item
	}
	for _, other := range p.Items() {
		if len(other.fields) > len(item.fields) && other.Get("@id").Text() == id {
			return other
		}
	}
	return item
}

// OwnItems returns the works, then the WebPage items, that describe this page
// and not another that it lists or links to.
func (p *Page) OwnItems() []Item {
	var works, pages []Item
	for _, item := range p.Items() {
		if item.IsWork() {
			works = append(works, item)
		} else if item.IsPage() {
			pages = append(pages, item)
		}
	}
	return append(p.own(works), p.own(pages)...)
}

// own drops the items that name another page's address. If all name the same
// one, that is taken for this page under another name.
func (p *Page) own(items []Item) []Item {
	if len(items) < 2 {
		return items
	}
	var own []Item
	paths := map[string]bool{}
	for _, item := range items {
		path, named := p.pathOf(item)
		if named {
			paths[path] = true
		}
		if !named || p.hasPath(path) {
			own = append(own, item)
		}
	}
	if len(paths) < 2 {
		return items
	}
	return own
}

func (p *Page) pathOf(item Item) (path string, named bool) {
	for _, key := range []string{"url", "mainEntityOfPage", "@id"} {
		reference := item.Get(key).Reference()
		if address := p.Resolve(reference); address != nil && !strings.HasPrefix(reference, "#") {
			return strings.TrimSuffix(address.Path, "/"), true
		}
	}
	return "", false
}

func (p *Page) hasPath(path string) bool {
	return p.URL != nil && strings.TrimSuffix(p.URL.Path, "/") == path ||
		p.Canonical != nil && strings.TrimSuffix(p.Canonical.Path, "/") == path
}
