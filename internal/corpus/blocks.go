package corpus

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Block is a run of a documentation page's text, known by its first and last
// letters and by how many it has.
type Block struct {
	Head   string `json:"head"`
	Tail   string `json:"tail"`
	Length int    `json:"length"`
}

// Letters returns text in the form that Blocks have: NFKC, lower case, and
// nothing but letters and digits.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

// Find returns the first place in letters, from index from on, where the block's
// head and tail stand as far apart as in the page, give or take a tenth.
func (b Block) Find(letters string, from int) (start, end int, found bool) {
	for start = from; ; start++ {
		skipped := strings.Index(letters[min(start, len(letters)):], b.Head)
		if skipped < 0 {
			return 0, 0, false
		}
		start += skipped
		if b.Tail == "" {
			return start, start + len(b.Head), true
		}
		near := afterLetters(letters, start, b.Length-b.Length/10-len(b.Tail))
		far := afterLetters(letters, start, b.Length+b.Length/10)
		if at := strings.Index(letters[near:far], b.Tail); at >= 0 {
			return start, near + at + len(b.Tail), true
		}
	}
}

func afterLetters(letters string, start, count int) int {
	for i := range letters[start:] {
		if count--; count < 0 {
			return start + i
		}
	}
	return len(letters)
}

// A Loss says, in letters, what an answer lost of a documentation page's
// content, and what it let in of its furniture.
type Loss struct{ Lost, Leaked, Furniture int }

// CompareBlocks looks for the record's blocks in an answer's plain text.
func (r *Record) CompareBlocks(text string) (loss Loss) {
	letters := Letters(text)
	at := 0 // blocks come in page order, so most are found at once
	for _, block := range r.Keep {
		if start, _, found := block.Find(letters, at); found {
			at = start
		} else if at, _, found = block.Find(letters, 0); !found {
			loss.Lost += block.Length
		}
	}
	for _, block := range r.Drop {
		loss.Furniture += block.Length
		if _, _, found := block.Find(letters, 0); found {
			loss.Leaked += block.Length
		}
	}
	return loss
}
