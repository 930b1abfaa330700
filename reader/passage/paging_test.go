package passage

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

func mustCut(t testing.TB, blocks []document.Block, w Window) Part {
	t.Helper()
	part, err := Cut(blocks, withLinks, w)
	if err != nil {
		t.Fatal(err)
	}
	return part
}

// splitCutLine returns a part's page text and its last line, if that is Okur's.
func splitCutLine(part Part) (text, line string) {
	i := strings.LastIndex(part.Text, "[Okur: ")
	if i < 0 {
		return part.Text, ""
	}
	return part.Text[:i], part.Text[i:]
}

// readAll follows cursors to the end, with each call's budget from budget.
func readAll(t testing.TB, blocks []document.Block, opts markdown.Options, budget func() int) (parts []Part) {
	t.Helper()
	seen := map[string]bool{}
	for cursor := ""; !seen[cursor]; {
		seen[cursor] = true
		part, err := Cut(blocks, opts, Window{MaxTokens: budget(), Cursor: cursor})
		if err != nil {
			t.Fatal(err)
		}
		if parts, cursor = append(parts, part), part.NextCursor; cursor == "" {
			return parts
		}
	}
	t.Fatal("the cursors go round in a circle")
	return nil
}

func render(t testing.TB, text string) string {
	t.Helper()
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(text), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// A pageMaker writes random pages in which every word is different, and says by
// its first letter where it belongs: p in prose, c in code, t in a table's body.
type pageMaker struct {
	*rand.Rand
	words int
}

func (m *pageMaker) text(kind string, most int) string {
	return strings.Join(series(1+m.IntN(most), func(int) string {
		m.words++
		return fmt.Sprintf("%s%dz%s", kind, m.words, []string{"", "", "", ",", "."}[m.IntN(5)])
	}), " ")
}

func (m *pageMaker) lines(kind, before, after string) string {
	return strings.Join(series(1+m.IntN(30), func(int) string { return before + m.text(kind, 12) + after }), "\n")
}

func (m *pageMaker) block() document.Block {
	switch m.IntN(6) {
	case 0:
		return heading(1+m.IntN(3), m.text("p", 5))
	case 1:
		return code(m.lines("c", "  ", ""))
	case 2:
		rows := series(1+m.IntN(20), func(int) string { return strings.ReplaceAll(m.text("t", 30), ",", "") + ",x" })
		return table(append([]string{"Name,Value"}, rows...)...)
	}
	spans := series(1+m.IntN(6), func(int) document.Span {
		marks := []document.Marks{0, 0, document.Strong, document.Emphasis}[m.IntN(4)]
		return document.Span{Text: m.text("p", 40) + " ", Marks: marks, Link: []string{"", "", "https://example.org/a"}[m.IntN(3)]}
	})
	return document.Block{Spans: spans}
}

func (m *pageMaker) page() []document.Block {
	var in *document.Container
	return series(1+m.IntN(12), func(int) document.Block {
		if in = []*document.Container{nil, nil, in}[m.IntN(3)]; m.IntN(3) == 0 {
			in = &document.Container{Kind: document.ContainerKind(m.IntN(3)), Number: 1, Parent: in}
		}
		block := m.block()
		block.In = in
		return block
	})
}

func (m *pageMaker) file() []document.Block {
	return series(1+m.IntN(8), func(int) document.Block {
		switch m.IntN(5) {
		case 0:
			return document.Block{Kind: document.Code, Source: "~~~~sh\n" + m.lines("c", "", "") + "\n~~~~\n\n"}
		case 1:
			return document.Block{Source: "| Name | Value |\n|:--|--:|\n" + m.lines("t", "| ", " | x |") + "\n\n"}
		case 2:
			return document.Block{Source: "> ```\n" + m.lines("c", "> ", "") + "\n> ```\n\n"}
		case 3:
			return document.Block{Source: m.lines("p", "- ", "") + "\n\n"}
		}
		return document.Block{Source: m.lines("p", "", " [a link](https://example.org/a)") + "\n\n"}
	})
}

var (
	madeWord    = regexp.MustCompile(`[pct]\d+z`)
	codeElement = regexp.MustCompile(`(?s)<pre>.*?</pre>`)
	tableBody   = regexp.MustCompile(`(?s)<tbody>.*?</tbody>`)
)

// checkValid renders Markdown and checks that each word is where it belongs.
func checkValid(t *testing.T, text string) {
	t.Helper()
	page := render(t, text)
	inside := map[byte]string{
		'c': strings.Join(codeElement.FindAllString(page, -1), ""),
		't': strings.Join(tableBody.FindAllString(page, -1), ""),
		'p': tableBody.ReplaceAllString(codeElement.ReplaceAllString(page, ""), ""),
	}
	for _, word := range madeWord.FindAllString(text, -1) {
		if !strings.Contains(inside[word[0]], word) {
			t.Fatalf("%s is out of place in:\n%s", word, text)
		}
	}
	if strings.ContainsAny(inside['p'], "*`|") || strings.Contains(inside['p'], "](") ||
		strings.Contains(inside['c']+inside['t'], "[Okur") || strings.Contains(inside['c']+inside['t'], "[...]") {
		t.Fatalf("the markup is broken in:\n%s", text)
	}
}

func TestCursorsYieldTheWholePageOnceAsValidMarkdown(t *testing.T) {
	for seed := range uint64(200) {
		m := pageMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
		blocks := m.page()
		if seed%3 == 0 {
			blocks = m.file()
		}
		var got []string
		var budgets []int
		parts := readAll(t, blocks, withLinks, func() int {
			budgets = append(budgets, 80+m.IntN(1+m.IntN(900)))
			return budgets[len(budgets)-1]
		})
		for i, part := range parts {
			checkValid(t, part.Text)
			if part.Tokens > budgets[i] || part.Truncated && part.Tokens < budgets[i]*3/4 {
				t.Errorf("seed %d: %d tokens for a budget of %d:\n%s", seed, part.Tokens, budgets[i], part.Text)
			}
			text, _ := splitCutLine(part)
			got = append(got, madeWord.FindAllString(text, -1)...)
		}
		if want := madeWord.FindAllString(markdown.Write(blocks, withLinks), -1); !slices.Equal(got, want) {
			t.Fatalf("seed %d: the parts hold %d words, the page %d, or in another order", seed, len(got), len(want))
		}
	}
}

func TestPartsOfATextFileAddUpToTheFile(t *testing.T) {
	file := strings.Repeat("A line of a log, with no blank line after it\n", 200)
	var got strings.Builder
	for _, part := range readAll(t, []document.Block{{Source: file, Line: 1}}, withLinks, func() int { return 200 }) {
		text, _ := splitCutLine(part)
		got.WriteString(strings.TrimRight(text, "\n") + "\n")
	}
	if got.String() != file {
		t.Errorf("the parts add up to:\n%s", got.String())
	}
}

func TestTinyBudgetsStillMakeProgress(t *testing.T) {
	link := document.Span{Text: "ünï 链接 words", Link: "https://example.org/" + strings.Repeat("q7x/", 100)}
	blocks := []document.Block{{Spans: []document.Span{link}}, code("x := 1\ny := 2"), table("a,b,c,d,e,f", "1,2,3,4,5,6"), paragraph("🚀🚀 done")}
	for budget := 1; budget < 45; budget++ {
		var got strings.Builder
		for _, part := range readAll(t, blocks, withLinks, func() int { return budget }) {
			text, _ := splitCutLine(part)
			if got.WriteString(text); !utf8.ValidString(text) || part.Tokens > max(budget, 3) {
				t.Errorf("budget %d gave %q", budget, text)
			}
		}
		rest := letters(got.String())
		for _, r := range "ünï链接wordsx1y2abcdef123456done" {
			var found bool
			if _, rest, found = strings.Cut(rest, string(r)); !found {
				t.Fatalf("budget %d lost %q from %q", budget, r, got.String())
			}
		}
	}
}

func FuzzCut(f *testing.F) {
	f.Add("```go\na\nb\n```\n\n| a |\n|---|\n| b |\ntext. More", uint8(3), "L2")
	f.Add("- ~~~\n  é\u0301\xff\n$$\nx\n$$", uint8(40), ":~:text=a-,%C3%A9,b,-c")
	f.Fuzz(func(t *testing.T, text string, budget uint8, fragment string) {
		text = text[:min(len(text), 300)]
		blocks := []document.Block{{Source: text, Line: 1}, paragraph(text), code(text), table("a", strings.ReplaceAll(text, ",", ""))}
		for _, part := range readAll(t, blocks, withLinks, func() int { return 1 + int(budget) }) {
			if utf8.ValidString(text) && !utf8.ValidString(part.Text) {
				t.Errorf("a character was cut in %q", part.Text)
			}
		}
		mustCut(t, blocks, Window{MaxTokens: 1, Fragment: fragment})
		Fit(Rank(fragment, []Source{{Blocks: blocks}}, 3, withLinks), int(budget))
	})
}

func FuzzCursor(f *testing.F) {
	f.Add("b1p7s000000000000000")
	f.Add("b999p999999s123456789123456")
	blocks := manual(3)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Cut(blocks, withLinks, Window{MaxTokens: 50, Cursor: text})
		if (err == nil) != (CheckCursor(text) == nil) {
			t.Errorf("Cut and CheckCursor disagree on %q", text)
		}
	})
}

func BenchmarkCut(b *testing.B) {
	for _, count := range []int{500, 50_000} {
		pages := map[string][]document.Block{
			"paragraphs": series(count, func(i int) document.Block { return paragraph(fmt.Sprint(i, " ", prose["English"])) }),
			"one block":  {code(strings.Repeat(prose["English"]+"\n", count))},
		}
		for name, blocks := range pages {
			second := mustCut(b, blocks, Window{MaxTokens: 8000}).NextCursor
			for call, w := range map[string]Window{"whole": {}, "first": {MaxTokens: 8000}, "second": {MaxTokens: 8000, Cursor: second}} {
				b.Run(fmt.Sprint(name, "/", count, "/", call), func(b *testing.B) {
					for b.Loop() {
						mustCut(b, blocks, w)
					}
				})
			}
		}
	}
}
