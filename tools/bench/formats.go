package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A sample makes a file of one format: about as large as people usually bring, or n times that.
type sample struct {
	name, contentType string
	build             func(n int) ([]byte, error)
	large             int
}

const prose = "The leaves are steamed, rolled and dried within a day of picking."

var thread = repeated("<!doctype html><main><h1>Tea</h1>", `<div class="post"><a href="/u">user%d</a><p>`+prose+" "+prose+"</div>", "")

func (l *lab) samples() []sample {
	return []sample{
		{"HTML table", "text/html", repeated("<!doctype html><main><table><tr><th>Lot<th>Note", "<tr><td>%d<td>"+prose, "</table>"), 1000},
		{"HTML thread", "text/html", thread, 250},
		{"PDF", "application/pdf", l.eitherFile("pdf-samples/pdflatex-4-pages.pdf", "pdf-samples/GeoTopo-komprimiert.pdf"), 2},
		{"DOCX", "application/octet-stream", l.enlarged("test.docx", "word/document.xml", "<w:body>", "<w:sectPr"), 300},
		{"PPTX", "application/octet-stream", l.enlarged("test.pptx", "ppt/slides/slide2.xml", "</p:grpSpPr>", "</p:spTree>"), 1000},
		{"XLSX", "application/octet-stream", l.workbook, 1000},
		{"CSV", "text/csv", repeated("lot;price;note\n", "%d;1,5;"+prose+"\n", ""), 5000},
		{"RSS", "application/rss+xml", repeated(`<rss version="2.0"><channel><title>Tea</title>`, "<item><title>Lot %d</title><description>"+prose+"</description></item>", "</channel></rss>"), 250},
		{"Sitemap", "application/xml", repeated(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`, "<url><loc>https://example.org/%d</loc><lastmod>2026-05-01</lastmod></url>", "</urlset>"), 2500},
		{"Markdown", "text/markdown", repeated("# Tea\n\n", "## Lot %d\n\n"+prose+"\n\n", ""), 1000},
		{"JSON", "application/json", repeated("[\n", `{"lot": %d, "note": "`+prose+"\"},\n", "null]"), 2500},
		{"PNG", "image/png", picture, 30},
	}
}

func (l *lab) formats() error {
	okur, err := l.startOkur()
	if err != nil {
		return err
	}
	defer okur.stop()
	heading("Each format through /extract", "Format", "Small file", "Time", "Large file", "Time")
	for i, s := range l.samples() {
		cells := []any{s.name}
		for _, n := range []int{1, s.large} {
			body, err := s.build(n)
			if err != nil {
				return err
			}
			address := l.serve(fmt.Sprintf("/file/%d/%d", i, n), s.contentType, body)
			taken, err := medians(9, func() error { return l.extract(okur, fields{"urls": address}) })
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			cells = append(cells, size(len(body)), taken[0])
		}
		row(cells...)
	}
	return nil
}

// repeated builds files of 20n numbered items.
func repeated(head, item, tail string) func(int) ([]byte, error) {
	return func(n int) ([]byte, error) {
		file := []byte(head)
		for i := range 20 * n {
			file = fmt.Appendf(file, item, i+1)
		}
		return append(file, tail...), nil
	}
}

func (l *lab) eitherFile(small, large string) func(int) ([]byte, error) {
	return func(n int) ([]byte, error) {
		if n == 1 {
			return os.ReadFile(filepath.Join(l.Shared, "files", small))
		}
		return os.ReadFile(filepath.Join(l.Shared, "files", large))
	}
}

// enlarged repeats the content of a real Office file.
func (l *lab) enlarged(name, part, after, before string) func(int) ([]byte, error) {
	return func(n int) ([]byte, error) {
		return l.edited(name, part, after, before, func(content string) string { return strings.Repeat(content, n) })
	}
}

func (l *lab) workbook(n int) ([]byte, error) {
	rows, _ := repeated("", `<row r="%d"><c><v>1.5</v></c><c t="s"><v>0</v></c><c><v>42</v></c></row>`, "")(n)
	return l.edited("test.xlsx", "xl/worksheets/sheet1.xml", "<sheetData>", "</sheetData>", func(string) string { return string(rows) })
}

// edited returns an Office file with the text between two marks of one part changed.
func (l *lab) edited(name, part, after, before string, change func(string) string) ([]byte, error) {
	original, err := zip.OpenReader(filepath.Join(l.Shared, "files", "markitdown", name))
	if err != nil {
		return nil, err
	}
	defer original.Close()
	content, err := fs.ReadFile(original, part)
	if err != nil {
		return nil, err
	}
	xml := string(content)
	start, end := strings.Index(xml, after)+len(after), strings.LastIndex(xml, before)

	// Writes to memory cannot fail, and Close reports what else can.
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, entry := range original.File {
		if entry.Name != part {
			_ = archive.Copy(entry)
		} else if w, err := archive.Create(part); err == nil {
			_, _ = w.Write([]byte(xml[:start] + change(xml[start:end]) + xml[end:]))
		}
	}
	err = archive.Close()
	return file.Bytes(), err
}

func picture(n int) ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	err := encoder.Encode(&file, image.NewGray(image.Rect(0, 0, 100*n, 100*n)))
	return file.Bytes(), err
}
