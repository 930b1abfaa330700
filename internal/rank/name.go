package rank

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A name is a word as programmers write one: re.sub, work_mem, --dry-run.
type name struct {
	text string
	// called is set if parentheses or type parameters follow it.
	called bool
	// typed is set once a colon, arrow or equals sign has begun a type or a value.
	typed bool
}

// names yields the names in a title or a query, but not those in brackets.
func names(text string) iter.Seq[name] {
	return func(yield func(name) bool) {
		depth, typed := 0, false
		for text != "" {
			end := strings.IndexFunc(text, func(r rune) bool { return !inName(r) })
			if end < 0 {
				end = len(text)
			}
			word, rest := text[:end], text[end:]
			n := name{text: strings.TrimRight(word, ".:/#-"), typed: typed}
			n.called = strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, " ()") || strings.HasPrefix(rest, "<")
			if depth == 0 && n.text != "" && !yield(n) {
				return
			}
			typed = typed || depth == 0 && (strings.HasSuffix(word, ":") || word == "-" && strings.HasPrefix(rest, ">"))
			if rest == "" {
				return
			}
			switch rest[0] {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth = max(depth-1, 0)
			case '=':
				typed = typed || depth == 0
			}
			text = strings.TrimLeftFunc(rest[1:], func(r rune) bool { return r > unicode.MaxASCII && !inName(r) })
		}
	}
}

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune("_-.:/#$@", r)
}

// hasWhole reports whether text has word other than as a part of a longer identifier.
func hasWhole(text, word string) bool {
	joins := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for {
		before, after, found := strings.Cut(text, word)
		if !found {
			return false
		}
		last, _ := utf8.DecodeLastRuneInString(before)
		if next, _ := utf8.DecodeRuneInString(after); !joins(last) && !joins(next) {
			return true
		}
		text = after
	}
}

// isIdentifier reports whether a name cannot be a word of prose.
func (n name) isIdentifier() bool {
	own := n.own()
	isOption := len(n.text) > 1 && n.text[0] == '-'
	isQualified := own != n.text && len(own) > 1 && !unicode.IsDigit(rune(own[0])) // unlike "2.10" and "e.g"
	if n.called || isOption || isQualified || strings.Contains(n.text, "_") {
		return true
	}
	previous := ' '
	for _, r := range n.text {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsDigit(previous)) {
			return true
		}
		previous = r
	}
	return false
}

const qualifiers = ".:/#"

// segments returns a name's qualifiers and then its own part.
func (n name) segments() []string {
	return strings.FieldsFunc(n.text, func(r rune) bool { return strings.ContainsRune(qualifiers, r) })
}

// own returns a name without its qualifiers.
func (n name) own() string {
	return n.text[strings.LastIndexAny(n.text, qualifiers)+1:]
}

// keyOf spells a name so that work_mem, WorkMem and "work" + "mem" are the same.
func keyOf(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("_-$@", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
