package format

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf16"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// The builders write to memory, which does not fail.

func utf16Of(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func gzipOf(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func zipOf(namesAndTexts ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		part, _ := w.Create(namesAndTexts[i])
		_, _ = part.Write([]byte(namesAndTexts[i+1]))
	}
	_ = w.Close()
	return packed.String()
}

func pngOf(width, height int) string {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height)))
	return encoded.String()
}

func wordFile(texts ...string) string {
	return zipOf("word/document.xml", "<document><body><p><r><t>"+strings.Join(texts, "</t></r></p><p><r><t>")+"</t></r></p></body></document>")
}

func sheetFile(rows string, more ...string) string {
	return zipOf(append(more, "xl/workbook.xml", `<workbook><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<R><R Id="1" Target="s.xml"/><R Id="2" Type="sharedStrings" Target="t.xml"/></R>`,
		"xl/s.xml", "<worksheet>"+rows+"</worksheet>")...)
}

func read(t testing.TB, name, body string) (*document.Document, error) {
	address := &url.URL{Scheme: "file", Path: "/" + name}
	return Parse(t.Context(), Detect([]byte(body), "", address), []byte(body), Source{URL: address})
}

func TestParse(t *testing.T) {
	const unseen = "\U000E0049\U000E0047"
	tests := []struct{ name, body, want string }{
		{"a.md", "# A" + unseen + "\r\n\r\n* b_c *\r\n", "# A\n\n* b_c *"},
		{"a.txt", utf16Of("Çay *1*\n"), "Çay *1*"},
		{"a.py", "if a:\n\tb()" + unseen + "\n", "```python\nif a:\n\tb()\n```"},
		{"data", `{"a": 1}`, "```json\n{\"a\": 1}\n```"},
		{"a.csv", utf16Of("ad\tyaş\r\nAyşe\t3\r\n"), "| ad | yaş |\n| --- | --- |\n| Ayşe | 3 |"},
		{"b.csv", "nom;ville\nZo\xe9;Orl\xe9ans\n", "| nom | ville |\n| --- | --- |\n| Zoé | Orléans |"},
		{"feed", "<?xml version='1.0' encoding='ISO-8859-9'?><rss><channel><item><title>I\xfe\xfdk&#xE0049;</title><link>/a</link></item></channel></rss>", "## Işık"},
		{"s.xml.gz", gzipOf("<urlset><url><loc>https://example.org/</loc></url></urlset>"), "- https://example.org/"},
		{"a.csv.gz", gzipOf("port;ships\nHull;4\n"), "| port | ships |\n| --- | --- |\n| Hull | 4 |"},
		{"a.py.gz", gzipOf("pass"), "```python\npass\n```"},
		{"a.srt", "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>Cast</i> off\r\nat six.\r\n\r\n2\r\n00:00:09,000 --> 00:00:11,000\r\n42\r\n\r\n3\r\n01:00:09,000 --> 01:00:11,000\r\n{\\an8}Land!\r\n",
			"(0:01) Cast off at six. 42\n\n(1:00:09) Land!"},
		{"controls.srt", "1\n00:00:01,000 --> 00:00:03,000\n\x1b[32mCa\x1bst&#7; o\u009bff\n", "(0:01) Cast off"},
		{"controls.csv", "port,ships\nHu\x1bll\vEast,4\n", "| port | ships |\n| --- | --- |\n| Hull East | 4 |"},
		{"a.vtt", "WEBVTT\n\nNOTE unseen\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v Mate>Fish &amp; <00:01.500><c>chips</c>\n\n00:02.000 --> 00:03.000\nFish &amp; chips\nfor two\n\n00:04.000 --> 00:05.000\n<v.loud Cook>No.</v>\n",
			"(0:01) Mate: Fish & chips for two\n\n(0:04) Cook: No."},
		{"a.ipynb", `{"cells": [{"cell_type": "markdown", "source": ["# Tides\n", "![Plot](data:image/png;base64,AAAA)"]},
			{"cell_type": "markdown", "source": "~~~\nopen"},
			{"cell_type": "code", "source": ["plot(1)"], "outputs": [{"text": ["10%\r", "\u001b[1m100%\n"]},
				{"data": {"image/png": "AAAA", "text/plain": "<Figure>"}}, {"data": {"text/html": "<p>Done</p>", "text/plain": "<HTML>"}}, {"ename": "KeyError", "evalue": "1"}]}],
			"metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4}`,
			"# Tides\n![Plot]()\n\n```\nopen\n```\n\n```python\nplot(1)\n```\n\n```output\n100%\n```\n\nDone\n\n```output\nKeyError: 1\n```"},
		{"a.docx", wordFile("Seen" + unseen + "&#xE0049;"), "Seen"},
		{"a.png", pngOf(3, 2), "PNG image (image/png), 3 × 2 pixels"},
		{"a.svg", `<svg width="100%" viewBox="0 0 24 12"><g/></svg>`, "SVG image (image/svg+xml), 24 × 12 pixels"},
		{"b.svg", `<?xml version="1.0"?><!-- <svg width="1" height="1"> --><svg:svg stroke-width="9" width="1in" height="48"/>`, "SVG image (image/svg+xml), 96 × 48 pixels"},
		{"a.avif", "\x00\x00\x00\x14ftypavif\x00\x00\x00\x00avif\x00\x00\x00\x14ispe\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x09", "AVIF image (image/avif), 256 × 9 pixels"},
		{"cut.png", pngOf(3, 2)[:14], "PNG image (image/png)"},
	}
	for _, tt := range tests {
		doc, err := read(t, tt.name, tt.body)
		if err != nil {
			t.Errorf("%s: %v", tt.name, err)
		} else if got := strings.TrimSpace(markdown.Write(doc.Blocks, markdown.Options{})); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

// The files in testdata were saved by LibreOffice 7.4, each pair from one source.
func TestFilesFromLibreOffice(t *testing.T) {
	const text = "# Tides\n\nHigh water is at **six**, says the [almanac](https://example.org/almanac).[^1]\n\n1. Moor\n   - Bow line\n2. Pay\n\n## Ships\n\n" +
		"| Port | Way | Ships |\n| --- | --- | --- |\n| Hull | In | 4 |\n| Hull | Out | 5 |\n| Closed | Closed | 0 |\n\nThe end.\n\n[^1]: Printed in Århus."
	const sheet = "## Catch\n\nCatch by port\n\n| Port | Cod | Hake | Share |\n| --- | --- | --- | --- |\n| Hull | 7 | 7 | 12.5% |\n| Hull | 1 | 2 | 50.0% |\n| Rye | 3 | | |\n| Rye | 3 | | |"
	for name, want := range map[string]string{
		"text.odt": text, "text.docx": text, "sheet.ods": sheet, "sheet.xlsx": sheet,
		"slides.odp": "## Slide 1: Tides\n\n- High at six\n- Low at noon\n\nLast line\n\n### Notes\n\nSpeak slowly.",
	} {
		body, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		doc, err := read(t, "download", string(body))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := strings.TrimSpace(markdown.Write(doc.Blocks, markdown.Options{Links: true})); got != want || doc.Title != "Harbour notes" {
			t.Errorf("%s, titled %q: got\n%s\nwant\n%s", name, doc.Title, got, want)
		}
	}
}

func TestAFileThatIsCutShortSaysSo(t *testing.T) {
	var rows strings.Builder
	for i := range 500 {
		fmt.Fprintf(&rows, "%d,%d\n", i, i*i)
	}
	for name, body := range map[string]string{"a.csv.gz": gzipOf(rows.String())[:900], "a.ipynb": `{"cells": [{"cell_type": "code", "source": "1"}, {"cell_ty`} {
		if doc, err := read(t, name, body); err != nil || len(doc.Notes) != 1 || !strings.Contains(doc.Notes[0], "cut short") {
			t.Errorf("%s: got %+v, %v", name, doc, err)
		}
	}
}

func TestAFilesMetadataIsCut(t *testing.T) {
	long := strings.Repeat("a", 5000)
	doc, err := read(t, "a.md", "---\ntitle: "+long+"\nauthor: "+long+"\ndescription: "+long+"\n---\nText")
	if err != nil || len(doc.Title) != 500 || len(doc.Author) != 500 || len(doc.Description) != 1000 {
		t.Fatalf("got %v, or metadata of another length", err)
	}
	message, err := Open(t.Context(), Type{Kind: Mail}, []byte("Subject: "+long+"\n\nText"))
	if err != nil || len(message.Title) != 500 {
		t.Fatalf("got %v, or a subject of another length", err)
	}
}

func TestAMessagesPartsShareOneLimit(t *testing.T) {
	body := "Content-Type: multipart/mixed; boundary=b\n\n" + strings.Repeat("--b\n\n"+strings.Repeat("a\n\n", 70_000), 3) + "--b--\n"
	if _, err := Open(t.Context(), Type{Kind: Mail}, []byte(body)); !errors.Is(err, document.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestParsingEndsWithTheCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Parse(ctx, Type{Kind: Subtitles}, []byte("WEBVTT\n\n00:00.000 --> 00:01.000\nA"), Source{}); !errors.Is(err, context.Canceled) {
		t.Errorf("subtitles: got %v", err)
	}
	if _, err := Open(ctx, Type{Kind: Mail}, []byte("Subject: A\n\nText")); !errors.Is(err, context.Canceled) {
		t.Errorf("a message: got %v", err)
	}
}

func TestAFeedIsNotSearchedWhereThatWouldOutlastTheCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // its clock stands still
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		body := []byte("<rss><channel><item><description>" + strings.Repeat("tea ", 3_000_000) + "</description></item></channel></rss>")
		if _, err := Parse(ctx, Type{Kind: Feed}, body, Source{Query: "tea"}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOnlySoMuchOfAFilesHeadingsIsParsed(t *testing.T) {
	doc, err := read(t, "a.md", "# *a*\n"+strings.Repeat("# *"+strings.Repeat("b", 900)+"*\n", 2400)+"# *c*\n")
	if err != nil {
		t.Fatal(err)
	}
	if first, last := doc.Blocks[0], doc.Blocks[2401]; first.Level != 1 || last.Level != 0 || last.Source != "# *c*\n" {
		t.Errorf("got %+v and %+v", first, last)
	}
}

func TestBadFilesGetAClearError(t *testing.T) {
	huge := strings.Repeat(" ", maxUnpacked)
	container := "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + strings.Repeat("\x00", 600)
	repeated := sheetFile(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 5000), "xl/t.xml", "<sst><si><t>"+strings.Repeat("a", 32000)+"</t></si></sst>")
	tests := []struct {
		name, body string
		want       error
		says       string
	}{
		{"empty.txt", "", document.ErrNoContent, "empty"},
		{"blank.md", " \n\n", document.ErrNoContent, "no text"},
		{"a.zip", zipOf("a", "b"), document.ErrUnsupported, "application/zip"},
		{"other.docx", zipOf("a", "b"), document.ErrUnsupported, "no Word"},
		{"cut.docx", wordFile("a")[:90], document.ErrUnsupported, "cut short"},
		{"cut-inside.docx", zipOf("word/document.xml", "<document><body><p><r><t>a"), document.ErrUnsupported, "cut short"},
		{"locked.docx", container + utf16Of("EncryptedPackage"), document.ErrUnsupported, "password"},
		{"old.DOC", container, document.ErrUnsupported, "older DOC format; look for a copy in DOCX"},
		{"old.xls", container, document.ErrUnsupported, "--convert-to xlsx"},
		{"old.ppt", container, document.ErrUnsupported, "older PPT"},
		{"download", container, document.ErrUnsupported, "DOC, XLS and PPT"},
		{"rich.doc", `{\rtf1 a}`, document.ErrUnsupported, "RTF format"},
		{"bomb.docx", wordFile(huge), document.ErrTooLarge, "64 MB"},
		{"deep.docx", wordFile(strings.Repeat("<a>", 1000)), document.ErrTooLarge, "256 levels"},
		{"repeats.xlsx", repeated, document.ErrTooLarge, "text is over the limit of 64 MB"},
		{"bomb.xml.gz", gzipOf("<urlset>" + huge), document.ErrTooLarge, "64 MB"},
		{"cut.ipynb", `{"metadata": {`, document.ErrUnsupported, "cut short"},
		{"cut.odt", zipOf("content.xml", "<document-content><body><text><p>a"), document.ErrUnsupported, "cut short"},
		{"locked.ods", zipOf("content.xml", "?", "META-INF/manifest.xml", "<manifest><encryption-data/></manifest>"), document.ErrUnsupported, "password"},
		{"repeats.ods", zipOf("content.xml", `<spreadsheet><table><table-row number-rows-repeated="999999"><table-cell number-columns-repeated="9999"><p>1</p></table-cell></table-row></table></spreadsheet>`),
			document.ErrTooLarge, "cells"},
		{"deep.rss", "<rss><channel>" + strings.Repeat("<x:a>", 30000), document.ErrTooLarge, "levels"},
		{"cut.rss", "<rss><channel><item><title>a", document.ErrUnsupported, "cut short"},
		{"lines.csv", "a,b\n1,\"" + strings.Repeat("x\n", 1_000_001) + `"`, document.ErrTooLarge, "cells"},
		{"far.csv", "a,b\n1,2\n" + strings.Repeat(",", 100_000) + "3", document.ErrTooLarge, "columns"},
		{"breaks.docx", wordFile(slices.Repeat([]string{"a</t>" + strings.Repeat("<br/>", 1000) + "<t>"}, 2001)...), document.ErrTooLarge, "runs of text"},
		{"items.rss", "<rss><channel>" + strings.Repeat("<item/>", 50_001) + "</channel></rss>", document.ErrTooLarge, "items"},
		{"tags.json", `{"version":"https://jsonfeed.org/version/1","items":[{"tags":[` + strings.Repeat(`"",`, 300_000) + `""]}]}`, document.ErrTooLarge, "elements"},
		{"line.vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\n" + strings.Repeat("<v a ", 20_000), document.ErrTooLarge, "64 KB"},
		{"wide.csv", strings.Repeat("a,", 3000) + strings.Repeat("\nb,c", 1000), document.ErrTooLarge, "cells"},
	}
	for _, tt := range tests {
		if _, err := read(t, tt.name, tt.body); !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.says) {
			t.Errorf("%s: error = %v, want %v saying %q", tt.name, err, tt.want, tt.says)
		}
	}
}

// samples returns a file of each format but PDF, with count rows, items or paragraphs.
func samples(count int) [][2]string {
	const sentence = "The harbour office counts the ships that come in on each tide, and their cargo."
	each := func(pattern string) string {
		var text strings.Builder
		for i := range count {
			text.WriteString(strings.NewReplacer("{n}", fmt.Sprint(i), "{s}", sentence).Replace(pattern))
		}
		return text.String()
	}
	slides := []string{
		"ppt/presentation.xml", "<presentation><sldIdLst>" + each(`<sldId r:id="{n}"/>`) + "</sldIdLst></presentation>",
		"ppt/_rels/presentation.xml.rels", "<R>" + each(`<R Id="{n}" Target="{n}.xml"/>`) + "</R>",
	}
	for i := range count {
		slides = append(slides, fmt.Sprintf("ppt/%d.xml", i), "<sld><cSld><spTree><sp><txBody><p><r><t>"+sentence+"</t></r></p></txBody></sp></spTree></cSld></sld>")
	}
	return [][2]string{
		{"a.md", each("## Part {n}\n\n{s}\n\n```go\nx := {n}\n```\n\n")},
		{"a.txt", each("{s}\n\n")},
		{"a.json", "[" + each(`{"id": {n}, "text": "{s}"},`) + "0]"},
		{"a.csv", each(`{n},"{s}",12.5,2026-01-02` + "\n")},
		{"a.rss", "<rss><channel>" + each("<item><title>{n}</title><pubDate>Tue, 02 Jan 2024 10:00:00 GMT</pubDate><description>&lt;p>{s}</description></item>") + "</channel></rss>"},
		{"sitemap.xml", "<urlset>" + each("<url><loc>https://example.org/{n}</loc><lastmod>2026-01-02</lastmod></url>") + "</urlset>"},
		{"a.docx", wordFile(strings.Split(each("{s}|"), "|")...)},
		{"a.pptx", zipOf(slides...)},
		{"a.xlsx", sheetFile(each(`<row><c><v>{n}</v></c><c t="inlineStr"><is><t>{s}</t></is></c><c><v>{n}.25</v></c></row>`))},
		{"a.png", pngOf(count, 10)},
	}
}

func BenchmarkParse(b *testing.B) {
	for _, count := range []int{10, 10_000} {
		for _, sample := range samples(count) {
			b.Run(fmt.Sprintf("%s/%d", sample[0], count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := read(b, sample[0], sample[1]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples(2) {
		f.Add(sample[0], sample[1])
	}
	f.Add("a", `<feed><entry><title type="html">a</title></entry></feed>`)
	f.Add("a", `{"version":"https://jsonfeed.org/version/1","items":[{"title":"a","authors":[{}]},null]}`)
	f.Fuzz(func(t *testing.T, name, body string) {
		_, err := read(t, name, body)
		if err != nil && !errors.Is(err, document.ErrUnsupported) && !errors.Is(err, document.ErrTooLarge) && !errors.Is(err, document.ErrNoContent) {
			t.Errorf("error of no known kind: %v", err)
		}
	})
}
