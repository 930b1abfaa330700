package fragment

import (
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// AddDescription returns blocks with a declared description after their title,
// unless they already have it to its end.
func AddDescription(blocks []document.Block, description string) []document.Block {
	const probeBytes = 40
	var added []document.Block
	ending := ""
	for line := range strings.Lines(description[:min(len(description), maxBytes)]) {
		said, _ := Read(line, nil)
		if said = words.OneLine(document.StripInvisible(said)); said != "" {
			added, ending = append(added, document.Block{Spans: document.Plain(said)}), said
		}
	}
	if len(added) == 0 {
		return blocks
	}
	var shown strings.Builder
	for i := range blocks {
		shown.WriteString(lettersOf(document.TextOf(blocks[i].Spans)))
	}
	if ending = lettersOf(ending); strings.Contains(shown.String(), ending[max(len(ending)-probeBytes, 0):]) {
		return blocks
	}
	title := slices.IndexFunc(blocks, func(b document.Block) bool { return b.Level == 1 })
	return slices.Insert(blocks, title+1, added...)
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}
