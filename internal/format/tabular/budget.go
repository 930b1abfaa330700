package tabular

import (
	"fmt"

	"github.com/okur-reader/okur/reader/document"
)

const (
	// MaxCells is how many cells, empty ones included, the tables of one file may have.
	MaxCells   = 2_000_000
	maxColumns = 100_000
	// maxTextBytes is the size of the largest text file. A small file could
	// otherwise give far more, by naming one long text in many cells.
	maxTextBytes = 64 << 20
)

// ErrTooManyCells says that a file is over MaxCells.
var ErrTooManyCells = fmt.Errorf("%w: the tables are over the limit of %d cells or %d columns", document.ErrTooLarge, MaxCells, maxColumns)

// A Budget counts what one file has used of the limits. The zero value has used nothing.
type Budget struct{ cells, textBytes int }

// CellsLeft returns how many more cells there may be.
func (b *Budget) CellsLeft() int { return MaxCells - b.cells }

// TakeCells fails once the file has too many cells.
func (b *Budget) TakeCells(count int) error {
	if b.cells += count; b.cells > MaxCells {
		return ErrTooManyCells
	}
	return nil
}

// TakeText fails once the file has too much text.
func (b *Budget) TakeText(bytes int) error {
	if b.textBytes += bytes; b.textBytes > maxTextBytes {
		return fmt.Errorf("%w: the file's text is over the limit of %d MB", document.ErrTooLarge, maxTextBytes>>20)
	}
	return nil
}
