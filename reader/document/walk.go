package document

import (
	"iter"
	"slices"
)

// lines yields every run of spans in blocks, in order: their own and their cells'.
func lines(blocks []Block) iter.Seq[*[]Span] {
	return func(yield func(*[]Span) bool) {
		for i := range blocks {
			block := &blocks[i]
			if !yield(&block.Spans) {
				return
			}
			for _, row := range block.Rows {
				for j := range row {
					if !yield((*[]Span)(&row[j])) {
						return
					}
				}
			}
		}
	}
}

// ImageURLs returns the address of each image in d, once, in order.
func (d *Document) ImageURLs() []string {
	var addresses []string
	seen := map[string]bool{}
	for spans := range lines(d.Blocks) {
		for _, span := range *spans {
			if span.Kind == Image && span.Src != "" && !seen[span.Src] {
				seen[span.Src] = true
				addresses = append(addresses, span.Src)
			}
		}
	}
	return addresses
}

// DropImages removes every image from d.
func (d *Document) DropImages() {
	d.Image = ""
	dropImages(d.Blocks)
	for _, omission := range d.LeftOut {
		dropImages(omission.Blocks)
	}
}

func dropImages(blocks []Block) {
	isImage := func(span Span) bool { return span.Kind == Image }
	for spans := range lines(blocks) {
		if slices.ContainsFunc(*spans, isImage) {
			// A merged cell shares its spans with its neighbours.
			*spans = slices.DeleteFunc(slices.Clone(*spans), isImage)
		}
	}
}

// MemoryBytes returns about how much memory d takes.
func (d *Document) MemoryBytes() int {
	total := memoryBytes(d.Blocks)
	for _, omission := range d.LeftOut {
		total += memoryBytes(omission.Blocks)
	}
	return total
}

func memoryBytes(blocks []Block) int {
	const blockBytes, cellBytes, spanBytes = 200, 24, 64
	total := 0
	for i := range blocks {
		total += blockBytes + max(len(blocks[i].Text), len(blocks[i].Source))
	}
	for spans := range lines(blocks) {
		total += cellBytes
		for _, span := range *spans {
			total += spanBytes + len(span.Text) + len(span.Link) + len(span.Src)
		}
	}
	return total
}
