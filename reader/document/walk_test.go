package document

import "testing"

func TestLeftOutTextLosesItsImagesAndTakesMemory(t *testing.T) {
	aside := []Block{{Spans: []Span{{Text: "A cup"}, {Kind: Image, Src: "https://example.org/cup.png"}}}}
	d := Document{LeftOut: []Omission{{Blocks: aside}}}
	if images := d.ImageURLs(); len(images) > 0 || d.MemoryBytes() != (&Document{Blocks: aside}).MemoryBytes() {
		t.Errorf("images = %q, memory = %d", images, d.MemoryBytes())
	}
	if d.DropImages(); len(aside[0].Spans) != 1 {
		t.Errorf("spans = %+v", aside[0].Spans)
	}
}
