package service

import (
	"slices"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// A Link is an address that a page links to, with the words of its first link.
type Link struct{ Label, URL string }

// listLinks takes an HTML page's links from the reader's list, and those of a
// file from its text.
func (r *Result) listLinks() {
	listed := map[string]bool{}
	add := func(spans []document.Span) {
		for _, span := range spans {
			if span.Link != "" && !listed[span.Link] {
				listed[span.Link], r.Links = true, append(r.Links, Link{span.Text, span.Link})
			}
		}
	}
	blocks := r.Page.Links
	if len(blocks) == 0 {
		blocks = r.Page.Blocks
	}
	for i := range blocks {
		add(blocks[i].Spans)
		for _, row := range blocks[i].Rows {
			for _, cell := range row {
				add(cell)
			}
		}
	}
	if slices.ContainsFunc(blocks, func(block document.Block) bool { return block.Source != "" }) {
		r.notes = append(r.notes, "A text file's links are not listed; they stand in its text.")
	}
}

// LinkSummary lists Links as the close of a page's text.
func (r *Result) LinkSummary(plain bool) string {
	if len(r.Links) == 0 {
		return "[Okur: no links were found.]"
	}
	blocks := make([]document.Block, len(r.Links))
	for i, link := range r.Links {
		span := document.Span{Text: link.Label, Link: link.URL}
		if plain && link.Label != link.URL {
			span.Text += ": " + link.URL
		}
		blocks[i] = document.Block{Spans: []document.Span{span}, In: &document.Container{Kind: document.BulletItem}}
	}
	return "Links:\n\n" + markdown.Write(blocks, markdown.Options{Plain: plain, Links: true})
}
