package excerpt

import (
	"strings"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

// Line returns the start of text as one line of at most length characters. If
// there was more, it ends with "…", after a whole word where it can.
func Line(text string, length int) string {
	read := Advance(text, 0, 4*length) // Runs of white space make it shorter.
	line := strings.Join(strings.FieldsFunc(document.StripInvisible(text[:read]), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
	if read == len(text) && Advance(line, 0, length) == len(line) {
		return line
	}
	end := Advance(line, 0, length-1)
	if space := strings.LastIndexByte(line[:min(end+1, len(line))], ' '); space > end/2 {
		end = space
	}
	return line[:end] + "…"
}
