package match

import (
	"iter"
	"strings"
)

// CommonWords yields each language's code with each of its question words and
// other words that are there for grammar.
func CommonWords() iter.Seq2[string, string] {
	return func(yield func(language, word string) bool) {
		for _, list := range commonWords {
			for word := range strings.FieldsSeq(list.words) {
				if !yield(list.language, word) {
					return
				}
			}
		}
	}
}
