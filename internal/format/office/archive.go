package office

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

const (
	// maxUnpacked bounds the parts that are read. Pictures and media never are.
	maxUnpacked = 64 << 20
	maxBlocks   = 500_000
	maxSpans    = 2_000_000
)

var errCorrupt = fmt.Errorf("%w: the file is corrupt or cut short", document.ErrUnsupported)

// An archive is an open Office file. After its first error it reads as empty,
// so that callers need check only once, at the end.
type archive struct {
	ctx       context.Context
	files     map[string]*zip.File // by name in lower case
	bytesLeft uint64
	budget    tabular.Budget
	spans     int
	// For countMemory: the largest tree and list of blocks so far, the cells of all sheets, and the bytes counted.
	nodes, mostBlocks, sheetCells, counted int
	losses                                 losses
	// openTables counts the tables that are being read, one within another.
	openTables int
	err        error
}

func (a *archive) fail(err error) {
	switch {
	case a.err != nil || err == nil:
	case errors.Is(err, xmlscan.ErrTooLarge):
		a.err = fmt.Errorf("%w: %w", document.ErrTooLarge, err)
	case errors.Is(err, xmlscan.ErrCutShort):
		a.err = errCorrupt
	default:
		a.err = err
	}
}

// canContinue reports whether reading may continue: nothing has failed, and the count of blocks is within the limit.
func (a *archive) canContinue(blocks int) bool {
	if a.fail(a.ctx.Err()); blocks > maxBlocks {
		a.fail(fmt.Errorf("%w: the file is over the limit of %d paragraphs", document.ErrTooLarge, maxBlocks))
	}
	a.mostBlocks = max(a.mostBlocks, blocks)
	return a.countMemory()
}

// countMemory reports whether the read may have the memory that it now takes.
// The size of the XML is only a guess at that: elements may be empty, cells
// merged or repeated, and one part read many times.
func (a *archive) countMemory() bool {
	const nodeBytes, blockBytes, spanBytes, cellBytes = 100, 400, 64, 170
	const step, most = 1 << 20, 300 << 20 // the limits keep a file to about the most
	taken := maxUnpacked - int(a.bytesLeft) + nodeBytes*a.nodes + blockBytes*a.mostBlocks + spanBytes*a.spans + cellBytes*a.sheetCells
	if taken > a.counted+step {
		a.counted = taken
		a.fail(capacity.HoldOf(a.ctx).Cover(min(taken, most)))
	}
	return a.err == nil
}

// scan returns a Scanner of text whose trees count as memory.
func (a *archive) scan(text string) *xmlscan.Scanner {
	s := xmlscan.New(text)
	s.MayGrow = func(nodes int) bool {
		a.nodes = max(a.nodes, nodes)
		return a.canContinue(0)
	}
	return s
}

// takeCells reports whether the tables may have count more cells.
func (a *archive) takeCells(count int) bool {
	a.fail(a.budget.TakeCells(count))
	return a.err == nil
}

// takeSpan reports whether the text may have one more run.
func (a *archive) takeSpan() bool {
	if a.spans++; a.spans > maxSpans && a.err == nil {
		a.fail(fmt.Errorf("%w: the file is over the limit of %d runs of text", document.ErrTooLarge, maxSpans))
	}
	return a.countMemory()
}

// takeBytes reports whether the file may unpack to count more bytes.
func (a *archive) takeBytes(count uint64) bool {
	if count > a.bytesLeft {
		a.fail(fmt.Errorf("%w: the file unpacks to more than the limit of %d MB", document.ErrTooLarge, maxUnpacked>>20))
		return false
	}
	a.bytesLeft -= count
	return a.countMemory()
}

func (a *archive) has(name string) bool { return a.files[strings.ToLower(name)] != nil }

// read returns "" for a part that is not there.
func (a *archive) read(name string) string {
	file := a.files[strings.ToLower(name)]
	if file == nil || !a.canContinue(0) {
		return ""
	}
	// Package zip fails a part that unpacks to more than it declares.
	if !a.takeBytes(file.UncompressedSize64) {
		return ""
	}
	var text strings.Builder
	text.Grow(int(file.UncompressedSize64))
	packed, err := file.Open()
	if err == nil {
		_, err = io.CopyBuffer(&text, packed, make([]byte, min(32<<10, file.UncompressedSize64+1)))
		err = errors.Join(err, packed.Close())
	}
	if err != nil {
		a.fail(errCorrupt)
		return ""
	}
	if !utf8.ValidString(text.String()) {
		return charsets.Decode([]byte(text.String()), "")
	}
	return text.String()
}

// tree returns the root of a part, or nil.
func (a *archive) tree(name string) *xmlscan.Node {
	s := a.scan(a.read(name))
	if !s.Next() {
		return nil
	}
	root := s.Tree()
	a.fail(s.Err())
	return root
}
