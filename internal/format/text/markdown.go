package text

import (
	"strings"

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
	anchors map[string]int // how often each has been given out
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
	return listMarkerWidth(first) == 0 && !strings.ContainsAny(first[:1], "<>|\t") &&
		!strings.HasPrefix(first, "    ") && underline(first) == 0
}

// listMarkerWidth returns the length of the "- " or "1. " that text starts with, or 0.
func listMarkerWidth(text string) int {
	rest := strings.TrimLeft(text, "0123456789")
	marks := "-*+"
	if len(rest) < len(text) {
		marks = ".)"
	}
	if len(rest) < 2 || !strings.Contains(marks, rest[:1]) || rest[1] != ' ' {
		return 0
	}
	return len(text) - len(rest) + 2
}

// A fence is the line that opens a code block.
type fence struct {
	marks, language string
	indent          int
}

// openingFence allows any indent, because lists are not tracked.
func openingFence(line string) (fence, bool) {
	marked := strings.TrimLeft(line, " \t")
	marked = marked[listMarkerWidth(marked):]
	if !strings.HasPrefix(marked, "```") && !strings.HasPrefix(marked, "~~~") {
		return fence{}, false
	}
	info := strings.TrimLeft(marked, marked[:1])
	if marked[0] == '`' && strings.Contains(info, "`") {
		return fence{}, false
	}
	language := strings.TrimLeft(info, " \t{.")
	if end := strings.IndexAny(language, " \t,{}"); end >= 0 {
		language = language[:end]
	}
	return fence{marks: marked[:len(marked)-len(info)], language: language, indent: len(line) - len(marked)}, true
}

func (m *markdownFile) code(f fence) document.Block {
	start, end := m.at, m.at
	for ; !m.atEnd(); end = m.at {
		line := m.next()
		bare := strings.TrimLeft(line, " \t")
		if indentOf(line) < f.indent+4 && strings.HasPrefix(bare, f.marks) && isBlank(strings.TrimLeft(bare, f.marks[:1])) {
			break
		}
	}
	code := strings.TrimSuffix(dedent(m.text[start:end], f.indent), "\n")
	return document.Block{Kind: document.Code, Text: code, Language: f.language}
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
