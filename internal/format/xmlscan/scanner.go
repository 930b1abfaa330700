// Package xmlscan reads XML that is already in memory, without copying it.
// Spreadsheets and sitemaps hold millions of tiny elements, and encoding/xml
// allocates several times for each. It does not validate: prefixes are dropped,
// not resolved, and a document's own entities are never expanded.
package xmlscan

import (
	"errors"
	"html"
	"strings"
)

// Why scanning stopped early.
var (
	ErrCutShort = errors.New("the XML is corrupt or cut short")
	ErrTooLarge = errors.New("one part of the XML is over the limit of 256 levels or 2,000,000 elements")
)

// A Scanner steps through the start tags of a document.
type Scanner struct {
	Tag // the one that Next found
	// MayGrow, if set, is asked now and then whether a large tree may go on. If not, scanning ends.
	MayGrow func(nodes int) bool

	rest   string
	depth  int  // of the open elements
	closed bool // Tag was written as <tag/>
	nodes  int  // in the tree being built
	err    error
}

// A Tag is an element's name, without a prefix, and its attributes.
type Tag struct {
	Name  string
	attrs string
}

// New returns a Scanner at the start of text.
func New(text string) *Scanner { return &Scanner{rest: text} }

// Err returns what stopped the Scanner before the document's end, if anything.
func (s *Scanner) Err() error { return s.err }

// Depth returns how deep the current tag is. The root is at 1.
func (s *Scanner) Depth() int { return s.depth }

// Next moves to the next start tag, and reports whether there is one.
func (s *Scanner) Next() bool { return s.NextIn(0) }

// NextIn is Next, but stops at the end of the open element at depth.
func (s *Scanner) NextIn(depth int) bool {
	for {
		if _, event := s.step(); event == start {
			return true
		} else if event == finished || s.depth < depth {
			return false
		}
	}
}

// Skip moves to the end of the current element.
func (s *Scanner) Skip() {
	for depth := s.depth; s.NextIn(depth); {
		continue
	}
}

// Text moves to the end of the current element, and returns all the text in it.
func (s *Scanner) Text() string {
	depth := s.depth
	text, event := s.step()
	if event == finished || s.depth < depth {
		return text
	}
	joined := []byte(text)
	for event != finished && s.depth >= depth {
		text, event = s.step()
		joined = append(joined, text...)
	}
	return string(joined)
}

type event uint8

const (
	start event = iota
	end
	other
	finished
)

// step reads one piece of markup, and returns the text that came with it.
func (s *Scanner) step() (string, event) {
	if s.closed {
		s.closed = false
		s.depth--
		return "", end
	}
	at := strings.IndexByte(s.rest, '<')
	if at < 0 || at+1 == len(s.rest) {
		return "", s.stop(s.depth > 0)
	}
	text, markup := Unescape(s.rest[:at]), s.rest[at+1:]
	var found bool
	switch {
	case markup[0] == '/':
		if _, s.rest, found = strings.Cut(markup, ">"); found {
			s.depth = max(0, s.depth-1)
			return text, end
		}
	case markup[0] != '!' && markup[0] != '?':
		return text, s.startTag(markup)
	case strings.HasPrefix(markup, "![CDATA["):
		var data string
		data, s.rest, found = strings.Cut(markup[len("![CDATA["):], "]]>")
		text += data
	case strings.HasPrefix(markup, "!--"):
		_, s.rest, found = strings.Cut(markup, "-->")
	default:
		_, s.rest, found = strings.Cut(markup, ">")
	}
	if !found {
		return "", s.stop(true)
	}
	return text, other
}

func (s *Scanner) startTag(markup string) event {
	nameStart, i := 0, 0
	for ; i < len(markup) && markup[i] > ' ' && markup[i] != '>' && markup[i] != '/'; i++ {
		if markup[i] == ':' {
			nameStart = i + 1
		}
	}
	nameEnd := i
	for ; i < len(markup) && markup[i] != '>'; i++ {
		if c := markup[i]; (c == '"' || c == '\'') && markup[i-1] == '=' {
			i += 1 + strings.IndexByte(markup[i+1:], c)
		}
	}
	if i == len(markup) {
		return s.stop(true)
	}
	s.Tag = Tag{markup[nameStart:nameEnd], markup[nameEnd:i]}
	s.rest, s.closed = markup[i+1:], i > 0 && markup[i-1] == '/'
	s.depth++
	return start
}

func (s *Scanner) stop(early bool) event {
	if s.rest = ""; early && s.err == nil {
		s.err = ErrCutShort
	}
	return finished
}

// Attr returns an attribute's value, or "". A name such as ":id" matches only
// an attribute that has a prefix; any other, the first with or without one.
func (t Tag) Attr(name string) string {
	for rest := t.attrs; ; {
		equals := strings.IndexByte(rest, '=')
		if equals < 0 {
			return ""
		}
		key, open := rest[:equals], equals+1
		for open < len(rest) && rest[open] <= ' ' {
			open++
		}
		if open == len(rest) {
			return ""
		}
		value, after, _ := strings.Cut(rest[open+1:], rest[open:open+1])
		if before, found := strings.CutSuffix(strings.TrimSuffix(key, " "), name); found {
			if last := len(before) - 1; last < 0 || name[0] == ':' || before[last] <= ' ' || before[last] == ':' {
				return Unescape(value)
			}
		}
		rest = after
	}
}

// AttrCount returns about how many attributes the tag has, and never too few.
func (t Tag) AttrCount() int { return strings.Count(t.attrs, "=") }

// Unescape decodes character references. One needs its semicolon, so that an address
// with a bare "&copy=1" stays as it is.
func Unescape(text string) string {
	const longestReference = 12
	if strings.IndexByte(text, '&') < 0 {
		return text
	}
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "&")
		plain.WriteString(before)
		if !found {
			return plain.String()
		}
		length := strings.IndexAny(after[:min(len(after), longestReference)], ";&= ")
		if length < 0 || after[length] != ';' {
			plain.WriteByte('&')
			text = after
			continue
		}
		plain.WriteString(html.UnescapeString(text[len(before) : len(before)+length+2]))
		text = after[length+1:]
	}
}
