package convert

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/reader/document"
)

// mostPictures is how many pictures a page may describe before they count as
// decoration rather than as part of what it says.
const mostPictures = 2

// markDecorativeImages marks the images whose alternative text is not worth
// reading. That of a chart or diagram is, unless the page says it already.
func markDecorativeImages(blocks []document.Block) {
	const nearby = 3
	var pictures []*document.Span
	seen := map[string]bool{}
	for i := range blocks {
		for j := range blocks[i].Spans {
			image := &blocks[i].Spans[j]
			if image.Kind != document.Image || image.Decorative || blocks[i].Kind == document.Heading && len(blocks[i].Spans) == 1 {
				continue
			}
			switch {
			case seen[image.Text] || repeats(blocks[max(i-nearby, 0):min(i+nearby+1, len(blocks))], image.Text):
				image.Decorative = true
			case !namesGraphic(image.Text):
				image.Decorative = !isSentence(image.Text)
				pictures = append(pictures, image)
			}
			seen[image.Text] = true
		}
	}
	if len(pictures) > mostPictures {
		for _, image := range pictures {
			image.Decorative = true
		}
	}
}

func namesGraphic(alt string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(alt)) {
		switch strings.TrimRight(word, ":,.") {
		case "chart", "graph", "diagram", "flowchart", "plot", "histogram", "schematic", "map", "timeline",
			"diagramm", "grafik", "grafiği", "şema", "şeması", "harita", "haritası", "gráfico", "diagrama", "graphique", "schéma":
			return true
		}
	}
	return false
}

// isSentence tells a description from the keywords or title that are put there for search engines.
func isSentence(alt string) bool {
	words, capitals := 0, 0
	for word := range strings.FieldsSeq(alt) {
		first, _ := utf8.DecodeRuneInString(word)
		if words++; unicode.IsUpper(first) {
			capitals++
		} else if words == 1 && unicode.IsLower(first) {
			return false
		}
	}
	return 3*capitals <= 2*words
}

// repeats reports whether alt and a block's opening words are much the same.
func repeats(blocks []document.Block, alt string) bool {
	const shortest, longest = 12, 400
	for i := range blocks {
		for _, span := range blocks[i].Spans[:min(len(blocks[i].Spans), 4)] {
			text := strings.TrimSpace(span.Text[:min(len(span.Text), longest)])
			if span.Kind == document.Text && (strings.Contains(text, alt) || len(text) >= shortest && strings.Contains(alt, text)) {
				return true
			}
		}
	}
	return false
}

func isFileName(alt string) bool {
	dot := strings.LastIndexByte(alt, '.')
	switch strings.ToLower(alt[dot+1:]) {
	case "jpg", "jpeg", "png", "gif", "webp", "svg", "avif":
		return dot >= 0
	}
	return false
}

func hasCaption(n *html.Node) bool {
	const maxWrappers = 5
	for i := 0; n != nil && i < maxWrappers; n, i = n.Parent, i+1 {
		if next := after(n); next != nil && (next.DataAtom == atom.Figcaption || strings.Contains(class(next), "caption")) {
			return true
		}
	}
	return false
}
