package excerpt

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// nextSentence returns the end of the sentence that starts at from. Unicode's
// rules decide, but they are asked only from just before a possible end, which
// is several times faster than having them read everything.
func nextSentence(text string, from int) int {
	const lookBehind = 2 * utf8.UTFMax
	endings := sentenceEndings()
	var pair uint16
	for i := from; i < len(text); i++ {
		if pair = pair<<8 | uint16(text[i]); endings[pair/64]&(1<<(pair%64)) != 0 && (text[i] < utf8.RuneSelf || endsInTerminal(text[:i+1])) {
			start := CharacterStart(text, from, max(i-lookBehind, from))
			return start + len(sentences.FromString(text[start:]).First())
		}
	}
	return len(text)
}

// endsInTerminal tells a sentence's end from a letter with the same last bytes, such as Hindi's "य".
func endsInTerminal(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.Is(unicode.Sentence_Terminal, last)
}

// sentenceEndings is the set of the last two bytes of whatever can end a sentence.
var sentenceEndings = sync.OnceValue(func() *[1 << 16 / 64]uint64 {
	var set [1 << 16 / 64]uint64
	add := func(before, last byte) {
		pair := uint16(before)<<8 | uint16(last)
		set[pair/64] |= 1 << (pair % 64)
	}
	for before := range 256 {
		for _, last := range []byte(".!?\n") {
			add(byte(before), last)
		}
	}
	for _, terminals := range unicode.Sentence_Terminal.R16 {
		for r := rune(terminals.Lo); r <= rune(terminals.Hi); r += rune(terminals.Stride) {
			if encoded := string(r); len(encoded) > 1 {
				add(encoded[len(encoded)-2], encoded[len(encoded)-1])
			}
		}
	}
	return &set
})

// endsSentence reports whether text ends with a sentence, white space aside.
func endsSentence(text string) bool {
	text = strings.TrimRight(text, " \r\n\"')”’»"+Placeholder)
	return endsInTerminal(text) && !endsAbbreviation(text)
}

// endsAbbreviation reports whether text ends in a full stop that more likely
// marks an initial, a title or an ordinal ("J.", "Dr.", "U.S.", "19.").
func endsAbbreviation(text string) bool {
	text, ok := strings.CutSuffix(text, ".")
	if !ok {
		return false
	}
	text = text[max(len(text)-len("Prof "), 0):]
	word := text[strings.LastIndexAny(text, " .(\n")+1:]
	first, _ := utf8.DecodeRuneInString(word)
	switch utf8.RuneCountInString(word) {
	case 1:
		return unicode.IsLetter(first) || unicode.IsDigit(first)
	case 2:
		return unicode.IsDigit(first) || unicode.IsUpper(first) && word != strings.ToUpper(word) || word == "vs"
	default:
		return word == "Mrs" || word == "Prof"
	}
}
