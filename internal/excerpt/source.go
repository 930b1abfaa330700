package excerpt

import (
	"sort"
	"strings"

	"github.com/okur-reader/okur/internal/fence"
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
	opening, ok := fence.Open(source[start:end])
	if !ok {
		return frame{}, false
	}
	f := frame{start: start, body: end, bodyEnd: end, end: end, foot: opening.Closing()}
	for f.end < len(source) {
		f.end = lineEnd(source, f.bodyEnd)
		if opening.ClosedBy(source[f.bodyEnd:f.end]) {
			break
		}
		f.bodyEnd = f.end
	}
	return f, true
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
