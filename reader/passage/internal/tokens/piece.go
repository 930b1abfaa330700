package tokens

import "strings"

// Classes of byte. Everything beyond ASCII counts as a lower-case letter: where
// it is not one, no token spans the difference, so the matches end there anyway.
const (
	lower = 1 << iota
	upper
	digit
	blank
	newline
	symbol
)

var classes = func() (table [256]uint8) {
	for c := range table {
		switch {
		case c >= 0x80 || 'a' <= c && c <= 'z':
			table[c] = lower
		case 'A' <= c && c <= 'Z':
			table[c] = upper
		case '0' <= c && c <= '9':
			table[c] = digit
		case c == ' ' || c == '\t':
			table[c] = blank
		case c == '\n' || c == '\r':
			table[c] = newline
		default:
			table[c] = symbol
		}
	}
	return table
}()

// pieceEnd returns the end of the piece that starts at i, which no token crosses.
func pieceEnd(text string, i int) int {
	class, next := classes[text[i]], uint8(0)
	if i+1 < len(text) {
		next = classes[text[i+1]]
	}
	switch {
	case class&(lower|upper) != 0:
		return wordEnd(text, i)
	case class&(blank|symbol) != 0 && next&(lower|upper) != 0:
		return wordEnd(text, i+1)
	case class == digit:
		return skip(text[:min(i+3, len(text))], i, digit)
	case class == symbol || text[i] == ' ' && next == symbol:
		return skip(text, skip(text, i+1, symbol), newline)
	}
	return spaceEnd(text, i)
}

// wordEnd takes in an English contraction, as the real tokenizer does.
func wordEnd(text string, i int) int {
	end := skip(text, skip(text, i, upper), lower)
	if end < len(text) && text[end] == '\'' {
		for _, ending := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
			if strings.HasPrefix(text[end:], ending) {
				return end + len(ending)
			}
		}
	}
	return end
}

// spaceEnd ends a run of white space after its last line break, or else leaves
// its last space to the word that follows.
func spaceEnd(text string, i int) int {
	end := skip(text, i, blank|newline)
	for j := end; j > i; j-- {
		if classes[text[j-1]] == newline {
			return j
		}
	}
	if end < len(text) && end > i+1 {
		return end - 1
	}
	return end
}

func skip(text string, i int, class uint8) int {
	for i < len(text) && classes[text[i]]&class != 0 {
		i++
	}
	return i
}
