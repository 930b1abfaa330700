package text

import (
	"html"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	goldtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// maxHeadingBytes tells a heading from a paragraph that has a rule under it.
const maxHeadingBytes = 1000

// maxHeadingsBytes is for all of a file's headings, which are slow to parse. Later ones pass as text.
const maxHeadingsBytes = 2 << 20

var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)
})

func (m *markdownFile) heading(level int, source string) document.Block {
	if len(source) > maxHeadingBytes || m.headingsBytes >= maxHeadingsBytes {
		return document.Block{}
	}
	m.headingsBytes += len(source)
	source = strings.TrimSpace(source)
	var anchors []string
	if before, id, found := strings.Cut(source, " {#"); found && strings.HasSuffix(id, "}") {
		source, anchors = before, []string{strings.TrimSuffix(id, "}")}
	}
	title := wordsOf(source)
	if strings.TrimSpace(title) == "" {
		return document.Block{}
	}
	return document.Block{
		Kind:    document.Heading,
		Level:   level,
		Spans:   document.Plain(words.OneLine(title)),
		Anchors: append(anchors, m.anchor(title)),
	}
}

// wordsOf returns inline Markdown as it reads.
func wordsOf(inline string) string {
	if !strings.ContainsAny(inline, "*_`[<&\\") {
		return inline
	}
	source := []byte(inline)
	var words strings.Builder
	writeWords(&words, inlineParser().Parse(goldtext.NewReader(source)), source)
	return words.String()
}

func writeWords(words *strings.Builder, parent ast.Node, source []byte) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch node := child.(type) {
		case *ast.Image:
		case *ast.AutoLink:
			words.Write(node.Label(source))
		case *ast.Text:
			if parent.Kind() == ast.KindCodeSpan {
				words.Write(node.Value(source))
			} else {
				words.WriteString(html.UnescapeString(string(util.UnescapePunctuations(node.Value(source)))))
			}
			if node.SoftLineBreak() {
				words.WriteByte(' ')
			}
		default:
			writeWords(words, node, source)
		}
	}
}

// anchor returns the fragment that GitHub gives a heading.
func (m *markdownFile) anchor(title string) string {
	slug := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	anchor := slug
	for m.anchors[anchor] > 0 {
		anchor = slug + "-" + strconv.Itoa(m.anchors[slug])
		m.anchors[slug]++
	}
	m.anchors[anchor]++
	return anchor
}
