package webpage

import (
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/words"
)

// Bounds on the JSON-LD that is read: real pages nest three deep and list a
// few dozen items.
const (
	maxItemBytes = 2 << 20
	maxItemDepth = 6
	maxItems     = 2000
	maxFields    = 200
)

// An Item is a JSON-LD object. The zero Item has no fields.
type Item struct {
	fields []field
}

type field struct {
	key   string
	value Value
}

// A Value is any JSON-LD value. The zero Value is an absent one.
type Value struct {
	json gjson.Result
}

// Items returns the page's top-level JSON-LD items: those in arrays and graphs
// and each one's mainEntity too. Broken JSON is read as far as it makes sense.
func (p *Page) Items() []Item {
	return p.items()
}

func lazyItems(scripts []*html.Node) func() []Item {
	return sync.OnceValue(func() []Item {
		var items []Item
		left := maxItemBytes
		for _, script := range scripts {
			if strings.Contains(strings.ToLower(dom.Attr(script, "type")), "ld+json") {
				source := dom.Source(script)
				source = source[:min(len(source), left)]
				items, left = appendScript(items, source), left-len(source)
			}
		}
		return items
	})
}

// appendScript reads past the comments, CDATA marks and second objects that
// sites put in a script.
func appendScript(items []Item, source string) []Item {
	if start := strings.IndexByte(source, '{'); start >= 0 {
		if strings.HasPrefix(source[start:], "{&quot;") {
			source = html.UnescapeString(source[start:])
		} else {
			source = source[start:]
		}
		items = appendItems(items, Value{gjson.Parse("[" + source)}, 0)
	}
	return items
}

func appendItems(items []Item, value Value, depth int) []Item {
	if depth > maxItemDepth {
		return items
	}
	for _, element := range value.List() {
		if item := element.Item(); len(item.fields) > 0 && len(items) < maxItems {
			items = append(items, item)
			items = appendItems(items, item.Get("@graph"), depth+1)
			if !item.Is("ItemList") {
				items = appendItems(items, item.Get("mainEntity"), depth+1)
			}
		}
	}
	return items
}

// Get returns the value of the field key, in any case.
func (it Item) Get(key string) Value {
	for i := range it.fields {
		if len(it.fields[i].key) == len(key) && strings.EqualFold(it.fields[i].key, key) {
			return it.fields[i].value
		}
	}
	return Value{}
}

// Types returns the item's schema.org types, without any prefix.
func (it Item) Types() []string {
	var types []string
	for _, value := range it.Get("@type").List() {
		types = append(types, bareName(value.Text()))
	}
	return types
}

// Is reports whether the item has the given type.
func (it Item) Is(kind string) bool {
	return slices.ContainsFunc(it.Types(), func(name string) bool { return strings.EqualFold(name, kind) })
}

// IsWork reports whether the item is an article or another work that a page
// can consist of.
func (it Item) IsWork() bool {
	return slices.ContainsFunc(it.Types(), IsWorkType)
}

// IsPage reports whether the item is a WebPage of any kind.
func (it Item) IsPage() bool {
	return slices.ContainsFunc(it.Types(), isPageType)
}

// IsWorkType reports whether a schema.org type, bare or as a URL, is an article
// or another work that a page can consist of.
func IsWorkType(name string) bool {
	name = strings.ToLower(bareName(name))
	switch name {
	case "creativework", "report", "review", "criticreview", "recipe", "howto", "question", "blog", "book", "chapter",
		"thesis", "apireference", "podcastepisode", "shortstory":
		return true
	}
	return strings.HasSuffix(name, "article") || strings.HasSuffix(name, "posting") && name != "jobposting"
}

func isPageType(name string) bool {
	return strings.HasSuffix(strings.ToLower(name), "page")
}

// bareName turns "https://schema.org/Article" and "schema:Article" into "Article".
func bareName(name string) string {
	return name[strings.LastIndexAny(name, "/:")+1:]
}

// List returns the elements of an array, or any other value by itself.
func (v Value) List() []Value {
	if !v.json.IsArray() {
		if !v.json.Exists() {
			return nil
		}
		return []Value{v}
	}
	var list []Value
	v.json.ForEach(func(_, element gjson.Result) bool {
		list = append(list, Value{element})
		return len(list) < maxItems
	})
	return list
}

// Item returns the value as an object; it has no fields if it is not one.
func (v Value) Item() Item {
	if !v.json.IsObject() {
		return Item{}
	}
	fields := make([]field, 0, 8)
	v.json.ForEach(func(key, value gjson.Result) bool {
		name := key.Str
		if strings.IndexByte(name, ':') >= 0 {
			name = bareName(name)
		}
		fields = append(fields, field{name, Value{value}})
		return len(fields) < maxFields
	})
	return Item{fields}
}

// Text returns a string, number or boolean as text; of an array, its first
// element's; of an object, its @value.
func (v Value) Text() string {
	value := v.json
	if value.IsArray() {
		value = value.Get("0")
	}
	if value.IsObject() {
		value = Value{value}.Item().Get("@value").json
	}
	if value.Type == gjson.JSON {
		return ""
	}
	if value.Type == gjson.String && strings.ContainsAny(value.Raw, "\n\t") {
		// JSON forbids these in a string, and gjson may stop at them.
		value = gjson.Parse(words.OneLine(value.Raw))
	}
	return strings.TrimSpace(value.String())
}

// Reference returns the address or @id that a string or an object stands for.
func (v Value) Reference() string {
	if v.json.IsArray() {
		v = Value{v.json.Get("0")}
	}
	if text := v.Text(); text != "" {
		return text
	}
	item := v.Item()
	if address := item.Get("url").Text(); address != "" {
		return address
	}
	return item.Get("@id").Text()
}
