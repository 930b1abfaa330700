package outline

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// Head is what a page says about itself.
type Head struct {
	Title, Description Range      // in Words
	Headline           *html.Node // the heading that shows the title, or nil
	// Content is the text, or the product's description, that its JSON-LD gives.
	Content Range
	// Declared holds the marks of its Open Graph and JSON-LD types, and of the
	// folders in its address.
	Declared Marks
	Dated    bool            // it gives a time of publication
	Prices   []webpage.Price // that it gives for its product
	Products int32           // the products that its JSON-LD describes
}

// readHead reads the head. What the page declares becomes the first names.
func (o *Outline) readHead(page *webpage.Page) {
	if page.Title != nil {
		o.Head.Title = o.addWords(dom.Source(page.Title))
	}
	o.Head.Description = o.addWords(cmp.Or(page.Meta("og:description"), page.Meta("description")))
	o.Head.Dated = page.Meta("article:published_time") != ""
	o.declare('t', page.Meta("og:type"))
	for _, item := range page.Items() {
		for _, name := range item.Types() {
			o.declare('s', name)
			if name == "Product" || name == "ProductGroup" {
				o.Head.Products++
			}
		}
		if o.Head.Content.Len() == 0 {
			o.Head.Content = o.addWords(declaredContent(item))
		}
	}
	o.Head.Prices = page.Prices()
	if address := page.Canonical; address != nil {
		// The last part of a path is prose.
		path := strings.TrimSuffix(address.Path, "/")
		o.declare('p', path[:strings.LastIndexByte(path, '/')+1])
		if host := strings.Split(address.Host, "."); len(host) > 2 {
			o.declare('p', host[0])
		}
	}
}

func declaredContent(item webpage.Item) string {
	if item.IsProduct() {
		return item.Get("description").Text()
	}
	return item.Get("articleBody").Text()
}

// declare adds names that stay apart from class names and those of other sources.
func (o *Outline) declare(source byte, value string) {
	first := len(o.Names)
	marks, _ := o.addNames(value)
	o.Head.Declared |= marks
	for i := first; i < len(o.Names); i++ {
		o.Names[i] = mix(uint32(source), o.Names[i])
	}
}

func (o *Outline) addWords(text string) Range {
	first := len(o.Words)
	o.Words = new(reading).read(text, o.Words)
	return Range{int32(first), int32(len(o.Words))}
}
