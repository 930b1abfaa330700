package layout

import (
	"cmp"
	"math"

	"github.com/okur-reader/okur/reader/document"
)

// A Part is a block with its place in a list. It holds no pointers, so it can
// be sent to another process, where Blocks finishes it.
type Part struct {
	Block  document.Block
	Depth  int // of a list item, from 1; else 0
	Number int // of a numbered item
}

// body describes a document's ordinary text.
type body struct {
	pages       int
	size        float32
	leading     float32 // in ems
	bold        bool
	typewritten bool // all in a fixed-width font, which then does not mean code
	words       vocabulary
}

// Parts lays out a whole document. The pages cannot be used afterwards.
func Parts(pages []Page, outline []Bookmark) []Part {
	b := describe(pages)
	dropRunningText(pages, b.size)
	var columns []column
	for i := range pages {
		for _, fragments := range directions(pages[i].fragments) {
			for _, run := range inTagOrder(fragments) {
				columns = column{page: i + 1, source: &pages[i]}.appendAll(columns, run)
			}
		}
	}
	b.leading = usualLeading(columns)
	markTaggedHeadings(columns)
	markBookmarks(columns, outline)
	var pieces []piece
	for _, c := range columns {
		pieces = b.appendPieces(pieces, c)
	}
	return b.parts(b.joinAcrossColumns(b.markHeadings(pieces)))
}

func describe(pages []Page) *body {
	b := &body{pages: len(pages), words: vocabulary{}}
	sizes := map[float32]int{}
	var total, mono, bold int
	for _, page := range pages {
		for f := range outsideTables(page.fragments) {
			amount := len(f.text)
			total, mono, bold = total+amount, mono+amount*oneIf(f.Mono), bold+amount*oneIf(f.Bold)
			if !f.Mono { // code is often smaller, and can be most of a manual
				amount *= 10
			}
			sizes[f.Size] += amount
			b.words.learn(f.text)
		}
	}
	b.size, b.typewritten, b.bold = mostCommon(sizes), 20*mono > 19*total, 2*bold > total
	return b
}

// usualLeading measures the distance from a line that ends mid-sentence to the next.
func usualLeading(columns []column) float32 {
	const usual, longLine = 1.25, 30
	gaps := map[float32]int{usual: 1}
	for _, c := range columns {
		for i := 1; i < len(c.lines); i++ {
			previous, l := &c.lines[i-1], &c.lines[i]
			gap := (l.y - previous.y) / l.Size
			if l.Size == previous.Size && len(previous.text) > longLine && len(l.cells) == 1 && !l.Mono &&
				!previous.endsSentence() && 0.9 < gap && gap < 2.6 {
				gaps[float32(math.Round(float64(gap)*20)/20)] += 1 + 2*oneIf(l.mayContinue())
			}
		}
	}
	return max(mostCommon(gaps), 1.15)
}

// mostCommon takes the smaller of two values that are as common.
func mostCommon(counts map[float32]int) float32 {
	var best float32
	for value, count := range counts {
		if cmp.Or(count-counts[best], cmp.Compare(best, value)) > 0 {
			best = value
		}
	}
	return best
}

func (b *body) parts(pieces []piece) []Part {
	const maxDepth = 8
	parts := make([]Part, 0, len(pieces))
	var indents []float32 // of the open list items
	for _, p := range pieces {
		if p.table != nil {
			for _, block := range p.table.blocks(b.words) {
				block.Page = p.page
				parts, indents = append(parts, Part{Block: block}), indents[:0]
			}
			continue
		}
		parts = append(parts, Part{Block: document.Block{Page: p.page}})
		part := &parts[len(parts)-1]
		m := markerOf(p.first().text)
		if !p.isText() || p.level > 0 || m.length == 0 || m.letter {
			b.fill(&part.Block, p, 0)
			indents = indents[:0]
			continue
		}
		first := p.first()
		if p.startsColumn {
			indents = indents[:0]
		}
		for len(indents) > 0 && (indents[len(indents)-1] > first.left-0.7*first.Size || len(indents) == maxDepth) {
			indents = indents[:len(indents)-1]
		}
		indents = append(indents, first.left)
		part.Depth, part.Number = len(indents), m.number
		b.fill(&part.Block, p, m.length)
	}
	return parts
}

// fill gives a block the content of a piece, less its first bytes.
func (b *body) fill(block *document.Block, p piece, skip int) {
	if p.code {
		block.Kind, block.Text = document.Code, codeOf(p.lines)
		return
	}
	texts := make([]richText, len(p.lines))
	for i := range p.lines {
		texts[i] = p.lines[i].richText
	}
	block.Spans = b.words.join(texts).from(skip).spans()
	if p.level > 0 {
		block.Kind, block.Level = document.Heading, p.level
	}
}

// Blocks puts list items in their containers.
func Blocks(parts []Part) []document.Block {
	blocks := make([]document.Block, len(parts))
	var open []*document.Container
	for i, part := range parts {
		blocks[i] = part.Block
		if part.Depth == 0 {
			open = open[:0]
			continue
		}
		item := &document.Container{Kind: document.BulletItem, Number: part.Number}
		if part.Number > 0 {
			item.Kind = document.NumberedItem
		}
		if open = open[:min(len(open), part.Depth-1)]; len(open) > 0 {
			item.Parent = open[len(open)-1]
		}
		open, blocks[i].In = append(open, item), item
	}
	return blocks
}
