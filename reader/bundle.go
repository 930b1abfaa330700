package reader

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/format/bundle"
	"github.com/okur-reader/okur/reader/document"
)

// readBundle reads a file that holds web pages, each as any other page is read.
// Allow is asked about each before its text is taken.
func readBundle(ctx context.Context, c *payload, address *url.URL, opts Options, allow func(*markup) error) (*Page, error) {
	var opened *bundle.Bundle
	err := capacity.Run(ctx, capacity.PartOf(ctx), func(need capacity.Need) (err error) {
		if err = need(format.Memory(c.Type, c.data)); err == nil {
			opened, err = format.Open(ctx, c.Type, c.data)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if opened.AllContent && opts.Scope != ScopeHead && opts.Scope != ScopeLinks {
		opts.Scope = ScopePage
	}
	page := &Page{MediaType: c.MediaType, Document: document.Document{Metadata: opened.Metadata, Notes: opened.Notes}}
	var noContent error = refuse(NoContent, "no text was found")
	footnotes := 0 // parts that had some
	for _, part := range opened.Parts {
		read, err := readPart(ctx, part, address, opts, allow)
		if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Outcome == NoContent {
			noContent = err // a cover, or a chapter in which the selector finds nothing
			continue
		}
		if err != nil {
			return nil, err
		}
		const copiedBlockBytes = 250 // the list of all blocks grows by copying
		if err := capacity.HoldOf(ctx).Grow(ctx, read.MemoryBytes()+copiedBlockBytes*len(read.Blocks)); err != nil {
			return nil, err
		}
		if !opened.AllContent {
			page.Metadata, page.LeftOut = read.Metadata, read.LeftOut
		}
		if relabelFootnotes(read.Blocks, footnotes) {
			footnotes++
		}
		page.Blocks, page.Links = append(page.Blocks, read.Blocks...), append(page.Links, read.Links...)
		page.Notes = append(page.Notes, slices.DeleteFunc(read.Notes, func(note string) bool { return slices.Contains(page.Notes, note) })...)
	}
	if len(page.Blocks) == 0 && opts.Scope != ScopeHead {
		return nil, noContent
	}
	return page, nil
}

func readPart(ctx context.Context, part bundle.Part, address *url.URL, opts Options, allow func(*markup) error) (*Page, error) {
	switch {
	case len(part.Page) > MaxHTMLBytes:
		return nil, refuse(TooLarge, "a page in it is over the limit of %d MB for an HTML page", MaxHTMLBytes>>20)
	case len(part.Page) == 0 && (opts.Scope == ScopeHead || opts.Scope == ScopeLinks || opts.Selector != nil):
		return &Page{}, nil
	case len(part.Page) == 0:
		return &Page{Document: document.Document{Blocks: part.Blocks}}, nil
	}
	parsed, err := parseHTML(ctx, part.Page, part.ContentType, cmp.Or(part.URL, address), opts)
	if err != nil {
		return nil, err
	}
	defer parsed.release()
	if err := allow(parsed); err != nil {
		return nil, err
	}
	return parsed.extract(ctx, "", opts)
}

// relabelFootnotes keeps a chapter's footnotes apart from those of so many
// earlier chapters, and reports whether it has any.
func relabelFootnotes(blocks []document.Block, earlier int) bool {
	prefix, seen := "", map[*document.Container]bool{}
	if earlier > 0 {
		prefix = strconv.Itoa(earlier+1) + "-"
	}
	done := map[*document.Span]bool{} // a merged cell's spans come more than once
	relabel := func(spans []document.Span) {
		for i := range spans {
			if span := &spans[i]; span.Kind == document.FootnoteRef && !done[span] {
				span.Text, done[span] = prefix+span.Text, true
			}
		}
	}
	for _, block := range blocks {
		for in := block.In; in != nil; in = in.Parent {
			if in.Kind == document.Footnote && !seen[in] {
				in.Label, seen[in] = prefix+in.Label, true
			}
		}
		relabel(block.Spans)
		for _, cell := range slices.Concat(block.Rows...) {
			relabel(cell)
		}
	}
	return len(seen) > 0
}
