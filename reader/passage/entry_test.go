package passage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

// entry is a term with the paragraphs that define it.
func entry(term, anchor string, texts ...string) []document.Block {
	blocks := paragraphs(append([]string{term}, texts...)...)
	blocks[0].Term, blocks[0].Anchors = true, []string{anchor}
	for i := range texts {
		blocks[i+1].Depth = 1
	}
	return blocks
}

func remarks(name string, count int) []string {
	return series(count, func(i int) string {
		return fmt.Sprintf("Remark %d on %s goes into detail that few readers need, and takes its time over it.", i, name)
	})
}

func settings() []document.Block {
	return slices.Concat(
		[]document.Block{heading(1, "Settings")},
		entry("sort_space (integer)", "sort-space", slices.Concat([]string{"Sets the memory for a sort."}, remarks("sorting", 20), []string{"The default value is four megabytes."})...),
		entry("sort_space_factor (real)", "factor", "Multiplies sort_space for hashes.", "The default value is 2.0."),
		entry("Pets.findByStatus(status)", "find", "Lists the animals in a state."),
		entry("take(count)", "take", "Gives the first items."),
		paragraphs("To take a server out of a cluster, drain it first."),
	)
}

func TestAQueryThatNamesAnEntryGetsItsSignatureAndThenThePartAskedAbout(t *testing.T) {
	got := rankOne("what is the default of sort_space?", settings(), 3)
	if !strings.HasPrefix(got[0].Text, "sort_space (integer)\n\nSets the memory") || !strings.HasSuffix(got[1].Text, "is four megabytes.") {
		t.Fatalf("the passages are %q", Join(got))
	}
	for _, p := range got[:2] {
		if p.URL != address+"#sort-space" || !slices.Equal(p.HeadingPath, []string{"Settings", "sort_space (integer)"}) || p.Score <= 0.5 {
			t.Errorf("passage = %+v", p)
		}
	}
	if only := rankOne("default of sort_space", settings(), 1); !strings.HasPrefix(Join(only), "sort_space (integer):\n\n") || !strings.HasSuffix(Join(only), "megabytes.") {
		t.Errorf("the one passage is %q", Join(only))
	}
}

func TestALookUpGivesNoEntryWithALikeName(t *testing.T) {
	blocks := slices.Concat(entry("plus(n)", "plus", "Adds days."), entry("plusDays(n)", "days", "Adds days."), entry("minus(n)", "minus", "Undoes plusDays."))
	if got, want := Join(rankOne("what does plusDays return", blocks, 3)), "plusDays(n)\n\nAdds days."+blockSeparator+"minus(n)\n\nUndoes plusDays."; got != want {
		t.Errorf("the text is %q, want %q", got, want)
	}
}

func TestNamesMatchAsTypedAndByTheirParts(t *testing.T) {
	for query, want := range map[string]string{
		"findByStatus": "find", "Pets.findByStatus()": "find", "find by status": "find", "`sort_space`": "sort-space", "SORT_SPACE": "sort-space",
		"sort space factor": "factor", "what arguments does take take": "take",
		"how do I take a server out of a cluster": ":~:text=To%20take%20a%20server%20out%20of%20a",
	} {
		if got := rankOne(query, settings(), 1)[0].URL; got != address+"#"+want {
			t.Errorf("%q cites %s", query, got)
		}
	}
}

func TestAPassageStaysInItsEntryAndSaysWhoseItIs(t *testing.T) {
	for _, query := range []string{"default value", "hashes", "megabytes", "remark 7", "animals", "first items"} {
		ranked := [][]Passage{rankOne(query, settings(), 5)}
		for _, p := range slices.Concat(ranked[0], Fill(ranked, 5000, Join)[0]) {
			name, text := p.HeadingPath[len(p.HeadingPath)-1], Join([]Passage{p})
			if name != "Settings" && !strings.HasPrefix(text, name) {
				t.Errorf("%q: a passage of %s is %q", query, name, text)
			}
			for _, block := range settings() {
				if term := document.TextOf(block.Spans); block.Term && term != name && strings.Contains(text, term) {
					t.Errorf("%q: a passage of %s is %q", query, name, text)
				}
			}
		}
	}
}

func TestAHeadingThatIsASignatureIsAnEntry(t *testing.T) {
	var blocks []document.Block
	for _, name := range []string{"open", "close"} {
		blocks = slices.Concat(blocks, []document.Block{heading(2, "file."+name+"(path)", name)}, paragraphs(remarks(name, 20)...),
			[]document.Block{heading(3, "Throws"), paragraph("Missing, if there is nothing to " + name + ".")})
	}
	got := rankOne("what exceptions does close raise", blocks, 2)
	if !strings.HasPrefix(got[0].Text, "## file.close(path)\n\nRemark 0") || Join(got[1:]) != "file.close(path) > Throws:\n\nMissing, if there is nothing to close." || got[1].URL != address+"#close" {
		t.Errorf("the passages are %q", Join(got))
	}
}
