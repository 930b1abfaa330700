package main

import (
	"slices"
	"sort"
	"strings"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// documentationWeight is that of a documentation page. A generator's pages are
// many and alike, and must not outweigh as many sites.
const documentationWeight = 0.3

// labelBlocks labels a documentation page. Its content lies in one container,
// so all is content from the first block to keep to the last, but for the
// blocks to drop. Links there are unlabelled, as they may be a table of contents.
func labelBlocks(record *corpus.Record, o *outline.Outline, texts []string, labels, weights []float32) {
	page := newLetterIndex(texts)
	kept, dropped := page.unitsOf(record.Keep), page.unitsOf(record.Drop)
	first, last := slices.Index(kept, true), len(kept)-1
	for last >= 0 && !kept[last] {
		last--
	}
	var total float32
	for i := range o.Units {
		u := &o.Units[i]
		// Every block counts here, however short.
		weights[i] = float32(min(u.Size, 200) + 40)
		switch within := first <= i && i <= last; {
		case kept[i]:
			labels[i] = 1
		case dropped[i]:
		case o.Boxes[u.Box].Node == o.Head.Headline, within && 2*u.Linked < u.Size:
			labels[i] = 1
		case within, 2*u.Linked < u.Size:
			weights[i] = 0
		}
		total += weights[i]
	}
	for i := range weights {
		weights[i] *= documentationWeight / max(total, 1)
	}
}

// A letterIndex finds blocks among the units of a page.
type letterIndex struct {
	letters string
	ends    []int // of each unit
}

func newLetterIndex(texts []string) letterIndex {
	var letters strings.Builder
	ends := make([]int, len(texts))
	for i, text := range texts {
		letters.WriteString(corpus.Letters(text))
		ends[i] = letters.Len()
	}
	return letterIndex{letters.String(), ends}
}

// unitsOf marks the units that hold blocks. A text that stands twice is placed
// near the long blocks that come before and after it.
func (x letterIndex) unitsOf(blocks []corpus.Block) []bool {
	units, at := make([]bool, len(x.ends)), 0
	for i, block := range blocks {
		start, end, found := block.Find(x.letters, at)
		if !found {
			continue
		}
		if limit, ok := x.nextLong(blocks[i+1:], at); ok && at == 0 {
			for later, laterEnd, again := start, end, true; again && later < limit; later, laterEnd, again = block.Find(x.letters, later+1) {
				start, end = later, laterEnd
			}
		}
		if block.Tail != "" {
			at = start
		}
		for unit := sort.SearchInts(x.ends, start+1); unit <= sort.SearchInts(x.ends, end); unit++ {
			units[unit] = true
		}
	}
	return units
}

func (x letterIndex) nextLong(blocks []corpus.Block, from int) (start int, found bool) {
	const long = 60
	if i := slices.IndexFunc(blocks, func(b corpus.Block) bool { return b.Length >= long }); i >= 0 {
		start, _, found = blocks[i].Find(x.letters, from)
	}
	return start, found
}
