package tokens

import (
	_ "embed"
	"encoding/binary"
	"runtime"
)

//go:generate go test -run TestFilterHoldsTheVocabulary -update

// filter is a Bloom filter of the o200k_base vocabulary (OpenAI's tiktoken, MIT
// licence). Each token sets four bits of one 64-bit word, and each start of a
// token two others, so one load says both whether a text is a token and whether
// a longer one could be.
//
//go:embed o200k.bloom
var filter []byte

const (
	wordBits    = 16
	filterBytes = 8 << wordBits
	seed        = 0x243f6a8885a308d3
	multiplier  = 0x9e3779b97f4a7c15
)

func extend(sum uint64, c byte) uint64 {
	return (sum ^ uint64(c)) * multiplier
}

func hash(text string) uint64 {
	sum := uint64(seed)
	for i := range len(text) {
		sum = extend(sum, text[i])
	}
	return sum
}

// place returns the byte offset of a hash's word in the filter, and the bits
// that are set there if it is that of a token, or of a token's start.
func place(sum uint64) (offset, token, prefix uint64) {
	sum = (sum ^ sum>>32) * multiplier
	token = 1<<(sum>>42&63) | 1<<(sum>>36&63) | 1<<(sum>>30&63) | 1<<(sum>>24&63)
	return sum >> (64 - wordBits) * 8, token, 1<<(sum>>18&63) | 1<<(sum>>12&63)
}

func isToken(sum uint64) bool {
	offset, token, _ := place(sum)
	return binary.LittleEndian.Uint64(filter[offset:])&token == token
}

// manyTokens is the length of text that repays prefetchFilter.
const manyTokens = 1000

// prefetchFilter reads the filter into the core's cache. In order, that takes
// far less time than one miss after another does.
func prefetchFilter() {
	const line = 64
	var sum byte
	for i := 0; i < len(filter); i += line {
		sum += filter[i]
	}
	runtime.KeepAlive(sum)
}
