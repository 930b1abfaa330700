package markdown

import (
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// appendBody appends a block as it would stand outside any container.
func (w *writer) appendBody(out []byte, b *document.Block) []byte {
	plain := w.inline.opts.Plain
	switch b.Kind {
	case document.Paragraph:
		return w.inline.append(out, b.Spans, inParagraph)
	case document.Heading:
		return w.appendHeading(out, b)
	case document.Code:
		if plain {
			return append(out, strings.TrimSuffix(b.Text, "\n")...)
		}
		return appendCode(out, b)
	case document.Math:
		// On one line, no part of the formula can start a list or a heading.
		if tex := oneLineTeX(b.Text, false); tex != "" {
			return append(append(append(out, "$$"...), tex...), "$$"...)
		}
	case document.Table:
		return w.appendTable(out, b.Rows)
	case document.Rule:
		if plain {
			return out
		}
		if b.In != nil {
			return append(out, "***"...) // "- ---" would be a rule with no list
		}
		return append(out, "---"...)
	}
	return out
}

func (w *writer) appendHeading(out []byte, b *document.Block) []byte {
	start := len(out)
	if !w.inline.opts.Plain {
		out = append(out, "###### "[6-min(max(b.Level, 1), 6):]...)
	}
	textStart := len(out)
	if out = w.inline.append(out, b.Spans, inHeading); len(out) == textStart {
		return out[:start]
	}
	return out
}

func appendCode(out []byte, b *document.Block) []byte {
	if b.Text == "" {
		return out
	}
	fence := strings.Repeat("`", max(3, longestRun(b.Text, '`')+1))
	out = append(out, fence...)
	if !strings.ContainsAny(b.Language, "`\\&<> \t\r\n") {
		out = append(out, b.Language...)
	}
	out = append(append(out, '\n'), b.Text...)
	if !strings.HasSuffix(b.Text, "\n") {
		out = append(out, '\n')
	}
	return append(out, fence...)
}

func longestRun(text string, c byte) int {
	longest := 0
	for {
		start := strings.IndexByte(text, c)
		if start < 0 {
			return longest
		}
		end := start + 1
		for end < len(text) && text[end] == c {
			end++
		}
		longest, text = max(longest, end-start), text[end:]
	}
}

func (w *writer) appendTable(out []byte, rows [][]document.Cell) []byte {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return out
	}
	if w.inline.opts.Plain {
		return w.appendPlainTable(out, rows)
	}
	start, filled := len(out), false
	for i, row := range rows {
		if i > 0 {
			out = append(out, '\n')
		}
		out = append(out, '|')
		for _, cell := range row {
			out = append(out, ' ')
			before := len(out)
			if out = w.inline.append(out, cell, inCell); len(out) > before {
				out, filled = append(out, ' '), true
			}
			out = append(out, '|')
		}
		if i == 0 {
			out = append(out, "\n|"...)
			for range row {
				out = append(out, " --- |"...)
			}
		}
	}
	if !filled {
		return out[:start]
	}
	return out
}

// appendPlainTable writes a line for each row that has text, with tabs between cells.
func (w *writer) appendPlainTable(out []byte, rows [][]document.Cell) []byte {
	start := len(out)
	for _, row := range rows {
		rowStart := len(out)
		if rowStart > start {
			out = append(out, '\n')
		}
		end := rowStart
		for _, cell := range row {
			before := len(out)
			if out = w.inline.append(out, cell, inCell); len(out) > before {
				end = len(out)
			}
			out = append(out, '\t')
		}
		out = out[:end]
	}
	return out
}
