// Package tokens estimates how many o200k_base tokens a text takes.
//
// It splits the text into pieces as the real tokenizer does, then covers each
// piece with the longest tokens that a filter of the vocabulary knows. Unlike a
// ratio of characters, this holds for any language, for code and for noise.
package tokens

import (
	"encoding/binary"
	"math"
	"unicode/utf8"
)

// Costs are kept in fractions of a token.
const (
	whole = 64
	// extra is the cost of a piece's second and later tokens. Byte-pair merging
	// needs a few more of them than the longest matches do.
	extra = 68
	// asian replaces extra in the scripts of South and East Asia, where the two
	// ways hardly differ.
	asian = 66
	// noise replaces extra in a run of ASCII too long for a word, such as a genome.
	noise = 73
)

// Lengths in bytes. Only pieces up to longestWord are worth looking up whole.
const (
	longestWord  = 36
	longestToken = 128
)

// Count returns the estimated number of tokens in text.
func Count(text string) int {
	_, count := Prefix(text, math.MaxInt)
	return count
}

// Prefix returns the length of the longest start of text that takes at most
// limit tokens, and its tokens. It reads no further than that.
func Prefix(text string, limit int) (length, count int) {
	cost, maxCost := 0, min(limit, math.MaxInt/whole)*whole
	if min(len(text)/4, limit) >= manyTokens {
		prefetchFilter()
	}
	for length < len(text) {
		end := pieceEnd(text, length)
		piece, next := text[length:end], cost+whole
		if len(piece) > 1 && (len(piece) > longestWord || !isToken(hash(piece))) {
			next += laterCost(piece) * (cover(piece) - 1)
		}
		if next > maxCost {
			break
		}
		length, cost = end, next
	}
	return length, (cost + whole - 1) / whole
}

func laterCost(piece string) int {
	const threeByteLead = 0xe0
	switch {
	case len(piece) > 3 && piece[len(piece)-3] >= threeByteLead:
		return asian
	case len(piece) > longestWord && piece[len(piece)/2] < utf8.RuneSelf:
		return noise
	}
	return extra
}

// cover returns the number of longest matches that make up piece.
func cover(piece string) int {
	count := 0
	for ; len(piece) > 0; count++ {
		piece = piece[longestMatch(piece):]
	}
	return count
}

// longestMatch returns the length of the longest token that starts text.
func longestMatch(text string) int {
	best, sum := 0, uint64(seed)
	for i := 0; i < len(text); {
		sum = extend(sum, text[i])
		if i++; i < len(text) && !utf8.RuneStart(text[i]) {
			if i-best > longestToken {
				break
			}
			continue
		}
		offset, token, prefix := place(sum)
		word := binary.LittleEndian.Uint64(filter[offset:])
		if word&token == token {
			best = i
		}
		if word&prefix != prefix {
			break
		}
	}
	if best <= 1 && len(text) > 1 && text[best] >= utf8.RuneSelf {
		return longestFragment(text)
	}
	return max(best, 1)
}

// longestFragment matches the leading bytes of a character that has no token.
func longestFragment(text string) int {
	best := 1
	for n := 2; n <= min(len(text), utf8.UTFMax); n++ {
		if isToken(hash(text[:n])) {
			best = n
		}
	}
	return best
}
