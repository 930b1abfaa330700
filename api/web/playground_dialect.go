package web

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// dialect adds the parts of docs/markdown.md that goldmark lacks or reads otherwise.
var dialect = []parser.Option{
	parser.WithBlockParsers(
		util.Prioritized(displayMathParser{}, 701),
		util.Prioritized(footnoteParser{extension.NewFootnoteBlockParser()}, 999)),
	parser.WithInlineParsers(
		util.Prioritized(taskParser{extension.NewTaskCheckBoxParser()}, 0),
		util.Prioritized(footnoteMarkParser{}, 101),
		util.Prioritized(mathParser{}, 102)),
}

var (
	kindMath         = ast.NewNodeKind("Math")
	kindDisplayMath  = ast.NewNodeKind("DisplayMath")
	kindFootnoteMark = ast.NewNodeKind("FootnoteMark")
)

// A verbatim is text in a line that no markup may touch.
type verbatim struct {
	ast.BaseInline
	kind ast.NodeKind
	text []byte
}

func (n *verbatim) Kind() ast.NodeKind            { return n.kind }
func (n *verbatim) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// mathParser reads dollar signs as Pandoc does, but lets a digit follow a
// formula that does not look like a price, as Okur's own may.
type mathParser struct{}

var (
	formula    = regexp.MustCompile("^(?:\\$\\$(?:[^\\\\$`]|\\\\.)+\\$\\$|\\$(?:\\s*(?:[^\\\\$`\\s]|\\\\.))+\\$)")
	notFormula = regexp.MustCompile(`^\$(?:\s|\d[^$]*\$\d)`)
)

func (mathParser) Trigger() []byte { return []byte{'$'} }

func (mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	tex := formula.Find(line)
	if tex == nil || notFormula.Match(line) {
		return nil
	}
	block.Advance(len(tex))
	return &verbatim{kind: kindMath, text: tex}
}

// displayMath is a formula over several lines, which only a Markdown file has.
type displayMath struct{ ast.BaseBlock }

func (*displayMath) Kind() ast.NodeKind              { return kindDisplayMath }
func (*displayMath) IsRaw() bool                     { return true }
func (n *displayMath) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type displayMathParser struct{}

var opensDisplayMath = regexp.MustCompile(`^\s*\$\$\s*(?:\\[^$]*)?$`)

func (displayMathParser) Trigger() []byte                             { return []byte{'$'} }
func (displayMathParser) CanInterruptParagraph() bool                 { return true }
func (displayMathParser) CanAcceptIndentedLine() bool                 { return false }
func (displayMathParser) Close(ast.Node, text.Reader, parser.Context) {}

func (displayMathParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !opensDisplayMath.Match(line) {
		return nil, parser.NoChildren
	}
	node := &displayMath{}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (displayMathParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	if bytes.Contains(line, []byte("$$")) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

// footnoteParser leaves a note where it stands. Goldmark would number it anew,
// and drop it if its mark is in another part of the page.
type footnoteParser struct{ parser.BlockParser }

func (footnoteParser) Close(ast.Node, text.Reader, parser.Context) {}

// footnoteMarkParser reads a mark whether or not its note is in this part of the page.
type footnoteMarkParser struct{}

var footnoteMark = regexp.MustCompile(`^\[\^([^\s\[\]]+)\]`)

func (footnoteMarkParser) Trigger() []byte { return []byte{'['} }

func (footnoteMarkParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	mark := footnoteMark.FindSubmatch(line)
	if mark == nil {
		return nil
	}
	block.Advance(len(mark[0]))
	return &verbatim{kind: kindFootnoteMark, text: mark[1]}
}

// taskParser wants a space after the box, as GitHub does, so that "- [x](url)" stays a link.
type taskParser struct{ parser.InlineParser }

func (p taskParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); len(line) <= len("[x]") || !util.IsSpace(line[len("[x]")]) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}
