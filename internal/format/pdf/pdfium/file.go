package pdfium

import (
	"encoding/binary"
	"errors"
	"unicode/utf16"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/internal/words"
)

// Why a file cannot be opened.
var (
	ErrCorrupt    = errors.New("the PDF is corrupt or cut short")
	ErrPassword   = errors.New("the PDF is protected by a password")
	ErrEncryption = errors.New("the PDF is encrypted for certain readers only")
)

const (
	errorPassword = 4 // FPDF_ERR_PASSWORD
	errorSecurity = 5 // FPDF_ERR_SECURITY
	// An outline may loop; these bounds also end the walk.
	maxBookmarks    = 50_000
	maxOutlineDepth = 16
)

// A File is an open PDF.
type File struct {
	*Engine
	data, handle   uint64
	form, formInfo uint64
	isTagged       bool
	glyphs         []layout.Glyph // reused from page to page
}

// Open loads a PDF. The caller closes it.
func (e *Engine) Open(body []byte) (*File, error) {
	f := &File{Engine: e, data: e.call("malloc", uint64(len(body)))}
	if f.data == 0 {
		e.err = errors.New("PDFium has no room for the file")
		return nil, e.err
	}
	copy(e.memory.bytes[f.data:], body)
	if f.handle = e.call("FPDF_LoadMemDocument", f.data, uint64(len(body)), 0); f.handle != 0 {
		if e.call("FPDF_GetFormType", f.handle) != 0 {
			f.openForm()
		}
		f.isTagged = e.call("FPDFCatalog_IsTagged", f.handle) != 0
		return f, nil
	}
	defer f.Close()
	switch e.call("FPDF_GetLastError") {
	case errorPassword:
		return nil, ErrPassword
	case errorSecurity:
		return nil, ErrEncryption
	default:
		return nil, ErrCorrupt
	}
}

// Close frees the file.
func (f *File) Close() {
	f.call("FPDFDOC_ExitFormFillEnvironment", f.form)
	f.call("free", f.formInfo)
	f.call("FPDF_CloseDocument", f.handle)
	f.call("free", f.data)
}

// PageCount returns the number of pages.
func (f *File) PageCount() int { return f.callInt("FPDF_GetPageCount", f.handle) }

// Attachments returns the number of embedded files.
func (f *File) Attachments() int { return f.callInt("FPDFDoc_GetAttachmentCount", f.handle) }

// Info returns an entry of the document's information, such as "Title".
func (f *File) Info(key string) string {
	length := f.callInt("FPDF_GetMetaText", f.handle, f.key(key), f.scratch, keyAt)
	if length > keyAt {
		return ""
	}
	return f.wideText(length)
}

// wideText decodes a UTF-16 result, with its spaces collapsed.
func (f *File) wideText(length int) string { return fromUTF16(f.written(length)) }

func fromUTF16(data []byte) string {
	var units []uint16
	for ; len(data) >= 2; data = data[2:] {
		units = append(units, max(' ', binary.LittleEndian.Uint16(data)))
	}
	return words.OneLine(string(utf16.Decode(units)))
}

// Outline returns the bookmarks that lead to a page, in their order.
func (f *File) Outline() []layout.Bookmark {
	var outline []layout.Bookmark
	seen := map[uint64]bool{}
	var walk func(parent uint64, level int)
	walk = func(parent uint64, level int) {
		entry := f.call("FPDFBookmark_GetFirstChild", f.handle, parent)
		for entry != 0 && !seen[entry] && len(seen) < maxBookmarks && level <= maxOutlineDepth {
			seen[entry] = true
			if target := f.call("FPDFBookmark_GetDest", f.handle, entry); target != 0 {
				page := f.callInt("FPDFDest_GetDestPageIndex", f.handle, target) + 1
				title := f.wideText(f.callInt("FPDFBookmark_GetTitle", entry, f.scratch, scratchBytes))
				outline = append(outline, layout.Bookmark{Title: title, Level: level, Page: page})
			}
			walk(entry, level+1)
			entry = f.call("FPDFBookmark_GetNextSibling", f.handle, entry)
		}
	}
	walk(0, 1)
	return outline
}
