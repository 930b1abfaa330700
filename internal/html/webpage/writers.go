package webpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// writers returns the short scripts in the page that write text or markup.
// Beside much content, only those count that also ask the site for data.
func (p *Page) writers(shown int) []*html.Node {
	const longestSnippet = 16 << 10
	return slices.DeleteFunc(slices.Clone(p.Scripts), func(script *html.Node) bool {
		source := dom.Source(script)
		return len(source) > longestSnippet || !isProgram(script) || shown >= shortContent && !fetchesData(script) ||
			!dom.ContainsAny(source, "innerHTML", "insertAdjacentHTML", "textContent", "innerText", ".html(", ".append", ".load(", ".render(", ".mount(", "DataTable(") ||
			dom.ContainsAny(source, "googletag", "adsbygoogle", ".src") // these place advertisements and other scripts
	})
}

func fetchesData(script *html.Node) bool {
	return dom.ContainsAny(dom.Source(script), "fetch(", "getJSON(", ".load(", "axios")
}

// writtenWidth weighs a box that one of writers looks up by id.
func writtenWidth(id string, writers []*html.Node) (width int) {
	for i, script := range writers {
		if strings.Contains(dom.Source(script), id) && dom.ScriptsName(writers[i:i+1], id) {
			if width = shortContent; fetchesData(script) {
				return longContent
			}
		}
	}
	return width
}

// scriptWidth weighs a script that stands in running text, where it is put to write.
func scriptWidth(script *html.Node) int {
	if source := dom.Source(script); !dom.HasAttr(script, "src") {
		// Advertisements are written as scripts and frames, dates and masked addresses as a few words.
		if strings.Contains(source, "document.write") && dom.ContainsAny(source, "<p>", "<p ", "<li>", "<tr", "<h2", "<h3", "<pre") && !dom.ContainsAny(source, "<scr", "<ifr", "<html") {
			return longContent
		}
		return 0
	}
	// Only a script that holds up the parser can write where it stands. An embed leaves its address.
	if dom.EmbedOf(script).Kind != dom.NoEmbed || dom.HasAttr(script, "async") || dom.HasAttr(script, "defer") || dom.Attr(script, "type") == "module" || !followsParagraph(script) {
		return 0
	}
	before, after := dom.PreviousElement(script), dom.NextElement(script)
	if strings.HasSuffix(visible.TextUpTo(before, shortContent), ":") {
		return anyContent
	}
	if dom.IsHeading(before) || after != nil && after.DataAtom == atom.P {
		return shortContent
	}
	return 0
}
