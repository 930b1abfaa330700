package tree

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/reader/document"
)

func textOf(root *html.Node) string {
	var text strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestReadsWhatTheLibraryLoses(t *testing.T) {
	for name, test := range map[string]struct{ page, want string }{
		"unclosed divs":       {strings.Repeat("<div>a", 1500), strings.Repeat("a", 1500)},
		"unclosed fonts":      {strings.Repeat("<font size=2>a<br>", 1500), strings.Repeat("a", 1500)},
		"a template in SVG":   {"<svg><desc><template></template></desc></svg><p>after", "after"},
		"text after frames":   {"<frameset><frame src=a></frameset><p>after", "after"},
		"text in many pieces": {strings.Repeat("ab</x>", 200_000), strings.Repeat("ab", 200_000)},
	} {
		tree, err := Parse(test.page)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := textOf(tree.Root); got != test.want {
			t.Errorf("%s: text = %.40q, want %.40q", name, got, test.want)
		}
	}
}

func TestRefusesPastALimit(t *testing.T) {
	for name, test := range map[string]struct {
		page string
		want error
	}{
		"depth":                 {strings.Repeat("<div>", MaxDepth), errTooDeep},
		"depth in SVG":          {"<svg>" + strings.Repeat("<g>", MaxDepth), errTooDeep},
		"attributes":            {strings.Repeat("<br a b c d e f g h i j k l m n o>", MaxParts/15), errTooMany},
		"attributes of one tag": {"<p" + strings.Repeat(" a", 2*maxTagGaps) + ">", errLongTag},
		"reopened formatting":   {"<p>" + numbered("<b id=%d>", 1000) + strings.Repeat("<p>x", 5000), errTangled},
		"stray end tags":        {strings.Repeat("<span>", 2000) + strings.Repeat("</x>", 50_000), errTangled},
	} {
		if _, err := Parse(test.page); !errors.Is(err, test.want) || !errors.Is(err, document.ErrTooLarge) {
			t.Errorf("%s: error = %v, want %v", name, err, test.want)
		}
	}
}

func TestStringsOutliveTheTree(t *testing.T) {
	tree, err := Parse(`<p class="first">one &amp; two</p>`)
	if err != nil {
		t.Fatal(err)
	}
	p := tree.Root.LastChild.LastChild.FirstChild
	class, text := p.Attr[0].Val, p.FirstChild.Data
	tree.Release()
	tree.Release()
	if p.FirstChild != nil {
		t.Error("a released node still holds the page")
	}
	if _, err := Parse(`<p class="other">three</p>`); err != nil {
		t.Fatal(err)
	}
	if class != "first" || text != "one & two" {
		t.Errorf("strings became %q and %q", class, text)
	}
}

func TestEqualTagsShareNoAttributes(t *testing.T) {
	tree, err := Parse(`<p id=a></p><p id=a></p>`)
	if err != nil {
		t.Fatal(err)
	}
	first := tree.Root.LastChild.LastChild.FirstChild
	first.Attr[0].Val = "changed"
	first.Attr = append(first.Attr, html.Attribute{Key: "added"})
	if got := first.NextSibling.Attr; len(got) != 1 || got[0] != (html.Attribute{Key: "id", Val: "a"}) {
		t.Errorf("the second paragraph's attributes = %v", got)
	}
}

// BenchmarkHostile times pages of 16 MB that are built to be slow or large.
func BenchmarkHostile(b *testing.B) {
	fill := func(start, unit string) string { return start + strings.Repeat(unit, (16<<20-len(start))/len(unit)) }
	for name, page := range map[string]string{
		"nodes":          fill("", "<p>x"),
		"stray ends":     fill(strings.Repeat("<span>", 2000), "</x>"),
		"joined text":    fill("<table>", "x<tr> "),
		"short joins":    fill("", "x</x>"),
		"one tag":        "<p" + numbered(" a%d", 1_800_000) + ">",
		"wide then many": "<p" + numbered(" a%d", 200_000) + ">" + numbered("<br a%d>", 900_000),
		"open brackets":  fill("", "x<"),
		"closing quoted": fill("<p a='", ">"),
		"open scripts":   fill("", "<script><!--</script>"),
		"adoptions":      fill("", "<b><div>x</b></div>"),
		"body tags":      numbered("<body a%d>", 1_000_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if tree, err := Parse(page); err == nil {
					tree.Release()
				}
			}
		})
	}
}
