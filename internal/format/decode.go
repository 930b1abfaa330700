package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

const (
	maxUnpacked = 64 << 20
	gzipMagic   = "\x1f\x8b"
)

// decode returns a body as text. XML may name its own encoding.
func (s Source) decode(body []byte) string {
	contentType := s.ContentType
	if start := body[:min(len(body), 200)]; bytes.HasPrefix(start, []byte("<?xml ")) {
		declaration := xmlscan.New("<" + string(start[2:]))
		declaration.Next()
		name := strings.ToLower(declaration.Attr("encoding"))
		// The declaration could be read as ASCII, so "UTF-16" in it is untrue.
		if name != "" && !strings.HasPrefix(name, "utf-") {
			contentType = "text/xml; charset=" + name
		}
	}
	return document.StripInvisible(charsets.Decode(body, contentType))
}

func isPacked(body []byte) bool { return bytes.HasPrefix(body, []byte(gzipMagic)) }

// unpack returns a body that is not gzip as it is. Of one that is cut short it
// returns the start, and a note.
func unpack(body []byte) (plain []byte, notes []string, err error) {
	if !isPacked(body) {
		return body, nil, nil
	}
	var unpacked bytes.Buffer
	packed, err := gzip.NewReader(bytes.NewReader(body))
	if err == nil {
		// Measured first, since a buffer that grows to the limit takes several times its size.
		var size int64
		if size, _ = io.Copy(io.Discard, io.LimitReader(packed, maxUnpacked+1)); size > maxUnpacked {
			return nil, nil, fmt.Errorf("%w: the file unpacks to more than the limit of %d MB", document.ErrTooLarge, maxUnpacked>>20)
		}
		unpacked.Grow(int(size) + bytes.MinRead)
		if err = packed.Reset(bytes.NewReader(body)); err == nil {
			_, err = unpacked.ReadFrom(packed)
		}
	}
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, nil, fmt.Errorf("%w: the gzip file is corrupt", document.ErrUnsupported)
	}
	if err != nil {
		notes = []string{"The gzip file is cut short, so its end is missing."}
	}
	return unpacked.Bytes(), notes, nil
}
