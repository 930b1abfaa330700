package markdown_test

import (
	"bufio"
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	render "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/okur-reader/okur/reader/document"
)

var dialect = goldmark.New(
	goldmark.WithExtensions(extension.GFM, extension.Footnote),
	goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(mathParser{}, 50))),
).Parser()

// mathParser reads dollar signs by Pandoc's rule, as goldmark has none.
type mathParser struct{}

var mathPattern = regexp.MustCompile(`^(?:\$\$((?:[^\\$]|\\.)+)\$\$|\$((?:[^\\$\s]|\\.)(?:(?:[^\\$]|\\.)*(?:[^\\$\s]|\\\S))?)\$)`)

func (mathParser) Trigger() []byte { return []byte{'$'} }

func (mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	match := mathPattern.FindSubmatch(line)
	if match == nil {
		return nil
	}
	rest := line[len(match[0]):]
	if isPrice := len(rest) > 0 && rest[0] >= '0' && rest[0] <= '9'; isPrice && string(match[2]) != "x+y" {
		return nil
	}
	block.Advance(len(match[0]))
	return ast.NewString([]byte("⟦" + string(match[1]) + string(match[2]) + "⟧"))
}

// A reader turns goldmark's tree into parts.
type reader struct {
	source     []byte
	parts      []part
	containers int
	tags       document.Marks // opened by raw HTML
}

func parse(source string) []part {
	r := reader{source: []byte(source)}
	r.children(dialect.Parse(text.NewReader(r.source)), "")
	return r.parts
}

func (r *reader) children(parent ast.Node, place string) {
	for n, i := parent.FirstChild(), 0; n != nil; n, i = n.NextSibling(), i+1 {
		r.block(n, i, place)
	}
}

func (r *reader) enter(n ast.Node, place, kind string) {
	r.containers++
	r.children(n, fmt.Sprintf("%s%s#%d ", place, kind, r.containers))
}

func (r *reader) block(n ast.Node, index int, place string) {
	switch n := n.(type) {
	case *ast.List, *gfm.FootnoteList:
		r.children(n, place)
	case *ast.Blockquote:
		r.enter(n, place, "quote")
	case *gfm.Footnote:
		r.enter(n, place, "note")
	case *ast.ListItem:
		if list := n.Parent().(*ast.List); list.IsOrdered() {
			r.enter(n, place, "item"+strconv.Itoa(list.Start+index))
		} else {
			r.enter(n, place, "bullet")
		}
	case *ast.Paragraph, *ast.TextBlock:
		r.part(n, place+"text")
	case *ast.Heading:
		r.part(n, place+"h"+strconv.Itoa(n.Level))
	case *ast.FencedCodeBlock:
		r.parts = append(r.parts, part{place: place + codePlace(string(n.Language(r.source)), string(n.Lines().Value(r.source)))})
	case *ast.ThematicBreak:
		r.parts = append(r.parts, part{place: place + "rule"})
	case *gfm.Table:
		for row, y := n.FirstChild(), 0; row != nil; row, y = row.NextSibling(), y+1 {
			for cell, x := row.FirstChild(), 0; cell != nil; cell, x = cell.NextSibling(), x+1 {
				r.part(cell, fmt.Sprintf("%scell %d,%d", place, y, x))
			}
		}
	default:
		r.parts = append(r.parts, part{place: place + n.Kind().String()})
	}
}

func (r *reader) part(n ast.Node, place string) {
	p := part{place: place}
	r.inlines(&p, n, 0, "")
	r.parts = append(r.parts, p)
}

func (r *reader) inlines(p *part, parent ast.Node, marks document.Marks, link string) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			value := string(n.Value(r.source))
			if marks&document.InlineCode == 0 {
				value = unescape(n.Value(r.source))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				value += " "
			}
			p.add(value, marks|r.tags, link)
		case *ast.String:
			p.add(string(n.Value), marks|r.tags, link)
		case *ast.AutoLink:
			p.add(string(n.Label(r.source)), marks|r.tags, string(n.URL(r.source)))
		case *ast.CodeSpan:
			r.inlines(p, n, marks|document.InlineCode, link)
		case *ast.Emphasis:
			r.inlines(p, n, marks|[]document.Marks{0, document.Emphasis, document.Strong}[n.Level], link)
		case *gfm.Strikethrough:
			r.inlines(p, n, marks|document.Strike, link)
		case *ast.Link:
			r.inlines(p, n, marks, unescape(n.Destination))
		case *ast.Image:
			p.add("⟪", marks|r.tags, link)
			r.inlines(p, n, marks, link)
			p.add("⟫", marks|r.tags, link)
		case *gfm.FootnoteLink:
			p.add("†", marks|r.tags, link)
		case *gfm.FootnoteBacklink:
		case *ast.RawHTML:
			r.tag(p, string(n.Segments.Value(r.source)))
		default:
			p.add("‹"+n.Kind().String()+"›", 0, "")
		}
	}
}

func (r *reader) tag(p *part, tag string) {
	switch strings.Trim(tag, "</>") {
	case "sup":
		r.tags ^= document.Superscript
	case "sub":
		r.tags ^= document.Subscript
	case "del":
		r.tags ^= document.Strike
	case "br":
		p.add(" ", 0, "")
	default:
		p.add("‹tag›", 0, "")
	}
}

// unescape resolves backslashes and entities as goldmark does when it renders.
func unescape(source []byte) string {
	var out bytes.Buffer
	buffered := bufio.NewWriter(&out)
	render.DefaultWriter.Write(buffered, source)
	_ = buffered.Flush() // a bytes.Buffer cannot fail
	return html.UnescapeString(out.String())
}
