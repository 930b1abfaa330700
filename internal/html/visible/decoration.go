package visible

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// The attributes in which Prepare leaves what the page's style sheets draw. No
// page can write them, as they hold a space.
const (
	// StruckKey is on an element whose text has a line through it.
	StruckKey = "is struck"
	// SymbolKey holds the tick, cross, plus, minus or currency sign that ::before or ::after gives an element.
	SymbolKey = "shows symbol"
)

// decorate records what styles add to n, which the path has just entered.
func (m *marker) decorate(n *html.Node, style *computedStyle) {
	if style.struck {
		n.Attr = append(slices.Clip(n.Attr), html.Attribute{Key: StruckKey})
	}
	for _, rules := range m.generated {
		if symbol := rules.Content(&m.path); isSymbol(symbol) {
			n.Attr = append(slices.Clip(n.Attr), html.Attribute{Key: SymbolKey, Val: symbol})
			return
		}
	}
}

// isSymbol tells the generated content that says something from bullets, arrows and separators.
func isSymbol(content string) bool {
	first, _ := utf8.DecodeRuneInString(content)
	return dom.SignOfGlyph(content) != dom.NoSign || content == "+" || unicode.Is(unicode.Sc, first) && utf8.RuneCountInString(content) == 1
}
