package office

import (
	"strconv"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// A noteID names a footnote or an endnote.
type noteID struct{ kind, id string }

// cite returns a note's label: notes are numbered as they are first cited.
func (w *wordReader) cite(note noteID) string {
	if w.labels[note] == "" {
		w.cited = append(w.cited, note)
		w.labels[note] = strconv.Itoa(len(w.cited))
	}
	return w.labels[note]
}

// notes returns the footnotes and endnotes that the text cites.
func (w *wordReader) notes() []document.Block {
	if len(w.cited) == 0 {
		return nil
	}
	bodies, related := map[noteID]*xmlscan.Node{}, map[string]relations{}
	for _, kind := range []string{"footnote", "endnote"} {
		part := w.related.part(kind + "s")
		related[kind] = w.relationsOf(part)
		for note := range w.tree(part).All(kind) {
			bodies[noteID{kind, note.Attr("id")}] = note
		}
	}
	var blocks []document.Block
	for i := 0; i < len(w.cited); i++ { // a note may cite another
		note := w.cited[i]
		w.related, w.fields = related[note.kind], nil
		container := &document.Container{Kind: document.Footnote, Label: w.labels[note]}
		for _, block := range w.blocksIn(bodies[note]) {
			outermost := &block.In
			for *outermost != nil && *outermost != container {
				outermost = &(*outermost).Parent
			}
			*outermost = container
			blocks = append(blocks, block)
		}
	}
	return blocks
}
