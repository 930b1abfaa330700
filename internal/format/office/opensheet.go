package office

import (
	"cmp"
	"strings"

	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// sheets gives a heading and a table for each sheet, as for Excel.
func (o *openReader) sheets(s *xmlscan.Scanner) (blocks []document.Block) {
	for depth := s.Depth(); s.NextIn(depth) && o.canContinue(len(blocks)); {
		switch name := s.Attr("name"); {
		case s.Name != "table":
			s.Skip()
		case o.property("table", s.Attr("style-name"), "table-properties", "display") == "false":
			o.losses[hiddenSheets]++
			s.Skip()
		default:
			sheet := openSheet{openReader: o, w: &worksheet{workbook: &workbook{archive: o.archive}}}
			if content := sheet.read(s); len(content) > 0 {
				blocks = append(append(blocks, headingOf(2, document.Plain(name))), content...)
			}
		}
	}
	return blocks
}

// An openSheet fills a worksheet with the text that each cell shows, which the file holds.
type openSheet struct {
	*openReader
	w        *worksheet
	floating []document.Block
}

func (h *openSheet) read(s *xmlscan.Scanner) []document.Block {
	row, column := 1, 1
	for depth := s.Depth(); s.NextIn(depth) && h.canContinue(len(h.floating)); {
		isHidden := s.Attr("visibility") == "collapse" || s.Attr("visibility") == "filter"
		switch s.Name {
		case "table-column":
			last := min(column+repeats(s.Attr("number-columns-repeated")), sheetColumns+1)
			for ; column < last; column++ {
				h.w.hiddenColumns[column] = isHidden
			}
		case "table-row":
			count := repeats(s.Attr("number-rows-repeated"))
			h.readRow(s, row, count, isHidden)
			row = min(row+count, 1<<30)
		case "shapes":
			h.floating = append(h.floating, h.drawn(s.Tree())...)
		}
	}
	if h.w.applyMerges(); h.err != nil {
		return nil
	}
	blocks, err := tabular.Blocks(h.w.rows, &h.budget)
	h.fail(err)
	return append(blocks, h.floating...)
}

func repeats(attribute string) int { return min(max(number(attribute), 1), 1<<24) }

// readRow reads a row that stands for count of them. Only what has a value is repeated.
func (h *openSheet) readRow(s *xmlscan.Scanner, row, count int, isHidden bool) {
	w, start := h.w, len(h.w.cells)
	for depth, column := s.Depth(), 1; s.NextIn(depth); {
		n := s.Tree()
		last := min(column+repeats(n.Attr("number-columns-repeated")), sheetColumns+1)
		cell := h.valueOf(n)
		for at := column; cell.text != "" && at < last && w.step(); at++ {
			if cell.row, cell.column = int32(row), int32(at); isHidden || w.hiddenColumns[at] {
				h.losses[hiddenCells]++
			} else {
				w.cells = append(w.cells, cell)
			}
		}
		rows, columns := repeats(n.Attr("number-rows-spanned")), repeats(n.Attr("number-columns-spanned"))
		if rows+columns > 2 && cell.text != "" && h.takeCells(1) {
			w.merges = append(w.merges, area{row, column, row + rows - 1, min(column+columns-1, sheetColumns)})
		}
		column = last
	}
	for i, width := 0, len(w.cells)-start; i < (count-1)*width && w.step(); i++ {
		cell := w.cells[start+i]
		cell.row++
		w.cells = append(w.cells, cell)
	}
}

func (h *openSheet) valueOf(n *xmlscan.Node) (cell placedCell) {
	if n.Name() != "table-cell" {
		return cell
	}
	var lines []string
	for child := range n.Children() {
		switch {
		case child.Name() == "annotation":
			h.losses[comments]++
		case child.Name() != "p":
			h.floating = append(h.floating, h.drawn(child)...)
		default:
			runs := h.spans // a sheet's limit is on its cells
			text := openText{openReader: h.openReader, spanWriter: spanWriter{file: h.archive}}
			text.read(child, document.Span{})
			for _, span := range text.finish() {
				if span.Link != "" {
					cell.link = &span.Link
				}
			}
			lines, h.spans = append(lines, document.TextOf(text.spans)), runs
		}
	}
	// A column that is too narrow shows ###, and some programs write no text at all.
	if cell.text = strings.TrimSpace(strings.Join(lines, "\n")); strings.Trim(cell.text, "#") == "" {
		cell.text = cmp.Or(n.Attr("date-value"), n.Attr(":value"), n.Attr("string-value"), n.Attr("boolean-value"), cell.text)
	}
	return cell
}
