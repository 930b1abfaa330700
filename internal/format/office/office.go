// Package office reads the documents that are zip archives of XML: DOCX, PPTX
// and XLSX, their OpenDocument counterparts, and the index of an EPUB.
package office

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// maxParts bounds the memory that an archive's index takes.
const maxParts = 100_000

// Parse reads an Office or OpenDocument file, of whichever kind it proves to be.
func Parse(ctx context.Context, body []byte) (*document.Document, error) {
	a, err := open(ctx, body)
	if err != nil {
		return nil, err
	}
	read := readOfficeXML
	if a.has("content.xml") || a.has("encrypted-package") {
		read = readOpenDocument
	}
	doc := read(a)
	if a.err != nil {
		return nil, a.err
	}
	doc.Notes = a.losses.notes()
	return doc, nil
}

func readOfficeXML(a *archive) *document.Document {
	root := a.relationsOf("")
	main := root.part("officeDocument")
	for _, usual := range []string{"word/document.xml", "ppt/presentation.xml", "xl/workbook.xml"} {
		if !a.has(main) {
			main = usual
		}
	}
	doc := &document.Document{Metadata: metadataOf(a.tree(cmp.Or(root.part("core-properties"), "docProps/core.xml")))}
	s := a.scan(a.read(main))
	s.Next()
	switch s.Name {
	case "document":
		readWord(a, doc, s, a.relationsOf(main))
	case "presentation":
		readSlides(a, doc, s.Tree(), a.relationsOf(main))
	case "workbook":
		readWorkbook(a, doc, s.Tree(), a.relationsOf(main))
	default:
		a.fail(fmt.Errorf("%w: the archive holds no Word, PowerPoint, Excel or OpenDocument file that can be read", document.ErrUnsupported))
	}
	a.fail(s.Err())
	return doc
}

// UnpackedBytes returns about how much XML Parse would read.
func UnpackedBytes(body []byte) int {
	a, err := open(context.Background(), body)
	if err != nil {
		return 0
	}
	var total uint64
	for name, file := range a.files {
		if strings.HasSuffix(name, "ml") || strings.HasSuffix(name, ".htm") {
			total += min(file.UncompressedSize64, maxUnpacked)
		}
	}
	return int(min(total, maxUnpacked))
}

func open(ctx context.Context, body []byte) (*archive, error) {
	if bytes.HasPrefix(body, []byte("\xD0\xCF\x11\xE0")) {
		if bytes.Contains(body, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")) {
			return nil, fmt.Errorf("%w: the Office file is protected by a password", document.ErrUnsupported)
		}
		return nil, fmt.Errorf("%w: Okur reads DOCX, PPTX and XLSX, not the older DOC, PPT and XLS; save the file in a newer format, or as PDF", document.ErrUnsupported)
	}
	if bytes.Count(body, []byte("PK\x01\x02")) > maxParts {
		return nil, fmt.Errorf("%w: the archive is over the limit of %d parts", document.ErrTooLarge, maxParts)
	}
	packed, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, errCorrupt
	}
	a := &archive{ctx: ctx, files: map[string]*zip.File{}, bytesLeft: maxUnpacked}
	for _, file := range packed.File {
		a.files[strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(file.Name, `\`, "/"), "/"))] = file
	}
	return a, nil
}

func metadataOf(core *xmlscan.Node) document.Metadata {
	field := func(name string) string { return words.OneLine(core.Child(name).Text()) }
	meta := document.Metadata{Title: field("title"), Author: field("creator"), Description: field("description"), Language: field("language")}
	if meta.Title == "PowerPoint Presentation" || meta.Title == "Word Document" {
		meta.Title = ""
	}
	return meta
}

// number returns 0 for anything but a whole number.
func number(text string) int {
	if text == "" {
		return 0
	}
	value, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0
	}
	return int(value)
}

func isTrue(attribute string) bool { return attribute == "1" || attribute == "true" }

// chosen returns the preferred branch of an AlternateContent element.
func chosen(alternatives *xmlscan.Node) *xmlscan.Node {
	return cmp.Or(alternatives.Child("Choice"), alternatives.Child("Fallback"))
}
