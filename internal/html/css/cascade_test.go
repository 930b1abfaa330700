package css

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// styled returns the index of a sheet, once it has styled a <p class=a>.
func styled(source string) *Index {
	var sheet Sheet
	var path Path
	sheet.Add(source, "")
	x := sheet.Index(func(string) bool { return true })
	path.Enter(&html.Node{Type: html.ElementNode, Data: "p", Attr: []html.Attribute{{Key: "class", Val: "a"}}})
	x.Style(&path, "")
	return x
}

func TestASheetOfAnyShapeTakesBoundedMemory(t *testing.T) {
	for name, source := range map[string]string{
		"selectors":       strings.Repeat("b,", 1_000_000) + "b{display:none}",
		"pseudo-elements": strings.Repeat("b:after,", 1_000_000) + "b{display:none}",
		"names":           strings.Repeat(strings.Repeat(".a", 2000)+".b{display:none}", 2),
		"declarations":    "p{" + strings.Repeat("a:;", 1_000_000) + "}",
		"nested rules":    strings.Repeat("b", 250) + "{" + strings.Repeat("&&&&&&&&{display:none}", 50_000) + "}",
	} {
		x := styled(source)
		if !x.Incomplete() || len(x.entries)+len(x.pseudoElements) > 250_000 || len(x.names) > 2_010_000 || len(x.style) > 100_000 {
			t.Errorf("%s: incomplete %t, with %d entries, %d pseudo-elements, %d names and %d declarations",
				name, x.Incomplete(), len(x.entries), len(x.pseudoElements), len(x.names), len(x.style))
		}
	}
}

func TestTheNamesOfASelectorThatFailsCountAsSteps(t *testing.T) {
	if steps := styled(strings.Repeat(".b ", 800) + "p{display:none}").Steps(); steps != 101 {
		t.Errorf("%d steps, want 101", steps)
	}
}
