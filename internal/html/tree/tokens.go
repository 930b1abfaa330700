package tree

import (
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// longTag is the length from which a tag may have enough attributes to slow
	// the tokenizer, which clears its table of their names for every later tag.
	longTag = 4096
	// maxTagGaps bounds the attributes that the tokenizer holds for one tag.
	maxTagGaps = MaxParts / 2
)

// A token is a text, tag, comment or doctype.
type token struct {
	kind        html.TokenType // never SelfClosingTagToken
	atom        atom.Atom
	traits      traits
	selfClosing bool
	drawn       bool   // it is part of an SVG image, and attrs were not read
	data        string // the text, the tag's name, or the whole doctype
	attrs       []html.Attribute
}

func (t *token) isStart() bool { return t.kind == html.StartTagToken }
func (t *token) isEnd() bool   { return t.kind == html.EndTagToken }

func (t *token) attribute(key string) string {
	for _, attr := range t.attrs {
		if attr.Key == key {
			return attr.Val
		}
	}
	return ""
}

// tokens runs x/net/html's tokenizer over a string. It knows where each token
// lies in the string, and so can give parts of it in place of copies.
type tokens struct {
	token token

	text      string
	at        int // where the next token starts
	given     int // how much of text the tokenizer has read
	tokenizer *html.Tokenizer
	seen      *seenTags
	store     *store
	scratch   []html.Attribute

	tagGaps    int
	worn       bool // the tokenizer has seen a long tag
	overflowed bool // it was stopped at maxTagGaps
}

func (s *tokens) start(text string, store *store) {
	s.text, s.store, s.tokenizer, s.seen = text, store, html.NewTokenizer(s), newSeenTags()
}

// Read feeds the tokenizer, up to the next ">" only. So it has seldom read
// ahead, and a tag that follows another can be taken from seenTags.
func (s *tokens) Read(buffer []byte) (int, error) {
	if s.given == len(s.text) {
		return 0, io.EOF
	}
	chunk := s.text[s.given:min(len(s.text), s.given+len(buffer))]
	// The tokenizer moves an unfinished token for each read, so reads grow with it.
	pending := s.given - s.at
	if pending < len(chunk) {
		if end := strings.IndexByte(chunk[pending:], '>'); end >= 0 {
			chunk = chunk[:pending+end+1]
		}
	}
	if pending > longTag && s.text[s.at] == '<' && s.text[s.at+1] != '!' {
		for _, gap := range []string{" ", "\t", "\n", "\f", "\r", "/", `"`, "'"} {
			s.tagGaps += strings.Count(chunk, gap)
		}
		if s.overflowed = s.tagGaps > maxTagGaps; s.overflowed {
			return 0, io.ErrShortBuffer
		}
	}
	s.given += len(chunk)
	return copy(buffer, chunk), nil
}

// next moves to the next token, which comes inside the element in, and reports
// whether there is one.
func (s *tokens) next(in *openElement) bool {
	drawing := in.atom == 0 && in.node.Namespace == "svg" && in.traits&holdsHTML == 0
	if s.token.traits&rawText == 0 {
		if s.worn {
			s.given, s.worn, s.tokenizer = s.at, false, html.NewTokenizer(s)
		}
		if s.at == s.given && s.takeSeenTag(drawing) {
			return true
		}
	}
	s.tokenizer.AllowCDATA(in.foreign())
	kind, raw := s.advance()
	s.token = token{kind: kind}
	switch kind {
	case html.ErrorToken:
		return false
	case html.TextToken:
		s.token.data = s.textOf(raw)
	case html.CommentToken:
		s.token.data = nextPart(&raw, s.tokenizer.Text())
	case html.DoctypeToken:
		s.token.data = raw
	default:
		if !s.repeatTag(raw, drawing) {
			s.readTag(raw, drawing)
		}
	}
	return !s.overflowed
}

func (s *tokens) advance() (kind html.TokenType, raw string) {
	kind = s.tokenizer.Next()
	from := s.at
	s.at, s.tagGaps = s.given-len(s.tokenizer.Buffered()), 0
	s.worn = s.worn || kind != html.TextToken && s.at-from > longTag
	return kind, s.text[from:s.at]
}

func (s *tokens) readTag(raw string, drawing bool) {
	t, rest := &s.token, raw
	if t.kind == html.SelfClosingTagToken {
		t.kind, t.selfClosing = html.StartTagToken, true
	}
	more := s.readName(&rest)
	t.traits = traitsOf(t.atom)
	// Reading a drawing's coordinates would be most of the work on some pages.
	t.drawn = drawing && t.traits&breaksOut == 0 && t.atom != atom.Font && !saysSomething(t.data, raw)
	s.scratch = s.scratch[:0]
	for more && !t.drawn {
		var key, value []byte
		if key, value, more = s.tokenizer.TagAttr(); len(key) > 0 {
			s.scratch = append(s.scratch, html.Attribute{Key: nextPart(&rest, key), Val: nextPart(&rest, value)})
		}
	}
	t.attrs = s.store.attributes(s.scratch)
	if t.isEnd() {
		t.traits &^= rawText
	}
	if t.traits&rawText == 0 { // else the tokenizer must see the tag, to read what follows
		s.seen.add(raw, t)
	}
}

// saysSomething reports whether the attributes of a tag in an SVG may name an
// icon, draw one as simple as a tick, or hide a label.
func saysSomething(name, raw string) bool {
	const longestIcon = 400
	switch name {
	case "use", "path", "polyline", "line":
		return len(raw) <= longestIcon
	case "text", "tspan", "g":
		return strings.Contains(raw, "display") || strings.Contains(raw, "hidden") || strings.Contains(raw, "opacity") || strings.Contains(raw, "font-size")
	}
	return false
}

// readName sets the tag's name, moves raw past it, and reports whether
// attributes may follow. A known name is looked up in place: TagName copies.
func (s *tokens) readName(raw *string) bool {
	t := &s.token
	if end := strings.IndexByte(*raw, ' '); end > 0 {
		if t.atom = atom.Lookup(s.tokenizer.Raw()[1:end]); t.atom != 0 && t.atom != atom.ForeignObject {
			t.data, *raw = t.atom.String(), (*raw)[end:]
			return true
		}
	}
	name, more := s.tokenizer.TagName()
	t.atom, t.data = atom.Lookup(name), nextPart(raw, name)
	return more
}

// rawText returns the content of the current tag, one that holds no markup,
// and moves past its end tag.
func (s *tokens) rawText() string {
	s.token.traits = 0
	if code, ok := s.takeCode(); ok {
		return code
	}
	kind, raw := s.advance()
	if kind != html.TextToken {
		return ""
	}
	text := s.textOf(raw)
	s.advance()
	return text
}

// textOf returns the current text token. It differs from its source, raw, only
// if that holds one of the special bytes, so most need no second pass.
func (s *tokens) textOf(raw string) string {
	const special = "&\r\x00<"
	for i := range len(special) {
		if strings.IndexByte(raw, special[i]) >= 0 {
			return nextPart(&raw, s.tokenizer.Text())
		}
	}
	return raw
}

// nextPart returns want as a string: a part of raw, if it is near its start.
// It then moves raw past that part.
func nextPart(raw *string, want []byte) string {
	const near = 24
	if len(want) == 0 {
		return ""
	}
	text := *raw
	for i := 0; i < near && i+len(want) <= len(text); i++ {
		if text[i] == want[0] && text[i:i+len(want)] == string(want) {
			*raw = text[i+len(want):]
			return text[i : i+len(want)]
		}
	}
	return string(want)
}
