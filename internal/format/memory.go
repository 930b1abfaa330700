package format

import (
	"bytes"

	"github.com/okur-reader/okur/internal/format/office"
)

// mostMemory is what a file at its format's limits needs, with its body.
const mostMemory = 310 << 20

// Memory returns about the most bytes that Parse needs, beyond the body itself.
func Memory(t Type, body []byte) int {
	const cellBytes, blockBytes, tagBytes, usualCompression, mostTextBlocks = 100, 400, 200, 15, 200_000
	need := 3 * len(body) // as text, as blocks, and what lies between
	switch {
	case t.Kind == PDF, t.Kind == Image: // a child process reads the one, and the other is not decoded
		return 0
	case t.Kind == Office:
		need = 5 * office.UnpackedBytes(body)
	case bytes.HasPrefix(body, []byte(gzipMagic)):
		need *= usualCompression
	case t.Kind == Text, t.Kind == Markdown:
		need += blockBytes * min(bytes.Count(body, []byte("\n"))+bytes.Count(body, []byte("\r")), mostTextBlocks)
	case t.Kind == Feed, t.Kind == Sitemap:
		need += tagBytes * (bytes.Count(body, []byte("<")) + bytes.Count(body, []byte("&lt;")) + bytes.Count(body, []byte(`":`)))
	case t.Kind == CSV:
		for _, separator := range []byte(",;\t|\n") {
			need += cellBytes * bytes.Count(body, []byte{separator})
		}
	}
	return min(need, mostMemory-len(body))
}
