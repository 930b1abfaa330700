package format

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/office"
	"github.com/okur-reader/okur/internal/format/openapi"
)

// mostMemory is what a file at its format's limits needs, with its body.
const mostMemory = 310 << 20

// Memory returns about the most bytes that Parse needs, beyond the body itself.
func Memory(t Type, body []byte) int {
	const cellBytes, blockBytes, tagBytes, mostTextBlocks = 100, 400, 200, 200_000
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += bytes.Count(body, []byte(mark))
		}
		return n
	}
	withinLimits := func(need int) int { return min(need, mostMemory-len(body)) }
	switch {
	case t.Kind == PDF, t.Kind == Image: // a child process reads the one, and the other is not decoded
		return 0
	case t.Kind == Office:
		return withinLimits(5 * office.UnpackedBytes(body))
	case bytes.HasPrefix(body, []byte(gzipMagic)):
		return withinLimits(8 * unpackedBytes(body))
	}
	text := 3 * charsets.DecodedBytes(body) // as text, as blocks, and what lies between
	if t.mayDescribeAPI(body) {
		text = max(text, withinLimits(text+openapi.Memory(body)))
	}
	switch t.Kind {
	case CSV:
		return max(text, withinLimits(text+cellBytes*(count(",", ";", "\t", "|")+max(count("\n"), count("\r")))))
	case Feed, Sitemap:
		return max(text, withinLimits(text+tagBytes*count("<", "&lt;", `":`)))
	default:
		return text + blockBytes*min(count("\n", "\r"), mostTextBlocks)
	}
}

// unpackedBytes measures a gzipped body, since the size that it states may be false.
func unpackedBytes(body []byte) int {
	packed, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return 0
	}
	size, _ := io.CopyN(io.Discard, packed, mostMemory/8) // Parse reports a broken stream
	return int(size)
}
