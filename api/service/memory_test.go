package service

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

func TestWritingMemoryCoversLongFences(t *testing.T) {
	page := &reader.Page{Document: document.Document{Blocks: []document.Block{{Kind: document.Code, Text: strings.Repeat("`", 10_000)}}}}
	text := markdown.Write(page.Blocks, markdown.Options{})
	if counted := (settings{}).writingMemory(page); counted < 3*len(text) {
		t.Errorf("%d bytes are counted for three copies of %d", counted, len(text))
	}
}
