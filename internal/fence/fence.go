// Package fence finds the lines that open and close a fenced block in Markdown
// source. Its callers cut the source by line and keep it byte for byte, which
// goldmark's tree does not allow: it does not say where a block ends.
package fence

import "strings"

// Math is the fence around a displayed formula.
const Math = "$$"

// A Fence is the line that opens a code block or a displayed formula.
type Fence struct {
	Prefix string // the indent, quote marks and list markers before it
	Marks  string // three or more backticks or tildes, or Math
	Info   string // the rest of the line
}

// Open reads line as an opening fence. It allows any indent, because it does
// not know which lists are open.
func Open(line string) (Fence, bool) {
	rest := strings.TrimLeft(line, " \t>")
	for width := ListMarkerWidth(rest); width > 0; width = ListMarkerWidth(rest) {
		rest = strings.TrimLeft(rest[width:], " \t>")
	}
	prefix := line[:len(line)-len(rest)]
	if strings.TrimSpace(rest) == Math {
		return Fence{Prefix: prefix, Marks: Math}, true
	}
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return Fence{}, false
	}
	info := strings.TrimLeft(rest, rest[:1])
	if rest[0] == '`' && strings.Contains(info, "`") {
		return Fence{}, false
	}
	return Fence{Prefix: prefix, Marks: rest[:len(rest)-len(info)], Info: info}, true
}

// Quoted reports whether the block stands in a block quote.
func (f Fence) Quoted() bool { return strings.Contains(f.Prefix, ">") }

// ClosedBy reports whether line ends the block. It may be indented by three
// more spaces than the opening fence.
func (f Fence) ClosedBy(line string) bool {
	rest := strings.TrimLeft(line, " \t")
	if f.Quoted() {
		rest = strings.TrimLeft(rest, " \t>")
	}
	return len(line)-len(rest) <= len(f.Prefix)+3 && strings.HasPrefix(rest, f.Marks) &&
		strings.TrimSpace(strings.TrimLeft(rest, f.Marks[:1])) == ""
}

// Closing returns a line that ends the block, without a line break.
func (f Fence) Closing() string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '>' {
			return r
		}
		return ' '
	}, f.Prefix) + f.Marks
}

// ListMarkerWidth returns the length of the "- " or "1. " that text starts with, or 0.
func ListMarkerWidth(text string) int {
	rest := strings.TrimLeft(text, "0123456789")
	marks := "-*+"
	if len(rest) < len(text) {
		marks = ".)"
	}
	if len(rest) < 2 || !strings.Contains(marks, rest[:1]) || rest[1] != ' ' && rest[1] != '\t' {
		return 0
	}
	return len(text) - len(rest) + 2
}
