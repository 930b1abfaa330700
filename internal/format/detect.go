package format

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"net/url"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/okur-reader/okur/internal/charsets"
)

const unknownBinary = "application/octet-stream"

// Detect tells a body's type from its first SniffBytes bytes. What the bytes
// prove comes first, then the Content-Type header, then the extension in
// address, which may be nil.
func Detect(head []byte, contentType string, address *url.URL) Type {
	head = head[:min(len(head), SniffBytes)]
	c := claims{declared: mediaTypeOf(contentType), named: namedType(address), rawFile: isRawFile(address), address: address}
	if isPDF(head, c) {
		return Type{PDF, "application/pdf"}
	}
	if controlBytes(head) == 0 {
		return detectText(strings.TrimPrefix(string(head), "\uFEFF"), c)
	}
	sniffed := mediaTypeOf(mimetype.Detect(head).String())
	if sniffed != unknownBinary && !strings.HasPrefix(sniffed, "text/") && !hasUTF16BOM(head) {
		return detectBinary(head, sniffed, c)
	}
	// UTF-16 is full of zero bytes, and real pages hold a stray control or two.
	if text := charsets.Decode(head, contentType); controlBytes([]byte(text)) <= 2+len(text)/50 {
		return detectText(text, c)
	}
	return Type{Unsupported, unknownBinary}
}

// claims are what a body is said to be.
type claims struct {
	declared string // the header's media type
	named    Type   // by the extension
	address  *url.URL
	rawFile  bool // a code host serves it as a repository's file
}

func (c claims) say(kind Kind) bool {
	return declaredKind(c.declared) == kind || c.named.Kind == kind
}

func mediaTypeOf(contentType string) string {
	if end := strings.IndexAny(contentType, ";,"); end >= 0 {
		contentType = contentType[:end]
	}
	return strings.ToLower(strings.Trim(contentType, " \t\""))
}

// isPDF allows, as viewers do, for a script's stray output before the header.
func isPDF(head []byte, c claims) bool {
	before, _, found := bytes.Cut(head[:min(len(head), 1024)], []byte("%PDF-"))
	if !found {
		return false
	}
	return len(bytes.Trim(before, "\uFEFF \t\r\n")) == 0 || c.say(PDF) && !bytes.HasPrefix(head, []byte("PK"))
}

// controlBytes counts what the MIME Sniffing standard calls binary data bytes.
func controlBytes(data []byte) int {
	count := 0
	for _, b := range data {
		if b < ' ' && b != '\t' && b != '\n' && b != '\f' && b != '\r' && b != 0x1B {
			count++
		}
	}
	return count
}

func hasUTF16BOM(head []byte) bool {
	return bytes.HasPrefix(head, []byte{0xFF, 0xFE}) || bytes.HasPrefix(head, []byte{0xFE, 0xFF})
}

func detectBinary(head []byte, sniffed string, c claims) Type {
	switch {
	case strings.HasPrefix(sniffed, "image/") && sniffed != "image/vnd.djvu":
		return Type{Image, sniffed}
	case declaredKind(sniffed) == Office:
		return Type{Office, sniffed}
	case sniffed == bookType.MediaType:
		return bookType
	case sniffed == "application/gzip":
		return detectPacked(head, c)
	case sniffed == "application/zip", sniffed == "application/x-ole-storage":
		// The parts of an Office file come in any order, and one with a password
		// is wrapped in OLE storage, which the parser explains.
		if declaredKind(c.declared) == Office {
			return Type{Office, c.declared}
		}
		if c.declared == bookType.MediaType {
			return bookType
		}
		if c.named.Kind == Office || c.named.Kind == Book {
			return c.named
		}
		if startsWithOfficePart(head) {
			return Type{Office, sniffed}
		}
	}
	return Type{Unsupported, sniffed}
}

// detectPacked returns the type of a gzipped text file. Any other is unsupported.
func detectPacked(head []byte, c claims) Type {
	packed := Type{Unsupported, "application/gzip"}
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return packed
	}
	start, _ := io.ReadAll(io.LimitReader(unpacked, SniffBytes)) // the stream is cut short on purpose
	if isPacked(start) {
		return packed
	}
	name := c.address
	if namedType(name) == (Type{}) {
		name = &url.URL{Path: unpacked.Name}
	}
	switch t := Detect(start, "", name); t.Kind {
	case Unsupported, PDF, Office, Image, Book:
		return packed
	case HTML:
		return Type{PackedHTML, t.MediaType}
	default:
		return t
	}
}

// startsWithOfficePart looks at the name of an archive's first entry.
func startsWithOfficePart(head []byte) bool {
	const lengthAt, nameAt = 26, 30
	if len(head) < nameAt {
		return false
	}
	end := min(len(head), nameAt+int(binary.LittleEndian.Uint16(head[lengthAt:])))
	switch folder, _, _ := strings.Cut(string(head[nameAt:end]), "/"); folder {
	case "[Content_Types].xml", "_rels", "docProps", "customXml", "word", "xl", "ppt", "content.xml", "Configurations2", "styles.xml", "meta.xml":
		return true
	}
	return false
}
