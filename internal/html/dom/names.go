package dom

import (
	"slices"
	"strings"
)

// NextWord returns where the first word of names lies, from index from on, or
// two indices at the end. Words are as in "post-body", "post_body2" and "postBody".
func NextWord(names string, from int) (start, end int) {
	start = from
	for start < len(names) && names[start]|0x20-'a' >= 26 {
		start++
	}
	end = start
	for end < len(names) && names[end]-'A' < 26 {
		end++
	}
	for end < len(names) && names[end]-'a' < 26 {
		end++
	}
	return start, end
}

// HasWord reports whether an id or a list of classes holds one of words, whole
// and in any case: "app" is in "my-app" and "myApp", but not in "wrapper".
func HasWord(names string, words ...string) bool {
	for start, end := NextWord(names, 0); start < end; start, end = NextWord(names, end) {
		if slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, names[start:end]) }) {
			return true
		}
	}
	return false
}
