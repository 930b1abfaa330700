package robotscache

import (
	"cmp"
	"encoding/hex"
	"net/url"
	"strings"
)

const robotsPath = "/robots.txt"

// A target is a normalised path and query. A rule may match either spelling.
type target struct {
	raw     string
	relaxed string // with %3A and %2F decoded in the query
}

// appendTargets adds u as it is written and, where that differs, as a server
// that decodes and merges slashes would see it. Both must be allowed.
func appendTargets(targets []target, u *url.URL) []target {
	path := normalise(cmp.Or(u.EscapedPath(), "/"))
	if path[0] != '/' {
		path = "/" + path
	}
	query := ""
	if u.RawQuery != "" || u.ForceQuery {
		query = "?" + normalise(u.RawQuery)
	}
	resolved := resolveDots(path)
	targets = append(targets, newTarget(resolved+query))
	if strings.Contains(path, "//") || strings.Contains(path, "%2F") {
		targets = append(targets, newTarget(resolveDots(mergeSlashes(resolved))+query))
	}
	return targets
}

func newTarget(normalised string) target {
	return target{raw: normalised, relaxed: relaxQuery(normalised)}
}

func relaxQuery(s string) string {
	path, query, _ := strings.Cut(s, "?")
	if !strings.Contains(query, "%") {
		return s
	}
	return path + "?" + strings.ReplaceAll(strings.ReplaceAll(query, "%3A", ":"), "%2F", "/")
}

func mergeSlashes(path string) string {
	path = strings.ReplaceAll(path, "%2F", "/")
	for strings.Contains(path, "//") {
		path = strings.ReplaceAll(path, "//", "/")
	}
	return path
}

// resolveDots removes "." and ".." segments by RFC 3986 5.2.4. Unlike
// path.Clean it keeps empty segments and a final slash.
func resolveDots(path string) string {
	if !strings.Contains(path, "/.") {
		return path
	}
	segments := strings.Split(path[1:], "/")
	kept := segments[:0]
	for i, segment := range segments {
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
			continue
		}
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}

// normalise gives every spelling of a path one form (RFC 9309 2.2.2): unreserved
// bytes bare, delimiters as they were, and everything else escaped in upper case.
func normalise(s string) string {
	i := 0
	for i < len(s) && s[i] != '%' && (isUnreserved(s[i]) || isDelimiter(s[i])) {
		i++
	}
	if i == len(s) {
		return s
	}
	const digits = "0123456789ABCDEF"
	out := append(make([]byte, 0, len(s)+16), s[:i]...)
	for ; i < len(s); i++ {
		c, escaped := unescape(s[i:])
		if escaped {
			i += 2
		}
		if isUnreserved(c) || !escaped && isDelimiter(c) {
			out = append(out, c)
		} else {
			out = append(out, '%', digits[c>>4], digits[c&0xf])
		}
	}
	return string(out)
}

// unescape returns the first byte that s stands for, and whether it is escaped.
func unescape(s string) (c byte, escaped bool) {
	if s[0] == '%' && len(s) >= 3 {
		var decoded [1]byte
		if _, err := hex.Decode(decoded[:], []byte(s[1:3])); err == nil {
			return decoded[0], true
		}
	}
	return s[0], false
}

func isUnreserved(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' ||
		c == '-' || c == '.' || c == '_' || c == '~'
}

func isDelimiter(c byte) bool {
	return c == '/' || c == '?' || c == ':' || c == '&' || c == '=' || c == ';' || c == '+' || c == '%'
}

// A pattern is a normalised rule path, in which * and a final $ are operators.
// The zero value matches everything.
type pattern struct {
	text   string
	prefix int // the length of the part before the first operator
}

func compilePattern(written string) pattern {
	body, pinned := strings.CutSuffix(written, "$")
	pieces := strings.Split(body, "*")
	for i, piece := range pieces {
		pieces[i] = normalise(piece)
	}
	text := relaxQuery(strings.Join(pieces, "*"))
	if pinned {
		text += "$"
	}
	prefix := strings.IndexAny(text, "*$")
	if prefix < 0 {
		prefix = len(text)
	}
	// Cloning frees the file that text may be a slice of.
	return pattern{text: strings.Clone(text), prefix: prefix}
}

func (p pattern) matches(t target) bool {
	return p.matchesText(t.raw) || len(t.relaxed) != len(t.raw) && p.matchesText(t.relaxed)
}

// matchesText finds each piece at its leftmost place, which needs no backtracking.
func (p pattern) matchesText(s string) bool {
	s, ok := strings.CutPrefix(s, p.text[:p.prefix])
	if !ok {
		return false
	}
	rest, pinned := strings.CutSuffix(p.text[p.prefix:], "$")
	if rest == "" {
		return !pinned || s == ""
	}
	for rest = rest[1:]; ; {
		piece, after, more := strings.Cut(rest, "*")
		if !more && pinned {
			return strings.HasSuffix(s, piece)
		}
		if _, s, ok = strings.Cut(s, piece); !ok || !more {
			return ok
		}
		rest = after
	}
}
