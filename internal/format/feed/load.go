package feed

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mmcdole/gofeed"
	"github.com/mmcdole/gofeed/atom"
	jsonfeed "github.com/mmcdole/gofeed/json"
	"github.com/mmcdole/gofeed/rss"
	"github.com/tidwall/gjson"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// gofeed has no limits of its own, and recurses into nested elements.
const (
	maxItems    = 50_000
	maxElements = 300_000 // attributes, and the values of JSON, count too
	// maxDepth is generous because a stray <br> in a description counts as a level.
	maxDepth     = 20_000
	maxBaseBytes = 1024
)

var (
	errCorrupt  = fmt.Errorf("%w: the feed is corrupt or cut short", document.ErrUnsupported)
	errTooLarge = fmt.Errorf("%w: the feed is over the limit of %d items, %d elements or %d levels", document.ErrTooLarge, maxItems, maxElements, maxDepth)
)

// markup says which of an item's fields hold HTML, which gofeed does not report.
type markup struct{ title, summary, content bool }

type loaded struct {
	*gofeed.Feed
	titleIsHTML bool
	markups     []markup
	notes       []string
}

func (f *loaded) markupOf(i int) markup {
	if i < len(f.markups) {
		return f.markups[i]
	}
	return markup{summary: true, content: true} // as in RSS
}

func load(ctx context.Context, text string) (*loaded, error) {
	f := &loaded{}
	var err error
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "{") {
		err = f.loadJSON(text)
	} else {
		err = f.loadXML(ctx, text)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return f, err
}

func (f *loaded) loadJSON(text string) error {
	if countValues(text) > maxElements || gjson.Get(text, "items.#").Int() > maxItems {
		return errTooLarge
	}
	parsed := &jsonfeed.Feed{}
	if json.Unmarshal([]byte(text), parsed) != nil { // gofeed's own Parse copies the text several times over
		return errCorrupt
	}
	parsed.Items = slices.DeleteFunc(parsed.Items, func(it *jsonfeed.Item) bool { return it == nil })
	for _, it := range parsed.Items {
		f.markups = append(f.markups, markup{content: it.ContentHTML != ""})
	}
	return f.translate(&gofeed.DefaultJSONTranslator{}, parsed)
}

// countValues counts the commas of JSON that are not inside a string.
func countValues(text string) int {
	count, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c == ',' && !inString:
			count++
		}
	}
	return count
}

func (f *loaded) translate(translator gofeed.Translator, parsed any) (err error) {
	if f.Feed, err = translator.Translate(parsed); err != nil {
		return errCorrupt
	}
	return nil
}

func (f *loaded) loadXML(ctx context.Context, text string) error {
	if strings.HasPrefix(text, "<?xml") { // the text is UTF-8 by now, whatever this says
		_, text, _ = strings.Cut(text, ">")
	}
	// gofeed tries two hundred layouts before those with a zone's name.
	text = strings.ReplaceAll(text, " GMT</pubDate>", " +0000</pubDate>")
	root, err := f.survey(text)
	if err != nil {
		return err
	}
	if f.parseXML(ctx, root, text) == nil {
		return nil
	}
	// The items before a cut are whole.
	lastTag, closing := "</item>", "</channel></rss>"
	switch root {
	case "feed":
		lastTag, closing = "</entry>", "</feed>"
	case "RDF":
		closing = "</rdf:RDF>"
	}
	end := strings.LastIndex(text, lastTag)
	if end < 0 {
		return errCorrupt
	}
	f.notes = append(f.notes, "The feed is cut short or damaged near its end; only its whole items are given.")
	return f.parseXML(ctx, root, text[:end+len(lastTag)]+closing)
}

func (f *loaded) parseXML(ctx context.Context, root, text string) error {
	input := contextReader{ctx, strings.NewReader(text)}
	if root == "feed" {
		parsed, err := new(atom.Parser).Parse(input)
		if err != nil {
			return errCorrupt
		}
		return f.translate(&gofeed.DefaultAtomTranslator{}, parsed)
	}
	parsed, err := new(rss.Parser).Parse(input)
	if err != nil {
		return errCorrupt
	}
	return f.translate(&gofeed.DefaultRSSTranslator{DisableContentImageScan: true}, parsed)
}

// survey checks the limits and notes the types of Atom's texts.
func (f *loaded) survey(text string) (root string, err error) {
	s := xmlscan.New(text)
	inEntry := false
	for elements, items := 0, 0; s.Next(); {
		if s.Name == "item" || s.Name == "entry" {
			items++
		}
		if elements += 1 + s.AttrCount(); items > maxItems || elements > maxElements || s.Depth() > maxDepth {
			return "", errTooLarge
		}
		// gofeed copies the base into every address under it.
		if len(s.Attr("xml:base")) > maxBaseBytes {
			return "", errCorrupt
		}
		if root == "" {
			root = s.Name
		}
		if root != "feed" || s.Depth() > 3 {
			continue
		}
		isHTML := strings.Contains(s.Attr("type"), "html")
		if s.Depth() == 2 {
			if inEntry = s.Name == "entry"; inEntry {
				f.markups = append(f.markups, markup{})
			}
			f.titleIsHTML = f.titleIsHTML || isHTML && s.Name == "title"
		} else if inEntry && isHTML {
			m := &f.markups[len(f.markups)-1]
			*m = markup{m.title || s.Name == "title", m.summary || s.Name == "summary", m.content || s.Name == "content"}
		}
	}
	return root, nil
}

// contextReader fails once its context has ended, which stops the parser that reads it.
type contextReader struct {
	ctx context.Context
	io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
