package css

import (
	"cmp"
	"slices"
	"strings"
)

// Counting is what an element's style, or that of its ::before, says about counters.
type Counting struct {
	Reset, Increment, Content string // as written
}

// Counters returns indexes of the rules that count on elements and on their
// ::before, or nil unless a selector that is wanted shows a counter there.
func (x *Index) Counters(wanted func(selector string) bool) (own, before *Index) {
	counts := func(declarations string) bool { return strings.Contains(declarations, "counter") }
	shows := func(pseudo entry) bool {
		declarations := x.rules[pseudo.rule].declarations
		return strings.HasSuffix(pseudo.selector, string(Before)) && (strings.Contains(declarations, "counter(") || strings.Contains(declarations, "counters(")) &&
			wanted(strings.TrimRight(strings.TrimSuffix(pseudo.selector, string(Before)), ":"))
	}
	if !slices.ContainsFunc(x.pseudoElements, shows) {
		return nil, nil
	}
	var elements Sheet
	for _, r := range x.rules {
		if counts(r.declarations) {
			r.judged = false
			elements.rules = append(elements.rules, r)
		}
	}
	pseudos := x.sheetOf(Before, "content")
	return elements.Index(counts), pseudos.Index(counts)
}

// Counting returns what an index from Counters gives, on every screen and in
// every state, to the element that path has just entered.
func (x *Index) Counting(path *Path) (c Counting) {
	if !x.Suspects(path) {
		return c
	}
	x.find(path, everyRule, yes)
	slices.SortFunc(x.found, func(a, b applied) int { return cmp.Or(a.specificity-b.specificity, a.rule-b.rule) })
	for _, a := range x.found {
		if x.stepsLeft -= len(x.rules[a.rule].declarations); x.stepsLeft < 0 {
			return Counting{}
		}
		for declaration := range strings.SplitSeq(x.rules[a.rule].declarations, ";") {
			name, value, _ := strings.Cut(declaration, ":")
			value = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value[:min(len(value), longestValue)]), "!important"))
			switch strings.TrimSpace(name) {
			case "counter-reset":
				c.Reset = value
			case "counter-increment":
				c.Increment = value
			case "content":
				c.Content = value
			}
		}
	}
	return c
}

// Expand returns the text of a content value, given that of each counter() or
// counters() by its arguments. It is "" if there is no counter, or one has no text.
func Expand(content string, counter func(nested bool, arguments []string) string) string {
	text, counted := "", false
	for content = strings.TrimSpace(content); content != "" && content[0] != '/'; content = strings.TrimSpace(content) {
		if quote := content[:1]; quote == `"` || quote == "'" {
			var literal string
			literal, content, _ = strings.Cut(content[1:], quote)
			text += unescape(literal)
			continue
		}
		call, rest, _ := strings.Cut(content, ")")
		function, list, _ := strings.Cut(call, "(")
		if function != "counter" && function != "counters" {
			return ""
		}
		arguments := strings.Split(list, ",")
		for i := range arguments {
			arguments[i] = strings.Trim(arguments[i], ` "'`)
		}
		number := counter(function == "counters", arguments)
		if number == "" {
			return ""
		}
		text, content, counted = text+number, rest, true
	}
	if !counted {
		return ""
	}
	return strings.TrimSpace(text)
}
