package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/okur-reader/okur/internal/rank/match"
)

// A hint for a language is weak if English queries have it too, as "os" and
// "Erdoğan" are. Two weak ones make a strong one.
const weak, strong = 1, 2

// queryLanguage returns the language that a query's script, letters and
// grammar words speak for, or "" if they speak for English or for none.
func queryLanguage(query, country string) string {
	votes := map[string]int{}
	if country != "" {
		base, _ := language.Make("und-" + country).Base()
		votes[base.String()] = weak
	}
	words := strings.FieldsFunc(norm.NFC.String(query), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if first, size := utf8.DecodeRuneInString(word); size < len(word) || unicode.Is(unicode.Han, first) { // a letter alone is a symbol
			voteByGrammar(votes, strings.ToLower(word))
			voteByLetters(votes, word)
		}
	}
	best, most := "", max(votes["en"], weak)
	for code, count := range votes {
		if count > most {
			best, most = code, count
		} else if count == most {
			best = ""
		}
	}
	if sister, ok := sisters[best]; ok && sister.letters.MatchString(query) {
		return sister.code
	}
	return best
}

// sisters share a script with a language, and are told from it by some letters.
var sisters = map[string]struct {
	code    string
	letters *regexp.Regexp
}{
	"zh": {"ja", regexp.MustCompile(`[\p{Hiragana}\p{Katakana}]`)},
	"ru": {"uk", regexp.MustCompile(`(?i)[іїєґ]`)},
	"ar": {"fa", regexp.MustCompile(`[پچژگکی]`)},
}

func voteByGrammar(votes map[string]int, word string) {
	// Of the long words, only the French "comment" is common in English too.
	isTelling := len(word) >= 5 && word != "comment" || !isASCII(word)
	for _, code := range grammarWords()[word] {
		if code == "en" || isTelling {
			votes[code] += strong
		} else {
			votes[code] += weak
		}
	}
}

// grammarWords maps a word to its languages. Turkish is often typed without its own letters.
var grammarWords = sync.OnceValue(func() map[string][]string {
	languages := map[string][]string{}
	for code, word := range match.CommonWords() {
		spellings := []string{word}
		if code == "tr" {
			spellings = append(spellings, fold(word))
		}
		for _, spelling := range spellings {
			if !slices.Contains(languages[spelling], code) {
				languages[spelling] = append(languages[spelling], code)
			}
		}
	}
	return languages
})

// alphabets lists letters that are nearly a language's own, and those that it shares.
var alphabets = []struct{ code, own, shared string }{
	{"tr", "ğışĞŞİ", "çöüÇÖÜ"}, {"de", "ß", "äöüÄÖÜ"}, {"es", "ñ", "áíóú"}, {"pt", "ãõ", "çáíóúê"}, {"fr", "œ", "çèê"},
	{"pl", "łśźżńąę", ""}, {"cs", "řůě", ""}, {"hu", "őű", ""}, {"ro", "șțţ", "ăâî"}, {"sv", "", "åäö"},
	{"vi", "ơưđạảấầậếềệịọốồộớờợụủứừựữ", "ăâê"},
}

// scripts gives the most used language of each script.
var scripts = map[*unicode.RangeTable]string{
	unicode.Han: "zh", unicode.Hiragana: "zh", unicode.Katakana: "zh", // sisters tells Japanese apart
	unicode.Hangul: "ko", unicode.Thai: "th",
	unicode.Cyrillic: "ru", unicode.Greek: "el", unicode.Arabic: "ar", unicode.Hebrew: "he",
	unicode.Devanagari: "hi", unicode.Bengali: "bn", unicode.Gujarati: "gu", unicode.Gurmukhi: "pa",
	unicode.Kannada: "kn", unicode.Malayalam: "ml", unicode.Tamil: "ta", unicode.Telugu: "te",
}

func voteByLetters(votes map[string]int, word string) {
	if isASCII(word) {
		return
	}
	// A name keeps its letters in any language, but English spells İstanbul without the dot.
	first, _ := utf8.DecodeRuneInString(word)
	isName := unicode.IsUpper(first) && first != 'İ' && word != strings.ToUpper(word)
	for _, alphabet := range alphabets {
		switch {
		case strings.ContainsAny(word, alphabet.own) && !isName:
			votes[alphabet.code] += strong
		case strings.ContainsAny(word, alphabet.own+alphabet.shared):
			votes[alphabet.code] += weak
		}
	}
	for script, code := range scripts {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(script, r) }) {
			votes[code] += strong
		}
	}
}

func isASCII(word string) bool { return len(word) == utf8.RuneCountInString(word) }
