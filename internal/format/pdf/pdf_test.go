package pdf

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

func mustParse(t testing.TB, body []byte) (*document.Document, string) {
	t.Helper()
	doc, err := Parse(t.Context(), body, OCR{})
	if err != nil {
		t.Fatal(err)
	}
	return doc, strings.TrimSpace(markdown.Write(doc.Blocks, markdown.Options{Links: true}))
}

func TestLayout(t *testing.T) {
	left := []string{"The river leaves the hills in spring and", "runs past the mill, under the old bridge", "and through the meadows, where it slows", "down among the reeds and turns towards"}
	right := []string{"the town, whose harbour it has filled up", "with sand for as long as anyone there is", "able to remember, so that only the small", "boats can now come in on the high tide."}
	story := strings.Join(slices.Concat(left, right), " ")
	var interleaved string
	for i := range left {
		interleaved += lines(72, float64(100+12*i), left[i]) + lines(280, float64(100+12*i), right[i])
	}
	const text = "An ordinary sentence follows here, and it is long enough to set the size of the text."
	tests := []struct{ name, content, want string }{
		{"columns", lines(72, 100, left...) + lines(280, 100, right...), story},
		{"right column drawn first", lines(280, 100, right...) + lines(72, 100, left...), story},
		{"columns drawn line by line", interleaved, story},
		{"title above columns", lines(72, 100, left...) + lines(280, 100, right...) + at(200, 60, bold, 20, "Rivers and harbours"),
			"# Rivers and harbours\n\n" + story},
		{"hyphens", lines(72, 100, "A well-known sailor came to the har-", "bour one day, and he was very well-", "known to the people of the Anglo-", "Saxon coast."),
			"A well-known sailor came to the harbour one day, and he was very well-known to the people of the Anglo-Saxon coast."},
		{"indent", lines(72, 100, left[0], "runs past the mill and under the bridge.") + lines(87, 124, "Then it slows down among the reeds."),
			left[0] + " runs past the mill and under the bridge.\n\nThen it slows down among the reeds."},
		{"headings by size", at(72, 80, bold, 20, "Guide") + at(72, 120, bold, 14, "Install") + lines(72, 140, text) + at(72, 170, bold, 10, "On Linux") + lines(72, 185, text),
			"# Guide\n\n## Install\n\n" + text + "\n\n### On Linux\n\n" + text},
		{"lists", lines(72, 100, "• Fruit") + lines(92, 112, "3. Apples", "4. Pears") + lines(72, 136, "• Bread"),
			"- Fruit\n\n  3. Apples\n  4. Pears\n- Bread"},
		{"borderless table with gaps", row(100, "Item", "Count", "Price") + row(114, "Bolt", "", "0.10") + row(128, "Nut", "12", "0.05") + lines(72, 150, text),
			"| Item | Count | Price |\n| --- | --- | --- |\n| Bolt | | 0.10 |\n| Nut | 12 | 0.05 |\n\n" + text},
		{"wrapped cells", row(100, "Item", "Use", "Price") + row(120, "Bolt", "Holds the", "1") + row(132, "", "Top plate") + row(152, "Nut", "Locks", "2") + lines(72, 176, "1. Order them"),
			"| Item | Use | Price |\n| --- | --- | --- |\n| Bolt | Holds the Top plate | 1 |\n| Nut | Locks | 2 |\n\n1. Order them"},
		{"code", lines(72, 100, text) + at(72, 120, mono, 10, "if ok {") + at(96, 132, mono, 10, "run()") + at(72, 144, mono, 10, "}"),
			text + "\n\n```\nif ok {\n    run()\n}\n```"},
		{"exponent", lines(72, 100, "about 10") + at(111, 96, regular, 7, "6"), "about 10⁶"},
		{"letters set apart", "BT /R 10 Tf 72 700 Td [(R)-250(E)-250(P)-250(O)-250(R)-250(T)] TJ ET", "REPORT"},
		{"letters with spaces", lines(72, 100, "Grades A B C D E"), "Grades A B C D E"},
		{"TeX's signs", "BT 72 700 Td /T 10 Tf (1) Tj /R 10 Tf (x) Tj /T 10 Tf (01) Tj /R 10 Tf ( = 0) Tj ET", "|x′| = 0"},
		{"text off the page", lines(72, 100, "Seen.") + lines(700, 100, "Unseen."), "Seen."},
		{"turned page", "0 1 -1 0 792 0 cm " + lines(72, 300, left[0], left[1]), left[0] + " " + left[1]},
		{"leaders", lines(72, 100, "Rivers . . . . . . . . . . 3", "Harbours . . . . . . . . . 9"), "Rivers … 3\n\nHarbours … 9"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if _, got := mustParse(t, onePage(tt.content)); got != tt.want {
				t.Errorf("got\n%s\nwant\n%s", got, tt.want)
			}
		})
	}
}

func TestOutlineLinksAndMetadata(t *testing.T) {
	doc, got := mustParse(t, fixture{
		pages:     []string{lines(72, 100, "1 Tides", "1.1 Neap tides", "Tables") + lines(72, 160, "Almanac")},
		bookmarks: []string{"Tides", "Neap tides"},
		info:      "/Title(Sea notes)/Author(Harbour office)",
		extra:     "/Annots[<</Subtype/Link/Rect[70 628 200 644]/A<</S/URI/URI(https://example.org/a)>>>>]",
	}.bytes())
	if want := "# 1 Tides\n\n## 1.1 Neap tides\n\nTables\n\n[Almanac](https://example.org/a)"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if doc.Title != "Sea notes" || doc.Author != "Harbour office" {
		t.Errorf("metadata = %+v", doc.Metadata)
	}
}

func TestPagesKeepTheirNumbersAndLoseTheirHeaders(t *testing.T) {
	var f fixture
	for page := 1; page <= 12; page++ {
		content := lines(72, 40, "Annual report") + lines(72, 200, fmt.Sprintf("Finding %d.", page)) + lines(290, 760, fmt.Sprintf("Page %d of 12", page))
		if page == 2 || page == 5 || page == 6 {
			content = "0 0 100 100 re f"
		}
		f.pages = append(f.pages, content)
	}
	doc, _ := mustParse(t, f.bytes())
	for _, block := range doc.Blocks {
		if got := document.TextOf(block.Spans); got != fmt.Sprintf("Finding %d.", block.Page) {
			t.Errorf("page %d has %q", block.Page, got)
		}
	}
	if len(doc.Blocks) != 9 || len(doc.Notes) != 1 || !strings.Contains(doc.Notes[0], "pages 2, 5-6") {
		t.Errorf("%d blocks, notes %q", len(doc.Blocks), doc.Notes)
	}
}

func TestFirstLinesThatHoldThePageNumberAreNoHeaders(t *testing.T) {
	var f fixture
	for i, word := range []string{"ships", "tides", "ropes", "sails"} {
		f.pages = append(f.pages, lines(72, 72, fmt.Sprintf("Step %d is about %s", i+1, word))+lines(72, 300, "Do it now."))
	}
	if doc, got := mustParse(t, f.bytes()); len(doc.Blocks) != 8 {
		t.Errorf("got\n%s", got)
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	whole := onePage(lines(72, 100, "Text."))
	key := "<" + strings.Repeat("ab", 32) + ">"
	tests := []struct {
		name string
		body []byte
		want error
		says string
	}{
		{"scan", onePage("0 0 100 100 re f"), document.ErrNoContent, "apt install tesseract-ocr"},
		{"cut short", whole[:len(whole)/3], document.ErrUnsupported, "cut short"},
		{"noise", []byte("%PDF-1.7\n" + strings.Repeat("\x00\xff obj ", 500)), document.ErrUnsupported, "corrupt"},
		{"password", fixture{pages: []string{""}, trailer: "/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O" + key + "/U" + key + ">>"}.bytes(),
			document.ErrUnsupported, "password"},
		{"too many pages", fixture{pages: make([]string, maxPages+1)}.bytes(), document.ErrTooLarge, "10000"},
		{"too many bytes", make([]byte, maxFileBytes+1), document.ErrTooLarge, "64 MB"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := Parse(t.Context(), tt.body, OCR{}); !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.says) {
				t.Errorf("error = %v, want %v saying %q", err, tt.want, tt.says)
			}
			mustParse(t, whole)
		})
	}
}

func TestWordsAgreeWithPdftotext(t *testing.T) {
	pdftotext := testenv.Program(t, "pdftotext")
	for _, name := range []string{"google-doc-document", "multicolumn", "pdflatex-4-pages", "pdflatex-outline"} {
		path := testenv.Shared(t, "files/pdf-samples/"+name+".pdf")
		body, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		reference, err := exec.CommandContext(t.Context(), pdftotext, path, "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		doc, _ := mustParse(t, body)
		if score := agreement(markdown.Write(doc.Blocks, markdown.Options{Plain: true}), string(reference)); score < 0.98 {
			t.Errorf("%s: agreement = %.3f, want 0.98", name, score)
		}
	}
}

// agreement is the F1 of two texts' words.
func agreement(a, b string) float64 {
	words := func(text string) []string {
		return strings.FieldsFunc(norm.NFKC.String(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	counts, shared := map[string]int{}, 0
	for _, word := range words(a) {
		counts[word]++
	}
	for _, word := range words(b) {
		if counts[word]--; counts[word] >= 0 {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(words(a))+len(words(b)))
}
