package format

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/office"
	"github.com/okur-reader/okur/internal/format/openapi"
	"github.com/okur-reader/okur/internal/format/text"
)

// mostMemory is what a file at its format's limits needs, with its body.
const mostMemory = 310 << 20

// Memory returns about the most bytes that Parse needs, beyond the body itself.
func Memory(t Type, body []byte) int {
	const cellBytes, blockBytes, tagBytes, mostTextBlocks = 100, 400, 200, text.MaxBlocks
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
	case isPacked(body):
		return withinLimits(packedMemory(t, body))
	case t.Kind == Office, t.Kind == Book:
		return withinLimits(8 * office.UnpackedBytes(body)) // a sheet of numbers takes over 7
	}
	text := 3 * charsets.DecodedBytes(body) // as text, as blocks, and what lies between
	if t.mayDescribeAPI(body) {
		text = max(text, withinLimits(text+openapi.Memory(body)))
	}
	switch t.Kind {
	case CSV:
		return max(text, withinLimits(text+cellBytes*(count(",", ";", "\t", "|")+max(count("\n"), count("\r")))))
	case Notebook:
		return text + blockBytes*min(count(`\n`, "{"), mostTextBlocks)
	case Feed, Sitemap:
		return max(text, withinLimits(text+tagBytes*count("<", "&lt;", `":`)))
	default:
		return text + blockBytes*min(count("\n", "\r"), mostTextBlocks)
	}
}

// packedMemory unpacks a body piece by piece, since the size that it states may be false.
func packedMemory(t Type, body []byte) (need int) {
	unpacked, err := gzip.NewReader(bytes.NewReader(body)) // Parse reports a broken stream
	piece := make([]byte, 64<<10)
	for count := 0; err == nil && need < mostMemory; {
		count, err = io.ReadFull(unpacked, piece[1:]) // after a zero, so that no piece is taken for gzip
		need += count + Memory(t, piece[:1+count])
	}
	return need
}
