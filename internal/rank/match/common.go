package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// splitQuery returns the words of a query, and which of them are common: there
// for grammar, not for meaning. If all are, as in "to be or not", none counts so.
// It also returns the language that the common words are of, if they tell.
func splitQuery(text, language string) (words []word, common []bool, spoken string) {
	var s camelScanner
	letters := 0
	for s.reset(text); letters < maxQueryLetters && s.next(); {
		w := s.word
		w.letters = slices.Clone(w.letters[:min(len(w.letters), maxQueryLetters)])
		letters += len(w.letters)
		words = append(words, w)
	}
	spellings := make([]string, len(words))
	for i, w := range words {
		spellings[i] = spelling(text, w)
	}
	spoken, list := commonList(spellings, language)
	var parts []word
	for i, w := range words {
		if w.spaced() {
			parts, common = append(parts, w), append(common, strings.Contains(list, spellings[i]) || isSuffix(text, w))
		} else {
			parts, common = splitPhrase(parts, common, w)
		}
	}
	if !slices.Contains(common, false) {
		return words, make([]bool, len(words)), spoken
	}
	return parts, common, spoken
}

// commonList returns the query's language and its common words. One short word
// is too little to tell a language by: "cold war" is not German.
func commonList(spellings []string, language string) (spoken, words string) {
	language, _, _ = strings.Cut(strings.ToLower(language), "-")
	bestVotes := 0
	for _, list := range commonWords {
		votes := 0
		for _, spelled := range spellings {
			if !strings.Contains(list.words, spelled) {
				continue
			}
			votes += 2
			if len(spelled) > len(" war ") {
				votes++
			}
		}
		if list.language == language || list.language == "en" {
			votes++
		}
		if votes > max(bestVotes, 2) {
			spoken, words, bestVotes = list.language, list.words, votes
		}
	}
	return spoken, words
}

// spelling returns w as a list would have it. Capitals amid lower case stay, so
// that "WHO" and "IT" are on no list.
func spelling(text string, w word) string {
	written := text[w.from:w.to]
	if len(w.letters) == 1 || written != strings.ToUpper(written) || text == strings.ToUpper(text) {
		written = strings.ToLower(written)
	}
	return " " + written + " "
}

// isSuffix reports whether w follows an apostrophe as an ending does, as in
// "Luther's" or "İzmir'in", but not "l'eau".
func isSuffix(text string, w word) bool {
	before, size := utf8.DecodeLastRuneInString(text[:w.from])
	if before != '\'' && before != '’' {
		return false
	}
	head := text[:w.from-size]
	head = head[strings.LastIndexAny(head, " '")+1:]
	return len(w.letters) == 1 || len(head) > 2 && head != strings.ToLower(head) && len(w.letters) <= 5
}

// splitPhrase appends the stretches of a phrase without spaces, split at its
// common words.
func splitPhrase(parts []word, common []bool, phrase word) ([]word, []bool) {
	marked := make([]bool, len(phrase.letters))
	var s scanner
	for s.reset(commonPhrases); s.next(); {
		for i, listed := 0, s.word.letters; i+len(listed) <= len(marked); i++ {
			if slices.Equal(phrase.letters[i:i+len(listed)], listed) {
				for j := range listed {
					marked[i+j] = true
				}
			}
		}
	}
	// Japanese writes its grammar in hiragana.
	for i, l := range phrase.letters {
		marked[i] = marked[i] || unicode.Is(unicode.Hiragana, rune(l))
	}
	for from, to := 0, 1; to <= len(marked); to++ {
		if to == len(marked) || marked[to] != marked[from] {
			parts = append(parts, word{letters: phrase.letters[from:to], script: phrase.script})
			common, from = append(common, marked[from]), to
		}
	}
	return parts, common
}
