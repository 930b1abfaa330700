package markdown_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

type spans = []document.Span

func paragraph(words string, in *document.Container) document.Block {
	return document.Block{Spans: document.Plain(words), In: in}
}

func TestTextThatCannotBeMarkupIsNotEscaped(t *testing.T) {
	for _, words := range []string{
		"2 * 3 = 6, and 5*4 is 20", "snake_case_name and _private", "It costs $5, or $10-$20 with tax.", "see [1] and [2, 3]",
		"a < b > c, and x <5", "R&D at AT&T", `C:\Users\me`, "#hashtag and C#", "-5 degrees", "3.14 is close", "a | b", "~5 km or ~7 km",
		"Wow! (really)", "a ` tick", "+1 for this", "2^10",
	} {
		if got := markdown.Write([]document.Block{paragraph(words, nil)}, everything); got != words {
			t.Errorf("Write(%q) = %q", words, got)
		}
	}
}

func TestTextThatCouldBeMarkupIsEscaped(t *testing.T) {
	for words, want := range map[string]string{
		"# one": `\# one`, "1. one": `1\. one`, "- one": `\- one`, "> one": `\> one`, "*one*": `\*one\*`, "<b>one</b>": `\<b>one\</b>`,
		"[a](b)": `\[a\](b)`, "$a$": `\$a\$`, "&amp;": `\&amp;`, "a[^1]": `a\[^1]`, "---": `\---`, "<ada@example.org>": `\<ada@example.org>`,
	} {
		if got := markdown.Write([]document.Block{paragraph(words, nil)}, everything); got != want {
			t.Errorf("Write(%q) = %q, want %q", words, got, want)
		}
	}
}

func TestSpans(t *testing.T) {
	const link, picture = "https://example.org/a", "https://example.org/i.png"
	tests := []struct {
		name              string
		spans             spans
		full, bare, plain string
	}{
		{"spaces leave emphasis", spans{{Text: "a"}, {Text: " b ", Marks: document.Emphasis}, {Text: "c"}}, "a *b* c", "a *b* c", "a b c"},
		{"punctuation leaves emphasis", spans{{Text: "Note:", Marks: document.Strong}, {Text: "this"}}, "**Note**:this", "**Note**:this", "Note:this"},
		{"strike falls back on a tag", spans{{Text: "9€", Marks: document.Strike}, {Text: "7€"}}, "<del>9€</del>7€", "<del>9€</del>7€", "~~9€~~7€"},
		{
			"link in bold",
			spans{{Text: "see ", Marks: document.Strong}, {Text: "this", Marks: document.Strong, Link: link}},
			"**see [this](" + link + ")**", "**see this**", "see this",
		},
		{"address as label", spans{{Text: link, Link: link}}, "<" + link + ">", link, link},
		{"unsafe address", spans{{Text: "a", Link: link + ") <b>"}}, "[a](" + link + "%29%20%3Cb%3E)", "a", "a"},
		{"backticks in code", spans{{Text: "`a`", Marks: document.InlineCode}}, "`` `a` ``", "`` `a` ``", "`a`"},
		{"power", spans{{Text: "10"}, {Text: "-6", Marks: document.Superscript}}, "10<sup>-6</sup>", "10<sup>-6</sup>", "10⁻⁶"},
		{"index", spans{{Text: "v"}, {Text: "max", Marks: document.Subscript}}, "v<sub>max</sub>", "v<sub>max</sub>", "v_(max)"},
		{"price beside maths", spans{{Text: "$5 "}, {Kind: document.InlineMath, Text: "x"}}, `\$5 $x$`, `\$5 $x$`, "$5 $x$"},
		{"named image", spans{{Kind: document.Image, Text: "Logo", Src: picture}}, "![Logo](" + picture + ")", "", ""},
		{
			"described image",
			spans{{Kind: document.Image, Text: "Sales by month, rising until May", Src: picture}},
			"![Sales by month, rising until May](" + picture + ")", "Sales by month, rising until May", "Sales by month, rising until May",
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			for opts, want := range map[markdown.Options]string{everything: tt.full, {}: tt.bare, {Plain: true, Links: true}: tt.plain} {
				if got := markdown.Write([]document.Block{{Spans: tt.spans}}, opts); got != want {
					t.Errorf("with %+v: got %q, want %q", opts, got, want)
				}
			}
		})
	}
}

func TestTeXCannotLeaveItsDollars(t *testing.T) {
	for tex, want := range map[string]string{
		"a % why\n  - b":     "$$a - b$$",
		`\text{if $x$} 5\%`:  `$$\text{if \(x\)} 5\%$$`,
		"a$$ # b $":          `$$a\$\$ # b \$$$`,
		"<img src=x> [a](b)": "$$< img src=x> [a] (b)$$",
		"a<b":                "$$a<b$$",
		"a \\\\\nb \\":       `$$a \\ b$$`,
	} {
		if got := markdown.Write([]document.Block{{Kind: document.Math, Text: tex}}, everything); got != want {
			t.Errorf("%q gave %q, want %q", tex, got, want)
		}
	}
}

func sample() []document.Block {
	first := &document.Container{Kind: document.NumberedItem, Number: 9}
	second := &document.Container{Kind: document.NumberedItem, Number: 10}
	return []document.Block{
		{Kind: document.Heading, Level: 2, Spans: document.Plain("Steps")},
		paragraph("Mix", first),
		paragraph("flour", &document.Container{Kind: document.BulletItem, Parent: first, Task: document.DoneTask}),
		{Spans: spans{{Kind: document.Image, Src: "https://example.org/i.png"}}},
		{Spans: spans{{Text: "Bake"}, {Kind: document.FootnoteRef, Text: "1"}}, In: second},
		{Kind: document.Code, Language: "sh", Text: "heat\n\n\t```", In: second},
		{Kind: document.Table, Rows: [][]document.Cell{{nil, nil}, {document.Plain("a|b"), {{Kind: document.InlineMath, Text: "|x|"}}}}},
		paragraph("Slowly.", &document.Container{Kind: document.Footnote, Label: "1"}),
	}
}

func TestBlocks(t *testing.T) {
	for opts, want := range map[markdown.Options]string{
		{}: "## Steps\n\n9. Mix\n   - [x] flour\n10. Bake[^1]\n\n    ````sh\n    heat\n\n    \t```\n    ````\n\n" +
			"| | |\n| --- | --- |\n| a\\|b | $\\vert x\\vert$ |\n\n[^1]: Slowly.",
		{Plain: true}: "Steps\n\n9. Mix\n   - [x] flour\n10. Bake[1]\n\n    heat\n\n    \t```\n\na|b\t$|x|$\n\n[1]: Slowly.",
	} {
		if got := markdown.Write(sample(), opts); got != want {
			t.Errorf("with %+v:\n got %q\nwant %q", opts, got, want)
		}
	}
}

func TestLayoutEndsWhereEachShorterRunDoes(t *testing.T) {
	blocks := sample()
	written, ends := markdown.Layout(blocks, markdown.Options{})
	for i, end := range ends {
		if want := markdown.Write(blocks[:i+1], markdown.Options{}); written[:end] != want {
			t.Errorf("up to block %d: %q, want %q", i, written[:end], want)
		}
	}
}

func TestSourceIsWrittenUnchanged(t *testing.T) {
	blocks := []document.Block{paragraph("before", nil), {Source: "Title\r\n===\r\n"}, {Source: "*a*  <b>\n"}, paragraph("after", nil)}
	for _, opts := range []markdown.Options{everything, {Plain: true}} {
		if got, want := markdown.Write(blocks, opts), "before\n\nTitle\r\n===\r\n*a*  <b>\n\nafter"; got != want {
			t.Errorf("with %+v: %q, want %q", opts, got, want)
		}
	}
}

func TestEscapeGivesOneVisibleLine(t *testing.T) {
	if got, want := markdown.Escape(" a\r\n# b\U000E0041 [c] | "), `a # b \[c\] \|`; got != want {
		t.Errorf("Escape = %q, want %q", got, want)
	}
}

func ExampleWrite() {
	blocks := []document.Block{
		{Kind: document.Heading, Level: 1, Spans: document.Plain("Tides")},
		{Spans: []document.Span{{Text: "See the "}, {Text: "tables", Link: "https://example.org/tides"}}},
	}
	fmt.Println(markdown.Write(blocks, markdown.Options{Links: true}))
	// Output:
	// # Tides
	//
	// See the [tables](https://example.org/tides)
}

// BenchmarkHugeParagraph shows that time grows in step with a paragraph, whatever it holds.
func BenchmarkHugeParagraph(b *testing.B) {
	for name, unit := range map[string]spans{
		"words":  {{Text: "plain words "}},
		"signs":  {{Text: "*a [b <c $d `e &f _g "}},
		"angles": {{Text: "<1<2]:"}},
		"marks":  {{Text: "a", Marks: document.Strong}, {Text: "b", Marks: 7, Link: "https://example.org/"}, {Kind: document.LineBreak}},
	} {
		for _, count := range []int{10_000, 100_000} {
			blocks := []document.Block{{Spans: slices.Repeat(unit, count)}}
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					b.SetBytes(int64(len(markdown.Write(blocks, everything))))
				}
			})
		}
	}
}
