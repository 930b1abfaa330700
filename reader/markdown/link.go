package markdown

import "strings"

// unsafeInAddress holds the printable bytes that could end a link's target or pair with markup outside it.
var unsafeInAddress = [256]bool{'<': true, '>': true, '\\': true, '`': true, '|': true, '"': true, 0x7F: true}

// destination returns address as it can stand between a link's parentheses.
func destination(address string) string {
	const hex = "0123456789ABCDEF"
	var out []byte
	done, keepParens := 0, balanced(address, '(', ')')
	for i := range len(address) {
		switch c := address[i]; {
		case c <= ' ' || unsafeInAddress[c] || !keepParens && (c == '(' || c == ')'):
			out = append(append(out, address[done:i]...), '%', hex[c>>4], hex[c&15])
			done = i + 1
		case c == '&' && startsEntity(address[i+1:]):
			out = append(append(out, address[done:i]...), "&amp;"...)
			done = i + 1
		}
	}
	if done == 0 {
		return address
	}
	return string(out) + address[done:]
}

// isAutolink reports whether a link can be written as its address alone.
func isAutolink(text, address string) bool {
	return text == address && strings.HasPrefix(address, "http") && strings.Contains(address, "://") &&
		destination(address) == address
}

// balanced reports whether the brackets in text pair up, no deeper than every parser follows.
func balanced(text string, opening, closing byte) bool {
	const maxDepth = 3
	if strings.IndexByte(text, opening) < 0 {
		return strings.IndexByte(text, closing) < 0
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth < 0 || depth > maxDepth {
			return false
		}
	}
	return depth == 0
}
