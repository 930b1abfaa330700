package document

import (
	"iter"
	"slices"
)

// lines yields every run of spans in d, in order: blocks and table cells.
func (d *Document) lines() iter.Seq[*[]Span] {
	return func(yield func(*[]Span) bool) {
		for i := range d.Blocks {
			block := &d.Blocks[i]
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
	for spans := range d.lines() {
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
	isImage := func(span Span) bool { return span.Kind == Image }
	for spans := range d.lines() {
		if slices.ContainsFunc(*spans, isImage) {
			// A merged cell shares its spans with its neighbours.
			*spans = slices.DeleteFunc(slices.Clone(*spans), isImage)
		}
	}
}

// MemoryBytes returns about how much memory d takes.
func (d *Document) MemoryBytes() int {
	const blockBytes, cellBytes, spanBytes = 160, 24, 56
	total := 0
	for i := range d.Blocks {
		total += blockBytes + max(len(d.Blocks[i].Text), len(d.Blocks[i].Source))
	}
	for spans := range d.lines() {
		total += cellBytes
		for _, span := range *spans {
			total += spanBytes + len(span.Text)
		}
	}
	return total
}
