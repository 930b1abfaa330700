package search

import (
	"context"
	"regexp"
	"strings"
	"sync"
)

// The words that SearXNG takes out of a query, as its searx/query.py has them.
// Only searx, its ancestor, also chooses engines with "?".
var (
	timeoutOrRedirect = regexp.MustCompile(`^(<\pN+$|!!)`)
	engineChoice      = regexp.MustCompile(`^[!?][\pL\pN]`)
	// A code, or a word that is not ASCII, as most languages' own names are not.
	languageChoice = regexp.MustCompile(`(?i)^:([a-z]{2,3}([-_][a-z]{2})?|auto|.*[^[:ascii:]].*)$`)
)

// ownNames are the other languages and countries that SearXNG knows by their own names.
const ownNames = "belgique brasil cymraeg danmark dansk deutsch deutschland eesti euskara gaeilge galego hrvatska hrvatski italia " +
	"italiano kiswahili latvija lietuva magyar melayu nederland nederlands norge norsk pilipinas polska polski schweiz shqip " +
	"slovenija slovensko srpski suisse suomi svenska sverige svizzera"

// disarmed puts in parentheses each word that SearXNG would take as a choice of
// engine, language or timeout, or as a redirect. The engines then get all of it.
func (s *searxng) disarmed(ctx context.Context, query string, results *Results) string {
	settings := sync.OnceValue(func() *searxngSettings { return s.settings(ctx) })
	words := strings.Fields(query)
	for i, word := range words {
		if timeoutOrRedirect.MatchString(word) || choosesLanguage(word) || engineChoice.MatchString(word) && settings().mayName(word[1:]) {
			words[i] = "(" + word + ")"
		}
	}
	sent := strings.Join(words, " ")
	if sent != query {
		results.note("Words that SearXNG would take as commands were sent in parentheses.")
	}
	return sent
}

func choosesLanguage(word string) bool {
	if !strings.HasPrefix(word, ":") {
		return false
	}
	name := fold(word)
	return languageChoice.MatchString(word) || word[1:] != "" && word[1] != ':' &&
		(listed(ownNames, name) || languageNames()[name] != "" || countryNames()[name] != "")
}
