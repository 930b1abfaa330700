package tabular

import (
	"fmt"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// CSV reads separated values as a spreadsheet does. The separator is the one
// that a "sep=" line names, or else the one that gives the most even rows.
// encoding/csv will not do: it either rejects a stray quote or lets it swallow
// the rows after it.
func CSV(text string) (*document.Document, error) {
	text = strings.TrimSuffix(text, "\x1a") // DOS's end of file
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	r := csvReader{rest: text}
	if !r.takeSeparatorLine() {
		r.separator = guessSeparator(text)
	}
	blocks, err := Blocks(r.rows(), &Budget{})
	doc := &document.Document{Blocks: blocks}
	if r.unclosedAt > 0 {
		line := 1 + strings.Count(text[:len(text)-r.unclosedAt], "\n")
		doc.Notes = []string{fmt.Sprintf("A quote on line %d is never closed, so it is kept as text. The file may be cut short.", line)}
	}
	return doc, err
}

type csvReader struct {
	rest       string
	separator  byte
	unclosedAt int // the length of the text from the first quote that is never closed
}

func (r *csvReader) takeSeparatorLine() bool {
	line, rest, _ := strings.Cut(r.rest, "\n")
	line = strings.Trim(line, "\"\r")
	if len(line) < 5 || !strings.EqualFold(line[:4], "sep=") || strings.Trim(line[5:], line[4:5]+" ") != "" {
		return false
	}
	r.separator, r.rest = line[4], rest
	return true
}

// rows yields the records from here on, however often it is read.
func (r *csvReader) rows() Rows {
	text := r.rest
	return func(yield func(int, []Cell) bool) {
		var row []Cell
		r.rest = text
		for i := 0; r.rest != ""; i += min(1, len(row)) {
			if row, _ = r.record(row[:0]); len(row) > 0 && !yield(i, row) {
				return
			}
		}
	}
}

// record appends the next record's filled cells to row, and counts its fields.
func (r *csvReader) record(row []Cell) (cells []Cell, fields int) {
	for more := true; more && len(row) <= maxColumns; fields++ {
		var text string
		if text, more = r.field(); text != "" {
			row = append(row, Cell{Column: fields, Text: text})
		}
	}
	return row, fields
}

// field also reports whether the record has another.
func (r *csvReader) field() (text string, more bool) {
	r.rest = strings.TrimLeft(r.rest, " ")
	if strings.HasPrefix(r.rest, `="`) { // how exports keep a number's leading zeros
		r.rest = r.rest[1:]
	}
	quoted := r.quoted()
	end := 0
	for end < len(r.rest) && r.rest[end] != r.separator && r.rest[end] != '\n' {
		end++
	}
	text, more = quoted+r.rest[:end], end < len(r.rest) && r.rest[end] != '\n'
	r.rest = r.rest[min(end+1, len(r.rest)):]
	return strings.TrimSpace(text), more
}

// quoted takes a quoted value. It leaves a quote that is part of the text, as in "Best" buy.
func (r *csvReader) quoted() string {
	if !strings.HasPrefix(r.rest, `"`) {
		return ""
	}
	for end := 1; ; end += 2 {
		next := strings.IndexByte(r.rest[end:], '"')
		if next < 0 {
			r.unclosedAt = max(r.unclosedAt, len(r.rest))
			return ""
		}
		end += next
		after := r.rest[end+1:]
		if strings.HasPrefix(after, `"`) {
			continue
		}
		value := r.rest[1:end]
		if bare := strings.TrimLeft(after, " \r"); bare != "" && bare[0] != r.separator && bare[0] != '\n' {
			if !strings.HasSuffix(value, `\`) {
				return ""
			}
			end-- // a quote escaped with a backslash, as databases write it
			continue
		}
		r.rest = after
		return strings.ReplaceAll(value, `""`, `"`)
	}
}

// guessSeparator tries the likelier separators first, as they win a tie: a
// comma inside a value is common, a tab or a semicolon less so.
func guessSeparator(text string) byte {
	const sampleBytes, sampleRecords = 64 << 10, 100
	best, bestScore := byte('\n'), 0
	for _, separator := range []byte("\t;,|") {
		r := csvReader{rest: text, separator: separator}
		widths := map[int]int{}
		var row []Cell
		var records, split, even int
		for ; len(r.rest) > max(0, len(text)-sampleBytes) && records < sampleRecords; records++ {
			var fields int
			if row, fields = r.record(row[:0]); len(row) == 0 {
				records--
			} else if fields > 1 && (split > 0 || records == 0 || !isOneValue(row, separator)) {
				widths[fields]++
				split, even = split+1, max(even, widths[fields])
			}
		}
		if score := split + even; score > bestScore && (split > 1 && 3*split > records || split == records) {
			best, bestScore = separator, score
		}
	}
	return best
}

// isOneValue reports whether a row that would be the header, below a line
// without separators, is rather a number with a decimal comma in a single column.
func isOneValue(row []Cell, separator byte) bool {
	return separator == ',' && len(row) == 2 && strings.Trim(row[0].Text+row[1].Text, "0123456789.-") == ""
}
