package text

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

const guide = "---\ntitle: \"Guide\"\n# comment\ndate: 2026-03-04T10:00:00Z\n---\n\n" +
	"# Set *up* `a_b` & [go](x)! #\nText\n\nUse\n---\n\n## Use\n\n" +
	"1. Run:\n   ````sh title=x\n   # no heading\n\n   ```\n   ````\n- item\n---\n#hashtag\n"

func TestMarkdown(t *testing.T) {
	doc := Markdown(guide)
	var got []string
	for _, b := range doc.Blocks {
		got = append(got, fmt.Sprintf("%d %d %s%s %s%s", b.Line, b.Level, document.TextOf(b.Spans), b.Text, strings.Join(b.Anchors, ","), b.Language))
	}
	want := []string{
		"1 0  ", "7 1 Set up a_b & go! set-up-a_b--go", "8 0  ", "10 2 Use use", "13 2 Use use-1", "15 0  ",
		"16 0 # no heading\n\n``` sh", "21 0  ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if doc.Title != "Guide" || doc.Published != "2026-03-04" {
		t.Errorf("metadata = %+v", doc.Metadata)
	}
}

func TestBlocksAreBounded(t *testing.T) {
	if got := len(Plain(strings.Repeat("a\n\n", MaxBlocks+50)).Blocks); got != MaxBlocks+1 {
		t.Errorf("%d blocks, want %d", got, MaxBlocks+1)
	}
}

func FuzzSourcesAddUpToTheFile(f *testing.F) {
	f.Add(guide)
	f.Add("\n\n a\r\n\r\n<!--\n# b\n-->\n~~~\nopen")
	f.Fuzz(func(t *testing.T, text string) {
		for _, doc := range []*document.Document{Markdown(text), Plain(text)} {
			var joined strings.Builder
			for _, block := range doc.Blocks {
				joined.WriteString(block.Source)
			}
			if !isBlank(text) && joined.String() != unixLines(text) {
				t.Errorf("the blocks of %q add up to %q", text, joined.String())
			}
		}
	})
}
