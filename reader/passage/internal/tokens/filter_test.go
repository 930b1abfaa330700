package tokens

import (
	"bytes"
	"encoding/binary"
	"flag"
	"os"
	"testing"
	"unicode/utf8"

	"github.com/tiktoken-go/tokenizer/codec"
)

var update = flag.Bool("update", false, "write o200k.bloom anew")

const vocabularySize = 199998

func TestFilterHoldsTheVocabulary(t *testing.T) {
	reference := codec.NewO200kBase()
	want := make([]byte, filterBytes)
	set := func(offset, bits uint64) {
		binary.LittleEndian.PutUint64(want[offset:], binary.LittleEndian.Uint64(want[offset:])|bits)
	}
	for id := range uint(vocabularySize) {
		token, err := reference.Decode([]uint{id})
		if err != nil {
			t.Fatal(err)
		}
		offset, bits, _ := place(hash(token))
		set(offset, bits)
		for end := 1; end < len(token); end++ {
			if utf8.RuneStart(token[end]) {
				offset, _, bits := place(hash(token[:end]))
				set(offset, bits)
			}
		}
	}
	if *update {
		if err := os.WriteFile("o200k.bloom", want, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(filter, want) {
		t.Error("o200k.bloom is out of date: run go generate")
	}
}
