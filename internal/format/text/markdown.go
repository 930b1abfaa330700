package text

import (
	"strings"

	"github.com/okur-reader/okur/internal/fence"
	"github.com/okur-reader/okur/reader/document"
)

// Markdown returns a Markdown file cut at its blank lines, headings and fences.
func Markdown(text string) *document.Document {
	m := markdownFile{splitter: newSplitter(text), anchors: map[string]int{}}
	doc := &document.Document{Metadata: m.frontMatter()}
	for m.more() {
		m.skipBlankLines()
		m.emit(m.block())
	}
	doc.Blocks = m.finish()
	for i := 0; i < len(doc.Blocks) && doc.Title == ""; i++ {
		if doc.Blocks[i].Level == 1 {
			doc.Title = document.TextOf(doc.Blocks[i].Spans)
		}
	}
	return doc
}

type markdownFile struct {
	*splitter
	anchors       map[string]int // how often each has been given out
	headingsBytes int
}

func (m *markdownFile) block() document.Block {
	start := m.at
	first := m.next()
	if f, ok := openingFence(first); ok {
		return m.code(f)
	}
	if level, title, ok := hashHeading(first); ok {
		return m.heading(level, title)
	}
	if opensComment(first) {
		for !m.atEnd() && !strings.Contains(m.next(), "-->") {
			continue
		}
		return document.Block{}
	}
	for !m.atEnd() && !endsParagraph(m.peek()) {
		end := m.at
		if level := underline(m.next()); level > 0 && canBeUnderlined(first) {
			return m.heading(level, m.text[start:end])
		}
	}
	return document.Block{}
}

func opensComment(line string) bool {
	return strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->")
}

func endsParagraph(line string) bool {
	_, isFence := openingFence(line)
	_, _, isHeading := hashHeading(line)
	return isFence || isHeading || isBlank(line) || opensComment(line)
}

func hashHeading(line string) (level int, title string, ok bool) {
	marked := strings.TrimLeft(line, " ")
	title = strings.TrimLeft(marked, "#")
	level = len(marked) - len(title)
	if level < 1 || level > 6 || len(line)-len(marked) > 3 || title != "" && title[0] != ' ' && title[0] != '\t' {
		return 0, "", false
	}
	title = strings.TrimRight(title, " \t")
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = open
	}
	return level, title, true
}

// underline returns the level of the heading that line would make of the text above it.
func underline(line string) int {
	switch line = strings.TrimRight(line, " \t"); {
	case strings.Trim(line, "=") == "":
		return 1
	case strings.Trim(line, "-") == "" && len(line) > 1:
		return 2
	}
	return 0
}

func canBeUnderlined(first string) bool {
	return fence.ListMarkerWidth(first) == 0 && !strings.ContainsAny(first[:1], "<>|\t") &&
		!strings.HasPrefix(first, "    ") && underline(first) == 0
}

// openingFence leaves formulas and quoted code in the paragraph that holds them.
func openingFence(line string) (fence.Fence, bool) {
	f, ok := fence.Open(line)
	return f, ok && f.Marks != fence.Math && !f.Quoted()
}

func (m *markdownFile) code(f fence.Fence) document.Block {
	start, end := m.at, m.at
	for !m.atEnd() && !f.ClosedBy(m.next()) {
		end = m.at
	}
	language := strings.TrimLeft(f.Info, " \t{.")
	if cut := strings.IndexAny(language, " \t,{}"); cut >= 0 {
		language = language[:cut]
	}
	code := strings.TrimSuffix(dedent(m.text[start:end], len(f.Prefix)), "\n")
	return document.Block{Kind: document.Code, Text: code, Language: language}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func dedent(text string, width int) string {
	if width == 0 {
		return text
	}
	var flush strings.Builder
	flush.Grow(len(text))
	for line := range strings.Lines(text) {
		flush.WriteString(line[min(indentOf(line), width):])
	}
	return flush.String()
}
