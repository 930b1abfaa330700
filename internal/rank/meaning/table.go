// Package meaning judges how near in meaning a text is to a query, by a static
// vector for each word. tools/embeddings makes the tables.
package meaning

import (
	_ "embed"
	"math/bits"
	"strings"
	"sync"

	"github.com/okur-reader/okur/internal/rank/match"
)

// A file is a line of word pieces, the most frequent first, each followed by a
// space, and then a vector of bytes for each. As strings, the files stay
// in the binary's own pages.
var (
	//go:embed english.bin
	englishFile string
	//go:embed multilingual.bin
	multilingualFile string

	english      = sync.OnceValue(func() *table { return readTable(englishFile) })
	multilingual = sync.OnceValue(func() *table { return readTable(multilingualFile) })
)

const (
	// continues marks a piece that does not start a word.
	continues = "##"
	// mostPieces is as much of a text as one vector can speak for.
	mostPieces = 300
	// The most letters of a piece. Scripts without spaces have short ones.
	longestPiece, longestUnspaced = 16, 8
)

// A table holds a vector for each word, or piece of a word, that it knows.
type table struct {
	// slots is a hash table whose entries are a key's high bits and a piece's
	// number, from 1. A map would take a quarter of ranking's time.
	slots []uint64
	// sieve has a bit set for each key. It is small enough to stay in the
	// processor's cache, and most keys that are tried are no piece's.
	sieve   [1 << sieveBits / 64]uint64
	vectors string
}

const sieveBits = 19

func sieveBit(key uint64) (word, bit uint64) {
	at := key >> (64 - sieveBits)
	return at / 64, 1 << (at % 64)
}

func readTable(file string) *table {
	names, vectors, _ := strings.Cut(file, "\n")
	t := &table{slots: make([]uint64, 2<<bits.Len(uint(len(vectors)/dimensions))), vectors: vectors}
	var words match.Words
	piece := uint64(0)
	for name := range strings.FieldsSeq(names) {
		if words.Reset(name); words.Next() {
			key := seed(!strings.HasPrefix(name, continues))
			for _, letter := range words.Word().Letters {
				key = extend(key, letter)
			}
			word, bit := sieveBit(key)
			t.sieve[word] |= bit
			if slot := t.slot(key); *slot == 0 {
				*slot = key&^pieceMask | (piece + 1)
			}
		}
		piece++
	}
	return t
}

const pieceMask = 1<<20 - 1

// slot returns the entry of a key, or the empty one where it would go.
func (t *table) slot(key uint64) *uint64 {
	for at := key >> 40; ; at++ {
		if slot := &t.slots[at&uint64(len(t.slots)-1)]; *slot == 0 || *slot^key <= pieceMask {
			return slot
		}
	}
}

// seed and extend hash a piece letter by letter.
func seed(startsWord bool) uint64 {
	if startsWord {
		return 1 << 32
	}
	return 2 << 32
}

func extend(key uint64, letter uint16) uint64 {
	return (key ^ key>>29 + uint64(letter)) * 0x9e3779b97f4a7c15
}

// appendPieces splits a word into the longest pieces that the table has.
func (t *table) appendPieces(pieces []int32, word match.Word) []int32 {
	longest := longestPiece
	if !word.Spaced {
		longest = longestUnspaced
	}
	var keys [longestPiece + 1]uint64
	word.Letters = word.Letters[:min(len(word.Letters), 2*mostPieces)]
	for at := 0; at < len(word.Letters); {
		length := min(longest, len(word.Letters)-at)
		keys[0] = seed(at == 0 || !word.Spaced)
		for i, letter := range word.Letters[at : at+length] {
			keys[i+1] = extend(keys[i], letter)
		}
		for ; length > 0; length-- {
			if word, bit := sieveBit(keys[length]); t.sieve[word]&bit == 0 {
				continue
			}
			if entry := *t.slot(keys[length]); entry != 0 {
				pieces = append(pieces, int32(entry&pieceMask-1))
				break
			}
		}
		if length == 0 && word.Spaced {
			break // The table lacks this script.
		}
		at += max(length, 1)
	}
	return pieces
}

func (t *table) size() int { return len(t.vectors) / dimensions }

// row returns a piece's vector.
func (t *table) row(piece int32) string {
	return t.vectors[int(piece)*dimensions:][:dimensions]
}
