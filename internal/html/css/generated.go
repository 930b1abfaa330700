package css

import (
	"slices"
	"strings"
)

// A Side is where a pseudo-element stands in its element.
type Side string

// The pseudo-elements that can hold text.
const (
	Before Side = ":before"
	After  Side = ":after"
)

// Generated returns an index of the rules that give elements content on one
// side, or nil if none gives content that is wanted. Its suspects are those that do.
func (x *Index) Generated(side Side, wanted func(content string) bool) *Index {
	isWanted := func(declarations string) bool { return wanted(contentIn(declarations)) }
	sheet := x.sheetOf(side, "content")
	if !slices.ContainsFunc(sheet.rules, func(r rule) bool { return isWanted(r.declarations) }) {
		return nil
	}
	return sheet.Index(isWanted)
}

// sheetOf returns the rules for one side's pseudo-elements that have a word, as rules for their elements.
func (x *Index) sheetOf(side Side, word string) (sheet Sheet) {
	for _, pseudo := range x.pseudoElements {
		r := x.rules[pseudo.rule]
		if selector, found := strings.CutSuffix(pseudo.selector, string(side)); found && strings.Contains(r.declarations, word) {
			if r.selectors = strings.TrimSuffix(selector, ":"); r.selectors != "" && !combinators.wanted[r.selectors[len(r.selectors)-1]] {
				r.judged = false
				sheet.rules = append(sheet.rules, r)
			}
		}
	}
	return sheet
}

// Content returns the text that an index from Generated gives, on every screen
// and in every state, to the element that path has just entered.
func (x *Index) Content(path *Path) (content string) {
	if !x.Suspects(path) {
		return ""
	}
	for _, d := range x.Style(path, "") {
		switch {
		case d.Sometimes:
		case d.Name == "content":
			content = unquote(d.Value)
		case d.Name == "display" && d.Value == "none", d.Name == "opacity" && d.Value == "0", d.Name == "visibility" && d.Value == "hidden":
			return ""
		}
	}
	return content
}

func contentIn(declarations string) string {
	for rest := declarations; ; {
		var found bool
		if _, rest, found = strings.Cut(rest, "content"); !found {
			return ""
		}
		value, _, _ := strings.Cut(rest, ";")
		if content := unquote(strings.TrimLeft(value, ": ")); content != "" {
			return content
		}
	}
}

// unquote returns the string that a value starts with, or "".
func unquote(value string) string {
	if value == "" || value[0] != '"' && value[0] != '\'' {
		return ""
	}
	text, _, _ := strings.Cut(value[1:], value[:1])
	return strings.TrimSpace(unescape(text))
}
