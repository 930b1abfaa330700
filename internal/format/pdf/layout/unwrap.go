package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A vocabulary holds a document's hyphenated words, in lower case.
type vocabulary map[string]bool

func (v vocabulary) learn(text string) {
	for {
		before, after, found := strings.Cut(text, "-")
		if !found {
			return
		}
		if head, tail := lastWord(before), firstWord(after); head != "" && tail != "" {
			v[strings.ToLower(head+"-"+tail)] = true
		}
		text = after
	}
}

// join undoes the wrapping of lines.
func (v vocabulary) join(lines []richText) richText {
	if len(lines) == 1 {
		return lines[0]
	}
	var j joiner
	var previous richText
	for _, next := range lines {
		separator := " "
		last, first := previous.last(), next.first()
		switch {
		case last == '-' && len(previous.text) > 1 && !strings.HasSuffix(previous.text, " -"):
			head, tail := lastWord(strings.TrimSuffix(previous.text, "-")), firstWord(next.text)
			if tail == "and" || tail == "or" || tail == "und" || tail == "oder" { // "pre- and post-war"
				break
			}
			if separator = ""; v.isBrokenWord(head, tail) {
				j.dropLastByte()
			}
		case isUnspaced(last) && (isUnspaced(first) || isDigit(first)), isDigit(last) && isUnspaced(first),
			last == '/' && strings.Contains(lastToken(previous.text), "://"):
			separator = ""
		}
		j.add(separator, next)
		previous = next
	}
	return j.result()
}

// isBrokenWord tells a hyphen that the line's end caused from one that belongs.
func (v vocabulary) isBrokenWord(head, tail string) bool {
	if utf8.RuneCountInString(head) < 2 || tail == "" || v[strings.ToLower(head+"-"+tail)] {
		return false
	}
	isCapitals := head == strings.ToUpper(head)
	return isCapitals == (tail == strings.ToUpper(tail)) && (isCapitals || richText{text: tail}.mayContinue())
}

func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, unicode.IsLetter)):] }

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

func lastToken(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }
