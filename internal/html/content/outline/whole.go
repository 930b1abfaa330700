package outline

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

func (w *walker) count(tag atom.Atom) {
	switch tag {
	case atom.Li, atom.Dt, atom.Dd:
		w.tally.items++
	case atom.Tr:
		w.tally.rows++
	case atom.Th:
		w.tally.headerCells++
		w.tally.cells++
	case atom.Td:
		w.tally.cells++
	case atom.Table:
		w.tally.tables++
	case atom.Pre:
		w.tally.code++
	}
}

// isWhole reports whether the box just closed makes sense only in one piece.
// Lists of cards or posts, and tables that lay out a page, are not such boxes.
func (w *walker) isWhole(b *Box, before tally) bool {
	switch b.Tag {
	case atom.Pre:
		return true
	case atom.Ul, atom.Ol, atom.Dl, atom.Menu:
		items := w.tally.items - before.items
		return 2*b.Units.Len() <= 3*items && !w.isCardList(b, items)
	case atom.Table:
		return w.isDataTable(b, before)
	}
	// A heading that was never closed swallows what follows it.
	return dom.HeadingLevel(b.Tag) > 0 && b.Units.Len() <= 3
}

// isCardList reports whether each item of a list has an image, a link and more than a name.
func (w *walker) isCardList(b *Box, items int32) bool {
	if b.Images < items || items < 3 {
		return false
	}
	var all Counts
	for i := b.Units.First; i < b.Units.End; i++ {
		all.add(&w.Units[i].Counts)
	}
	return all.Size > 30*items && all.Linked > 10*items
}

func (w *walker) isDataTable(b *Box, before tally) bool {
	cells, units := w.tally.cells-before.cells, b.Units.Len()
	switch {
	case w.tally.tables-before.tables > 1:
		return false
	case w.tally.headerCells > before.headerCells:
		return units <= 3*cells
	case w.tally.code-before.code == units:
		return true // code beside its line numbers
	}
	// Without headers, only the cells' brevity tells data from a page's columns.
	const longestCell = 400
	for i := b.Units.First; i < b.Units.End; i++ {
		if w.Units[i].Size > longestCell || w.Units[i].Links > 3 && w.Units[i].Breaks > 2 {
			return false
		}
	}
	return w.tally.rows-before.rows > 1 && 2*units <= 3*cells
}

// merge joins the units of the box just closed into one.
func (w *walker) merge(index int32, before tally) {
	b := &w.Boxes[index]
	whole := &w.Units[b.Units.First]
	for i := b.Units.First + 1; i < b.Units.End; i++ {
		part := &w.Units[i]
		whole.add(&part.Counts)
		whole.Marks |= part.Marks
		whole.Hash = mix(whole.Hash, part.Hash)
		whole.Ending, whole.Leaves.End, whole.Words.End = part.Ending, part.Leaves.End, part.Words.End
	}
	for i := int(index) + 1; i < len(w.Boxes); i++ {
		whole.Marks |= w.Boxes[i].Marks
	}
	whole.Box, whole.Images = index, b.Images
	whole.Names = Range{b.Names.End, int32(len(w.Names))}
	whole.Items = w.tally.items - before.items + w.tally.cells - before.cells
	b.Units.End = b.Units.First + 1
	w.Units = w.Units[:b.Units.End]
	w.dropBoxes(index + 1)
}
