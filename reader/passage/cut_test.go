package passage

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// manual returns a page of chapters, each a heading and two paragraphs.
func manual(chapters int) []document.Block {
	blocks := []document.Block{heading(1, "Manual")}
	for i := range chapters {
		blocks = append(blocks, heading(2, fmt.Sprint("Chapter ", i), fmt.Sprint("bölüm-", i)),
			paragraph(fmt.Sprintf("Opening %d is short. Then comes sentence %d, well-known to all.", i, i)),
			paragraph(fmt.Sprintf("Closing %d is short too.", i)))
	}
	return blocks
}

func TestAPageThatFitsIsGivenWhole(t *testing.T) {
	blocks := manual(5)
	want := markdown.Write(blocks, withLinks)
	for _, w := range []Window{{}, {MaxTokens: Tokens(want)}, {Fragment: "b%C3%B6l%C3%BCm-3", MaxTokens: 5000}} {
		part := mustCut(t, blocks, w)
		if part.Text != want || part.Truncated || part.NextCursor+part.TopCursor != "" || part.Tokens != part.TotalTokens {
			t.Errorf("Cut(%+v) = %+v", w, part)
		}
	}
}

func TestACutFallsBetweenBlocksAndIsSaidInTheText(t *testing.T) {
	for budget := 200; budget < 260; budget++ {
		part := mustCut(t, manual(50), Window{MaxTokens: budget})
		text, line := splitCutLine(part)
		want := fmt.Sprintf("[Okur: truncated, page has %d tokens; next cursor %s]", part.TotalTokens, part.NextCursor)
		if !part.Truncated || line != want || url.QueryEscape(part.NextCursor) != part.NextCursor {
			t.Fatalf("the cut line is %q, want %q", line, want)
		}
		if !strings.HasSuffix(text, " to all.\n\n") && !strings.HasSuffix(text, " too.\n\n") {
			t.Errorf("budget %d: the text does not end with a paragraph:\n%s", budget, text)
		}
	}
}

func TestNoRoomGivesOnlyACursor(t *testing.T) {
	blocks := manual(3)
	part := mustCut(t, blocks, Window{MaxTokens: -1})
	if part.Text != "" || !part.Truncated || !strings.HasSuffix(part.Unsaid, "next cursor "+part.NextCursor) {
		t.Errorf("Cut = %+v", part)
	}
	if rest := mustCut(t, blocks, Window{Cursor: part.NextCursor}); rest.Text != markdown.Write(blocks, withLinks) || rest.Truncated {
		t.Errorf("the rest is %+v", rest)
	}
}

func TestTheCutLineShrinksWithTheBudget(t *testing.T) {
	blocks := paragraphs(strings.Repeat("tea ", 99) + "tea")
	for budget, want := range map[int]string{
		3:  "tea tea tea",
		12: "tea tea tea tea\n\n[Okur: truncated]",
	} {
		part := mustCut(t, blocks, Window{MaxTokens: budget})
		if part.Text != want || !part.Truncated || part.Unsaid != "truncated, page has 100 tokens; next cursor "+part.NextCursor {
			t.Errorf("budget %d gives %+v", budget, part)
		}
	}
	if part := mustCut(t, blocks, Window{MaxTokens: 40}); part.Unsaid != "" || !strings.HasSuffix(part.Text, part.NextCursor+"]") {
		t.Errorf("budget 40 gives %+v", part)
	}
}

func TestOnlyACursorPassesTheBudgetAndByOneCharacter(t *testing.T) {
	blocks := paragraphs("𓀀𓀁")
	var got []string
	for _, part := range readAll(t, blocks, withLinks, func() int { return 1 }) {
		got = append(got, part.Text)
	}
	if want := []string{"", "𓀀", "𓀁"}; !slices.Equal(got, want) {
		t.Errorf("the parts are %q, want %q", got, want)
	}
	if kept := Fit([][]Passage{rankOne("x", blocks, 1)}, 1)[0]; len(kept) > 0 {
		t.Errorf("Fit keeps %+v", kept)
	}
}

func TestOutlineListsMainHeadingsThatCursorsOpen(t *testing.T) {
	deep := manual(15)
	for i := range 30 {
		deep = append(deep, heading(3, fmt.Sprint("Detail ", i)), paragraph("Text."))
	}
	tests := []struct {
		name    string
		blocks  []document.Block
		entries int
		last    string
	}{
		{"whole levels", deep, 13, "Chapter 14"},
		{"spread over a long level", manual(202), 20, "Chapter 192"},
	}
	for _, tt := range tests {
		outline := mustCut(t, tt.blocks, Window{MaxTokens: 95}).Outline
		if len(outline) != tt.entries || outline[len(outline)-1].Heading != tt.last {
			t.Errorf("%s: outline = %v", tt.name, outline)
		}
		for _, entry := range outline {
			part := mustCut(t, tt.blocks, Window{MaxTokens: 100, Cursor: entry.Cursor})
			if entry.Level != 2 || !strings.HasPrefix(part.Text, "## "+entry.Heading+"\n") {
				t.Errorf("%s: %+v opens at %q", tt.name, entry, part.Text)
			}
		}
	}
}

func TestAChangedPageIsSaidAndThePlaceIsFoundAgain(t *testing.T) {
	blocks := manual(20)
	w := Window{MaxTokens: 200}
	w.Cursor = mustCut(t, blocks, w).NextCursor
	same := mustCut(t, blocks, w)
	if len(same.Notes) > 0 {
		t.Errorf("an unchanged page has notes %q", same.Notes)
	}
	longer := append(paragraphs("News.", "More news."), blocks...)
	if part := mustCut(t, longer, w); !strings.HasPrefix(part.Text, same.Text[:60]) {
		t.Errorf("after an insertion the text is %q, want %q", part.Text, same.Text)
	}
	for _, changed := range [][]document.Block{longer, blocks[:2], nil} {
		part := mustCut(t, changed, w)
		if _, line := splitCutLine(part); !strings.Contains(line, "changed") || !slices.Contains(part.Notes, noteChanged) {
			t.Errorf("the change is not said in %+v", part)
		}
	}
}

func TestMalformedCursorsAreRefused(t *testing.T) {
	good := mustCut(t, manual(20), Window{MaxTokens: 100}).NextCursor
	if CheckCursor(good) != nil || CheckCursor("") != nil {
		t.Errorf("%q or the empty cursor is refused", good)
	}
	for _, bad := range []string{"12", "abc", good[:len(good)-1], good + "0", " " + good, "b-1p0s000000000000000", "b99999999999999999999p0s000000000000000"} {
		if _, err := Cut(manual(1), withLinks, Window{Cursor: bad}); !errors.Is(err, ErrCursor) || !errors.Is(CheckCursor(bad), ErrCursor) {
			t.Errorf("cursor %q: error = %v", bad, err)
		}
	}
}

func TestAPageThatMustBeCutStartsAtItsFragment(t *testing.T) {
	pdf := manual(40)
	for i := range pdf {
		pdf[i].Page = 1 + i/10
	}
	file := []document.Block{code(strings.Join(series(300, func(i int) string { return fmt.Sprint("line ", i+1) }), "\n"))}
	view := []document.Block{heading(1, "main.go"), file[0]}
	view[1].Anchors = []string{"line-001"}
	file[0].Line = 1
	tests := []struct {
		blocks         []document.Block
		fragment, want string
	}{
		{manual(40), "b%C3%B6l%C3%BCm-7", "## Chapter 7\n"},
		{manual(40), "bölüm-39", "## Chapter 39\n"},
		{manual(40), ":~:text=sentence%2012%2C%20well%2Dknown", "Then comes sentence 12,"},
		{manual(40), ":~:text=CLOSING%20%209,too", "Closing 9 "},
		{manual(40), ":~:text=Opening%205-,is%20short", "Opening 5 "},
		{manual(40), ":~:text=Opening,-17", "Opening 17 "},
		{manual(40), "bölüm-3:~:text=absent", "## Chapter 3\n"},
		{pdf, "page=2&zoom=50", "## Chapter 3\n"},
		{file, "L110-L140", "```go\nline 110\n"},
		{view, "line-120", "```go\nline 120\n"},
		{view, "L130C2-L140", "```go\nline 130\n"},
		{manual(40), "/guide/tea?id=b%C3%B6l%C3%BCm-8", "## Chapter 8\n"},
		{manual(40), "/guide/tea#bölüm-9", "## Chapter 9\n"},
	}
	for _, tt := range tests {
		part := mustCut(t, tt.blocks, Window{MaxTokens: 150, Fragment: tt.fragment})
		if !strings.HasPrefix(part.Text, tt.want) || !part.Truncated || !strings.HasSuffix(part.Text, "top cursor "+part.TopCursor+"]") {
			t.Errorf("#%s opens at %q, want %q", tt.fragment, part.Text, tt.want)
		}
		top := mustCut(t, tt.blocks, Window{MaxTokens: 150, Fragment: tt.fragment, Cursor: part.TopCursor})
		if want := mustCut(t, tt.blocks, Window{MaxTokens: 150}); top.Text != want.Text {
			t.Errorf("#%s: the top cursor gives %q", tt.fragment, top.Text)
		}
	}
	for _, fragment := range []string{"absent", "/guide?id=absent", "page=99", "L999", ":~:text=absent", "%zz", ":~:text=%ff"} {
		part := mustCut(t, pdf, Window{MaxTokens: 150, Fragment: fragment})
		if !strings.HasPrefix(part.Text, "# Manual") || !slices.Contains(part.Notes, noteNoFragment) {
			t.Errorf("#%s gives %+v", fragment, part)
		}
	}
}

func TestAnOversizedRowOrHeaderIsSplit(t *testing.T) {
	long := strings.Repeat("word ", 400)
	for _, block := range []document.Block{table("a,b", "1,"+long, "2,end"), table("a,"+long, "1,2", "3,end")} {
		var all string
		for _, part := range readAll(t, []document.Block{block}, withLinks, func() int { return 150 }) {
			if all += part.Text; part.Tokens > 150 || !strings.HasPrefix(render(t, part.Text), "<table>") {
				t.Errorf("the part is over budget or no table:\n%s", part.Text)
			}
		}
		if words := strings.Count(all, "word"); words != 400 || !strings.HasSuffix(all, "end |") {
			t.Errorf("the parts hold %d words of 400:\n%s", words, all)
		}
	}
}
