package passage

import (
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

// ErrCursor is the error for a cursor that Okur did not write.
var ErrCursor = errors.New("the cursor is not one that Okur gave: copy next_cursor exactly, or leave it out to start at the top")

// A position is a place in a page: an offset in one block's content. It does
// not depend on the format, the links or the budget asked for.
type position struct {
	block, offset int
}

// A cursor is a position with fingerprints of its page, to notice a change, and
// of its block, to find the place again after one.
type cursor struct {
	position
	pageSum, blockSum uint64
}

// Cursors are mostly digits, which take fewer tokens than letters do.
const (
	cursorFormat = "b%dp%ds%09d%06d"
	pageSums     = 1e9
	blockSums    = 1e6
)

func (c cursor) String() string {
	return fmt.Sprintf(cursorFormat, c.block, c.offset, c.pageSum, c.blockSum)
}

// CheckCursor returns [ErrCursor] if text is neither empty nor a cursor.
func CheckCursor(text string) error {
	if text == "" {
		return nil
	}
	_, err := parseCursor(text)
	return err
}

func parseCursor(text string) (cursor, error) {
	var c cursor
	_, err := fmt.Sscanf(text, cursorFormat, &c.block, &c.offset, &c.pageSum, &c.blockSum)
	if err != nil || c.block < 0 || c.offset < 0 || c.String() != text {
		return cursor{}, ErrCursor
	}
	return c, nil
}

// fingerprint hashes the words and the shape of blocks. It leaves out link
// targets, which on many sites differ from visit to visit.
func fingerprint(blocks []document.Block) uint64 {
	digest := xxhash.New()
	add := func(text string) { _, _ = digest.WriteString(text) } // It never fails.
	addSpans := func(spans []document.Span) {
		for i := range spans {
			add(spans[i].Text)
		}
		add("\x00")
	}
	for i := range blocks {
		add(blocks[i].Source)
		add(blocks[i].Text)
		addSpans(blocks[i].Spans)
		for _, row := range blocks[i].Rows {
			for _, cell := range row {
				addSpans(cell)
			}
		}
	}
	return digest.Sum64()
}

func blockSum(blocks []document.Block, i int) uint64 {
	return fingerprint(blocks[i:i+1]) % blockSums
}

// locate returns the cursor's place in blocks, which must not be empty: in the
// nearest block with the same words, or else at the block with the same number.
func (c cursor) locate(blocks []document.Block) position {
	near := min(c.block, len(blocks)-1)
	for distance := range blocks {
		for _, i := range [...]int{near + distance, near - distance} {
			if i < 0 || i >= len(blocks) || blockSum(blocks, i) != c.blockSum {
				continue
			}
			if content := excerpt.Of(&blocks[i]).Content; c.offset < len(content) {
				return position{i, excerpt.CharacterStart(content, 0, c.offset)}
			}
			return position{block: i}
		}
	}
	return position{block: near}
}
