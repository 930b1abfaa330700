package markdown_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

var everything = markdown.Options{Links: true, Images: true}

// fragments are what random text is made of: words, and everything that can be markup.
var fragments = []string{
	"a", "word", "y", "1", "23", "şu", "語", " ", " ", " ", " ", " ", "*", "**", "_", "__", "~", "~~", "`", "``", "```", "#", "# ",
	">", "<", "<b>", "</b>", "<!--", "<a@b>", "<1@b>", "[", "]", "(", ")", "](", "[^1]", "[x]", "[ ]", "]:", "!", "|", "\\", "&", "&amp;", "&#35;",
	"-", "- ", "---", "+ ", "=", "===", ":", ".", "1. ", "2) ", "$", "$$", "^", "\"", "「", "€", ":-", "\n", "\t",
}

type generator struct {
	*rand.Rand
}

func (g generator) text() string {
	var text strings.Builder
	for range 1 + g.IntN(4) {
		text.WriteString(fragments[g.IntN(len(fragments))])
	}
	return text.String()
}

func (g generator) spans() []document.Span {
	var spans []document.Span
	var span document.Span
	for range 1 + g.IntN(6) {
		if g.IntN(2) == 0 {
			span.Marks ^= 1 << g.IntN(6)
		} else if g.IntN(2) == 0 {
			span.Marks = 0
		}
		if g.IntN(4) == 0 {
			span.Link = []string{"", "", "https://example.org/a_(b)", "https://example.org/?a=*&b=~"}[g.IntN(4)]
		}
		span.Kind, span.Text, span.Src = document.Text, g.text(), ""
		switch g.IntN(16) {
		case 0:
			span.Kind, span.Text = document.LineBreak, ""
		case 1:
			span.Kind, span.Text = document.FootnoteRef, "1"
		case 2:
			span.Kind, span.Src = document.Image, "https://example.org/i.png"
		case 3:
			span.Kind, span.Text = document.InlineMath, "x+y"
		}
		spans = append(spans, span)
	}
	// Every block has a word, so that none is left out.
	return slices.Insert(spans, g.IntN(len(spans)+1), document.Span{Text: "w"})
}

func (g generator) block(in *document.Container) document.Block {
	switch g.IntN(10) {
	case 0:
		return document.Block{Kind: document.Heading, Level: 1 + g.IntN(6), Spans: g.spans(), In: in}
	case 1:
		return document.Block{Kind: document.Code, Text: g.text() + "c\n" + g.text() + "d", Language: "go", In: in}
	case 2:
		rows, width := make([][]document.Cell, 1+g.IntN(3)), 1+g.IntN(3)
		for i := range rows {
			for range width {
				rows[i] = append(rows[i], g.spans())
			}
		}
		return document.Block{Kind: document.Table, Rows: rows, In: in}
	case 3:
		return document.Block{Kind: document.Rule, In: in}
	}
	return document.Block{Spans: g.spans(), In: in}
}

func (g generator) blocks() []document.Block {
	var blocks []document.Block
	var in *document.Container
	for range 1 + g.IntN(6) {
		for in != nil && g.IntN(2) == 0 {
			in = in.Parent
		}
		for g.IntN(5) < 2 {
			in = &document.Container{Kind: document.ContainerKind(g.IntN(3)), Parent: in, Number: []int{1, 2, 3, 10}[g.IntN(4)]}
		}
		blocks = append(blocks, g.block(in))
	}
	return blocks
}

// withNote adds a reference to the note that random spans refer to, and its definition.
func withNote(blocks []document.Block, definition []document.Block) []document.Block {
	note := &document.Container{Kind: document.Footnote, Label: "1"}
	blocks = append(slices.Clone(blocks), document.Block{Spans: []document.Span{{Text: "end"}, {Kind: document.FootnoteRef, Text: "1"}}})
	for _, b := range definition {
		b.In = note
		blocks = append(blocks, b)
	}
	return blocks
}

func TestTextStaysText(t *testing.T) {
	for seed := range uint64(5000) {
		g := generator{rand.New(rand.NewPCG(seed, 1))}
		blocks := g.blocks()
		// Any run of blocks must stand alone, wherever it starts.
		blocks = withNote(blocks[g.IntN(len(blocks)):], []document.Block{{Spans: g.spans()}, {Spans: g.spans()}})
		if fault := roundTrip(blocks); fault != "" {
			t.Fatalf("seed %d: %s", seed, fault)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	f.Add("# *a* | <b>", "[x](y) $1$", uint8(1))
	f.Add("1. `a`\\", "&amp; ~~b~~", uint8(10))
	f.Fuzz(func(t *testing.T, first, second string, marks uint8) {
		text := first + second
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) || strings.ContainsAny(text, "@") ||
			strings.Contains(text, "://") || strings.Contains(text, "www.") {
			t.Skip("GitHub's dialect links bare addresses")
		}
		spans := []document.Span{{Text: first}, {Text: second, Marks: document.Marks(marks) & 63}, {Text: "w"}}
		blocks := []document.Block{{Spans: spans}, {Kind: document.Heading, Level: 2, Spans: spans}, {Kind: document.Table, Rows: [][]document.Cell{{spans}}}}
		if fault := roundTrip(blocks); fault != "" {
			t.Fatal(fault)
		}
	})
}

func TestEscapedTextStaysTextAnywhere(t *testing.T) {
	for seed := range uint64(3000) {
		text := generator{rand.New(rand.NewPCG(seed, 2))}.text()
		words := strings.Join(strings.Fields(text), " ")
		if words == "" {
			continue
		}
		for _, form := range []string{"%s", "# %s", "- %s", "[%s](https://example.org/)", "| %s |\n| --- |"} {
			source := fmt.Sprintf(form, markdown.Escape(text))
			if got := parse(source); len(got) != 1 || got[0].words() != words {
				t.Fatalf("%q written as %q reads back as %v", text, source, got)
			}
		}
	}
}

// roundTrip writes blocks, parses the result, and says how the two differ.
func roundTrip(blocks []document.Block) string {
	source := markdown.Write(blocks, everything)
	got, want := parse(source), expect(blocks)
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || !got[i].matches(want[i]) {
			return fmt.Sprintf("part %d differs\n%s\n got: %q\nwant: %q", i, source, got[min(i, len(got)):], want[min(i, len(want)):])
		}
	}
	return ""
}

// A part is a block or a table cell, in a form that can be compared.
type part struct {
	place string // its containers and its kind
	chars []char
}

type char struct {
	text  string
	marks document.Marks
	link  string
}

func (p *part) add(text string, marks document.Marks, link string) {
	for _, r := range text {
		if !strings.ContainsRune(" \t\n", r) {
			p.chars = append(p.chars, char{string(r), marks, link})
		} else if n := len(p.chars); n > 0 && p.chars[n-1].text != " " {
			p.chars = append(p.chars, char{text: " "})
		}
	}
}

func (p part) words() string {
	var words strings.Builder
	for _, c := range p.chars {
		words.WriteString(c.text)
	}
	return strings.TrimSpace(words.String())
}

func (p part) String() string {
	return p.place + ": " + p.words()
}

// matches lets bold and italics be lost, where Markdown cannot say them, but never gained.
func (p part) matches(want part) bool {
	const optional = document.Strong | document.Emphasis
	if p.String() != want.String() {
		return false
	}
	bracketed := strings.Contains(p.words(), "]")
	for i := range min(len(p.chars), len(want.chars)) {
		got, want := p.chars[i], want.chars[i]
		// Code that touches code shares its marks, and in a link it gives way to a stray bracket.
		sameMarks := got.marks&^want.marks == 0 && want.marks&^got.marks&^optional == 0 ||
			want.marks&document.InlineCode != 0 && (got.marks&document.InlineCode != 0 || want.link != "" && bracketed)
		if got.link != want.link || !sameMarks {
			return false
		}
	}
	return true
}

func expect(blocks []document.Block) []part {
	var parts []part
	seen := map[*document.Container]int{}
	for _, b := range blocks {
		place := ""
		var path []*document.Container
		for c := b.In; c != nil; c = c.Parent {
			path = append(path, c)
		}
		for _, c := range slices.Backward(path) {
			if seen[c] == 0 {
				seen[c] = len(seen) + 1
			}
			place += fmt.Sprintf("%s#%d ", []string{"quote", "bullet", "item" + strconv.Itoa(c.Number), "note"}[c.Kind], seen[c])
		}
		switch b.Kind {
		case document.Paragraph:
			parts = append(parts, expectSpans(place+"text", b.Spans))
		case document.Heading:
			parts = append(parts, expectSpans(place+"h"+strconv.Itoa(b.Level), b.Spans))
		case document.Code:
			parts = append(parts, part{place: place + codePlace(b.Language, b.Text+"\n")})
		case document.Table:
			for y, row := range b.Rows {
				for x, cell := range row {
					parts = append(parts, expectSpans(fmt.Sprintf("%scell %d,%d", place, y, x), cell))
				}
			}
		default:
			parts = append(parts, part{place: place + "rule"})
		}
	}
	return parts
}

// codePlace spells out a listing, but for the white space of blank lines, which containers may take.
func codePlace(language, code string) string {
	lines := strings.Split(code, "\n")
	for i := range lines {
		if strings.TrimSpace(lines[i]) == "" {
			lines[i] = ""
		}
	}
	return fmt.Sprintf("code %s %q", language, lines)
}

func expectSpans(place string, spans []document.Span) part {
	p := part{place: place}
	for i, span := range spans {
		switch marks := span.Marks &^ document.InlineCode; span.Kind {
		case document.Text:
			p.add(span.Text, span.Marks, span.Link)
		case document.LineBreak:
			p.add(" ", 0, "")
		case document.InlineMath:
			if i > 0 && spans[i-1].Kind == document.InlineMath {
				p.add(" ", 0, "")
			}
			p.add("⟦"+span.Text+"⟧", marks, span.Link)
		case document.Image:
			p.add("⟪"+strings.TrimSpace(span.Text)+"⟫", marks, span.Link)
		case document.FootnoteRef:
			p.add("†", marks&^(document.Superscript|document.Subscript), "")
		}
	}
	return p
}
