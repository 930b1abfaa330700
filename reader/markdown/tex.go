package markdown

import "strings"

// oneLineTeX returns a formula that means the same on one line between dollar
// signs, and that cannot end early or spell out a tag or link. In a table cell
// its bars are named, since a backslash would double them.
func oneLineTeX(tex string, inCell bool) string {
	tex = strings.TrimSpace(tex)
	if !strings.ContainsAny(tex, "\r\n%$<]|`") && !strings.HasSuffix(tex, `\`) {
		return tex
	}
	out := make([]byte, 0, len(tex)+8)
	dollars := [2]string{`\(`, `\)`} // as in \text{if $x$ is odd}
	if (strings.Count(tex, "$")-strings.Count(tex, `\$`))%2 != 0 {
		dollars = [2]string{`\$`, `\$`}
	}
	lastAngle, lastLineEnd := strings.LastIndexByte(tex, '>'), strings.LastIndexByte(tex, '\n')
	for i := 0; i < len(tex); i++ {
		c, next := tex[i], byte('\n')
		if i+1 < len(tex) {
			next = tex[i+1]
		}
		switch {
		case c == '\\' && next == '|' && inCell:
			out, i = append(out, `\Vert `...), i+1
		case c == '\\' && (next == '\n' || next == '\r'):
			// A forced space, which the line end stands for as well.
		case c == '\\' && strings.IndexByte(`\%$`, next) >= 0:
			out, i = append(out, c, next), i+1
		case c == '|' && inCell:
			out = append(out, `\vert `...)
		case c == '%' && i < lastLineEnd:
			_, rest, _ := strings.Cut(tex[i:], "\n") // a comment
			i = len(tex) - len(strings.TrimLeft(rest, " \t")) - 1
		case c == '\n' || c == '\r':
			out = append(out, ' ')
			i = len(tex) - len(strings.TrimLeft(tex[i:], " \t\r\n")) - 1
		case c == '$':
			out = append(out, dollars[0]...)
			dollars[0], dollars[1] = dollars[1], dollars[0]
		case c == '`':
			out = append(out, "‘"...)
		case c == '<' && startsTag(next) && i < lastAngle, c == ']' && next == '(':
			out = append(out, c, ' ')
		default:
			out = append(out, c)
		}
	}
	return strings.TrimSpace(string(out))
}
