package pdf

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/format/ocr"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// scanOf returns content that draws a picture of other content, and no text.
func scanOf(t *testing.T, content string) string {
	t.Helper()
	c, err := children.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := c.draw(t.Context(), onePage(content), 0)
	if children.giveBack(c, err == nil); err != nil || drawn.Picture == nil {
		t.Fatalf("no picture: %v", err)
	}
	size := drawn.Picture.Rect.Size()
	return fmt.Sprintf("q 612 0 0 792 0 0 cm BI /W %d /H %d /BPC 8 /CS /G ID %s\nEI Q\n", size.X, size.Y, drawn.Picture.Pix)
}

func TestScansAreReadByOCR(t *testing.T) {
	scans := OCR{Program: testenv.Program(t, "tesseract")}
	story := []string{"The river leaves the hills in spring and runs past the old mill,", "under the bridge and through the meadows, where it slows down", "among the reeds and turns towards the town with its 14 quays."}
	page := at(72, 100, bold, 20, "Rivers and harbours") + lines(72, 140, story...) + lines(72, 190, story...)
	text := "Rivers and harbours\n\n" + strings.Join(story, " ") + "\n\n" + strings.Join(story, " ")
	for name, tt := range map[string]struct {
		pages      []string
		want, note string
	}{
		"between pages of text": {[]string{lines(72, 100, "Before."), scanOf(t, page), lines(72, 100, "After.")}, "Before.\n\n# " + text + "\n\nAfter.", "page 2 was read from a picture by OCR"},
		"stamped, upside down":  {[]string{scanOf(t, "-1 0 0 -1 612 792 cm "+page) + "3 Tr " + lines(72, 780, "Scanned")}, "# " + text, "page 1 was read from a picture by OCR"},
	} {
		doc, err := Parse(t.Context(), fixture{pages: tt.pages}.bytes(), scans)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := strings.TrimSpace(markdown.Write(doc.Blocks, markdown.Options{})); got != tt.want || len(doc.Notes) != 1 || !strings.Contains(doc.Notes[0], tt.note) {
			t.Errorf("%s: got\n%s\nwant\n%s\nnotes %q", name, got, tt.want, doc.Notes)
		}
	}
	t.Run("in another installed language", func(t *testing.T) {
		languages, _ := exec.CommandContext(t.Context(), scans.Program, "--list-langs").Output()
		if !slices.Contains(strings.Fields(string(languages)), "deu") {
			testenv.Missing(t, "Tesseract's German is not installed")
		}
		german := lines(72, 100, `Die F\344hre f\374r die gro\337e Insel ist nicht im Hafen, und der Kapit\344n`, `wartet mit den G\344sten auf das sch\366ne Wetter von morgen.`)
		doc, err := Parse(t.Context(), onePage(scanOf(t, german)), scans)
		if err != nil || !strings.Contains(document.TextOf(doc.Blocks[0].Spans), "Fähre für die große Insel") {
			t.Errorf("got %+v, %v", doc, err)
		}
	})
}

// A script stands in for Tesseract here, since only it can be slow on one page alone.
func TestOCRStopsAtTheDeadlineAndGoesOnWhenAsked(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	program := filepath.Join(t.TempDir(), "tesseract")
	script := "#!/bin/sh\n[ $1 = --list-langs ] && { printf 'List\\neng\\n'; exit; }\n" +
		"[ $(tr -d '\\377' | wc -c) -gt 100000 ] && exec sleep 600\nprintf '5\\t1\\t1\\t1\\t1\\t1\\t200\\t900\\t90\\t20\\t96\\tRead\\n'\n"
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	quick, slow := "0 0 9 9 re f", "0 0 300 300 re f"
	body := fixture{pages: []string{quick, slow, slow, slow, quick}}.bytes()
	mustParse(t, book(1))
	for first, want := range map[int]string{1: "#page=2 ", 5: "no time left"} {
		t.Run(fmt.Sprint("from page ", first), func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
			defer cancel()
			doc, err := Parse(ctx, body, OCR{program, first})
			if err != nil {
				t.Fatal(err)
			}
			if doc.Blocks[len(doc.Blocks)-1].Page != first || !strings.Contains(strings.Join(doc.Notes, " "), want) {
				t.Errorf("blocks %+v, notes %q", doc.Blocks, doc.Notes)
			}
		})
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := Parse(ctx, onePage(slow), OCR{Program: program}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no page done, error = %v", err)
	}
}

func TestUnsureTextIsLeftOut(t *testing.T) {
	word := func(text string, x, y int, confidence float64) ocr.Word {
		return ocr.Word{Text: text, Box: image.Rect(x, y, x+90, y+20), Confidence: confidence}
	}
	drawing, hasGaps := drawingOf(ocr.Page{Lines: []ocr.Line{
		{word("Kindly", 0, 0, 95), word("18", 100, 0, 10), word("tonnes", 200, 0, 95)}, {word("~vx", 0, 50, 40)},
	}}, 200)
	var got []rune
	for _, g := range drawing.Glyphs {
		got = append(got, g.Rune)
	}
	if string(got) != "Kindly [illegible] tonnes" || !hasGaps {
		t.Errorf("got %q, gaps %v", string(got), hasGaps)
	}
}

func TestAFailureOfOCRCostsOnlyTheScans(t *testing.T) {
	doc, err := Parse(t.Context(), fixture{pages: []string{lines(72, 100, "Text."), "0 0 99 99 re f"}}.bytes(), OCR{Program: filepath.Join(t.TempDir(), "gone")})
	if err != nil || len(doc.Blocks) != 1 || !strings.Contains(doc.Notes[0], "OCR failed, so page 2 ") {
		t.Errorf("got %+v, %v", doc, err)
	}
}
