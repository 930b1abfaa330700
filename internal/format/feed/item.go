package feed

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mmcdole/gofeed"

	"github.com/okur-reader/okur/internal/html/fragment"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// maxSummary is in characters, the closing ellipsis included.
const maxSummary = 280

type item struct {
	title, link, date, image, summary string
	shortened                         bool
	words                             string // all that a query is matched against
}

func itemOf(entry *gofeed.Item, isHTML markup, base *url.URL, searched bool) item {
	it := item{link: resolve(base, entry.Link), image: resolve(base, imageOf(entry)), date: dateOf(entry)}
	if it.link == "" {
		it.link = resolve(nil, entry.GUID)
	}
	if page, err := url.Parse(it.link); err == nil && page.IsAbs() {
		base = page
	}
	read := func(text string, isHTML bool) string {
		if !isHTML {
			return words.OneLine(text)
		}
		line, image := readHTML(text, base)
		it.image = cmp.Or(it.image, image)
		return line
	}
	it.title = read(entry.Title, isHTML.title)
	summary, content := read(entry.Description, isHTML.summary), ""
	if summary == "" || searched || it.image == "" && fragment.HasImage(entry.Content) {
		content = read(entry.Content, isHTML.content)
	}
	it.summary, it.shortened = shorten(cmp.Or(summary, content, mediaDescription(entry)))
	if searched {
		it.words = strings.Join(append([]string{it.title, cmp.Or(summary, it.summary), content}, entry.Categories...), "\n")
	}
	return it
}

// dateOf keeps a date that cannot be understood as it was written.
func dateOf(entry *gofeed.Item) string {
	if date := cmp.Or(entry.PublishedParsed, entry.UpdatedParsed); date != nil {
		return date.Format(time.RFC3339)
	}
	return words.OneLine(cmp.Or(entry.Published, entry.Updated))
}

func imageOf(entry *gofeed.Item) string {
	if entry.Image != nil {
		return entry.Image.URL
	}
	media := entry.Extensions["media"]
	thumbnails := media["thumbnail"]
	for _, parent := range slices.Concat(media["group"], media["content"]) {
		if thumbnails = slices.Concat(thumbnails, parent.Children["thumbnail"]); len(thumbnails) > 0 {
			break
		}
		if kind := parent.Attrs["medium"] + parent.Attrs["type"]; parent.Name == "content" && (kind == "" || strings.HasPrefix(kind, "image")) {
			return parent.Attrs["url"]
		}
	}
	if len(thumbnails) > 0 {
		return thumbnails[0].Attrs["url"]
	}
	for _, enclosure := range entry.Enclosures {
		if strings.HasPrefix(enclosure.Type, "image/") {
			return enclosure.URL
		}
	}
	return ""
}

// mediaDescription is where video channels put an item's text.
func mediaDescription(entry *gofeed.Item) string {
	for _, group := range entry.Extensions["media"]["group"] {
		for _, description := range group.Children["description"] {
			return words.OneLine(description.Value)
		}
	}
	return ""
}

func readHTML(text string, base *url.URL) (line, image string) {
	text, image = fragment.Read(text, base)
	return words.OneLine(text), image
}

// shorten cuts at the end of a word, where the script has them.
func shorten(text string) (short string, cut bool) {
	const longestWord = 40
	if text = document.StripInvisible(text); utf8.RuneCountInString(text) <= maxSummary {
		return text, false
	}
	end := 0
	for range maxSummary - 1 {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > end-longestWord {
		end = space
	}
	return text[:end] + "…", true
}

func (it item) appendBlocks(blocks []document.Block) []document.Block {
	title := document.Span{Text: cmp.Or(it.title, it.link, "(no title)"), Link: it.link}
	blocks = append(blocks, document.Block{Kind: document.Heading, Level: 2, Spans: []document.Span{title}})
	// One paragraph, so that a passage holds the date with the summary.
	spans := document.Plain(it.date)
	for _, span := range []document.Span{{Text: it.summary}, {Kind: document.Image, Src: it.image}} {
		if span.Text == "" && span.Src == "" {
			continue
		}
		if spans != nil {
			spans = append(spans, document.Span{Kind: document.LineBreak})
		}
		spans = append(spans, span)
	}
	if spans == nil {
		return blocks
	}
	return append(blocks, document.Block{Spans: spans})
}
