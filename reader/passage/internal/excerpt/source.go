package excerpt

import (
	"sort"
	"strings"
)

// A frame is a fenced block or a table inside Markdown source. A part that
// starts in its body needs the head again, and one that ends there the foot.
type frame struct {
	start, body, bodyEnd, end int
	foot                      string // the closing fence; empty for a table
}

// linePrefix is what quotes and list items put before a line.
const linePrefix = " \t>"

// findFrames lists the frames of source in order.
func findFrames(source string) []frame {
	if !strings.Contains(source, "```") && !strings.Contains(source, "~~~") &&
		!strings.Contains(source, "$$") && !strings.Contains(source, "|") {
		return nil
	}
	var frames []frame
	for start := 0; start < len(source); {
		end := lineEnd(source, start)
		if f, ok := fenceAt(source, start, end); ok {
			frames, end = append(frames, f), f.end
		} else if f, ok := tableAt(source, start, end); ok {
			frames, end = append(frames, f), f.end
		}
		start = end
	}
	return frames
}

// Framed reports whether Markdown text holds a fenced block or a table.
func Framed(text string) bool {
	return len(findFrames(text)) > 0
}

// lineEnd returns the offset after the line break that ends the line at i.
func lineEnd(text string, i int) int {
	if n := strings.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n + 1
	}
	return len(text)
}

func fenceAt(source string, start, end int) (frame, bool) {
	line := source[start:end]
	rest := strings.TrimLeft(line, linePrefix+"-*+.)0123456789")
	fence := openingFence(rest)
	if fence == "" {
		return frame{}, false
	}
	prefix := line[:len(line)-len(rest)]
	f := frame{start: start, body: end, bodyEnd: end, end: end, foot: continuation(prefix) + fence}
	for f.end < len(source) {
		f.end = lineEnd(source, f.bodyEnd)
		if closesFence(source[f.bodyEnd:f.end], fence, len(prefix)) {
			break
		}
		f.bodyEnd = f.end
	}
	return f, true
}

func openingFence(line string) string {
	if strings.HasPrefix(line, "$$") && strings.TrimSpace(line) == "$$" {
		return "$$"
	}
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

// closesFence allows a closing fence three more spaces than the opening one.
func closesFence(line, fence string, indent int) bool {
	rest := strings.TrimLeft(line, linePrefix)
	return len(line)-len(rest) <= indent+3 && strings.HasPrefix(rest, fence) &&
		strings.TrimSpace(strings.TrimLeft(rest, fence[:1])) == ""
}

// continuation turns the list markers in a line's prefix into spaces.
func continuation(prefix string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(linePrefix, r) {
			return r
		}
		return ' '
	}, prefix)
}

func tableAt(source string, start, end int) (frame, bool) {
	body := lineEnd(source, end)
	rule := source[end:body]
	if !strings.Contains(source[start:end], "|") || !strings.Contains(rule, "|") ||
		!strings.Contains(rule, "-") || strings.Trim(rule, linePrefix+"|:-\r\n") != "" {
		return frame{}, false
	}
	f := frame{start: start, body: body, end: body}
	for f.end < len(source) {
		next := lineEnd(source, f.end)
		if !strings.Contains(source[f.end:next], "|") {
			break
		}
		f.end = next
	}
	f.bodyEnd = f.end
	return f, true
}

// frameAround returns the frame that a cut at offset would break.
func (b *Block) frameAround(offset int) (frame, bool) {
	i := sort.Search(len(b.frames), func(i int) bool { return b.frames[i].end > offset })
	if i == len(b.frames) || b.frames[i].start >= offset {
		return frame{}, false
	}
	return b.frames[i], true
}

// widen moves a range's ends out of the heads and feet of frames, which are of
// use only when whole.
func (b *Block) widen(from, to int) (int, int) {
	if f, ok := b.frameAround(from); ok && from < f.body {
		from = f.start
	} else if ok && from > f.bodyEnd {
		from = f.bodyEnd
	}
	if f, ok := b.frameAround(to); ok && to < f.body {
		to = f.body
	} else if ok && to > f.bodyEnd {
		to = f.end
	}
	return from, to
}

func (b *Block) sliceSource(from, to int) string {
	from, to = b.widen(from, to)
	text := b.Content[from:to]
	if f, ok := b.frameAround(from); ok {
		if b.Content[from-1] != '\n' {
			text = strings.TrimRight(f.foot, "`~$") + text
		}
		text = b.Content[f.start:f.body] + text
	}
	if f, ok := b.frameAround(to); ok && f.foot != "" {
		text = strings.TrimSuffix(text, "\n") + "\n" + f.foot + "\n"
	}
	return text
}

// insideMarkup reports whether Markdown text ends within a link, a code span or
// strong emphasis that it opened.
func insideMarkup(text string) bool {
	return strings.Count(text, "`")%2 == 1 || strings.Count(text, "**")%2 == 1 ||
		strings.LastIndexByte(text, '[') > strings.LastIndexByte(text, ']') ||
		strings.LastIndex(text, "](") > strings.LastIndexByte(text, ')')
}
