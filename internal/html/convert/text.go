package convert

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

func (c *converter) textNode(text string) {
	if c.closer != "" {
		text, c.closer = strings.TrimPrefix(text, c.closer), ""
	}
	if len(text) > 2 && c.marks&document.InlineCode == 0 && (c.inMath || mayHoldTeX(text)) {
		text = c.takeTeX(text)
	}
	c.lines(text)
}

// lines adds text, with its line ends if the style in force keeps them.
func (c *converter) lines(text string) {
	for c.keepLines {
		line, rest, found := strings.Cut(text, "\n")
		if !found {
			break
		}
		c.text(line)
		c.lineBreak()
		text = rest
	}
	c.text(text)
}

// text adds text with its white space collapsed, as a browser shows it.
func (c *converter) text(text string) {
	start, end := 0, len(text)
	for start < end && text[start] <= ' ' {
		start++
	}
	for start < end && text[end-1] <= ' ' {
		end--
	}
	if start > 0 {
		c.space()
	}
	if start == end {
		return
	}
	if !isClean(text[start:end]) {
		c.cleanedText(text[start:])
		return
	}
	if c.gap == spaceGap && len(c.spans) > 0 && start > 0 && text[start-1] == ' ' {
		start, c.gap = start-1, noGap
	}
	c.add(document.Span{Text: text[start:end]})
	if end < len(text) {
		c.space()
		if text[end] == ' ' {
			c.spaced = text[start : end+1]
		}
	}
}

func (c *converter) cleanedText(text string) {
	const slab = 4096
	if c.copies.Cap()-c.copies.Len() < len(text) {
		c.copies = strings.Builder{}
		c.copies.Grow(max(slab, len(text)))
	}
	start := c.copies.Len()
	writeClean(&c.copies, text)
	cleaned := c.copies.String()[start:]
	if strings.HasPrefix(cleaned, " ") {
		cleaned = cleaned[1:]
		c.space()
	}
	words := strings.TrimSuffix(cleaned, " ")
	if words == "" {
		return
	}
	c.add(document.Span{Text: words})
	if len(words) < len(cleaned) {
		c.space()
		c.spaced = cleaned
	}
}

// clean returns text on one line, without the characters that show nothing.
func clean(text string) string {
	if text = strings.TrimSpace(text); isClean(text) {
		return text
	}
	var out strings.Builder
	writeClean(&out, text)
	return strings.TrimSpace(out.String())
}

func isClean(text string) bool {
	return cleanLength(text) == len(text)
}

// suspect holds the bytes that start white space or a character to drop.
var suspect = func() (set [256]bool) {
	for c := range byte(' ') {
		set[c] = true
	}
	for _, c := range []byte{0x7F, 0xC2, 0xE2, 0xEE, 0xEF, 0xF3} {
		set[c] = true
	}
	return set
}()

// cleanLength returns the length of the start of text that can stay as it is.
func cleanLength(text string) int {
	for i := range len(text) {
		c := text[i]
		if suspect[c] {
			if r, _ := utf8.DecodeRuneInString(text[i:]); unicode.IsSpace(r) || showsNothing(r) || c == 0xF3 {
				return i
			}
		} else if i > 0 && (c^' ')|(text[i-1]^' ') == 0 { // one branch, as spaces defeat prediction
			return i
		}
	}
	return len(text)
}

// writeClean writes text with each run of white space as one space.
func writeClean(out *strings.Builder, text string) {
	text = document.StripInvisible(text)
	spaced := false
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case unicode.IsSpace(r):
			if !spaced {
				out.WriteByte(' ')
			}
			spaced = true
		case !showsNothing(r):
			size += cleanLength(text[size:])
			out.WriteString(text[:size])
			spaced = text[size-1] == ' '
		}
		text = text[size:]
	}
}

// showsNothing is true of controls, soft hyphens, zero-width spaces and the
// private characters of icon fonts. Joiners stay: they shape words and emoji.
func showsNothing(r rune) bool {
	return r < ' ' || r >= 0x7F && r <= 0x9F || r == 0xAD || r == 0x200B || r >= 0x2060 && r <= 0x2064 ||
		r == 0xFEFF || r >= 0xE000 && r <= 0xF8FF
}

func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
