package webpage

import (
	"bytes"
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/html/dom"
)

const (
	// A frameset is a few lines of markup.
	maxFramesetBytes = 256 << 10
	maxFramesetSize  = 64
	// A frame of tallFrame pixels is content beside any amount of text.
	tallFrame, lowFrame = 600, 150
)

// A Frame is a document that may hold the page's content.
type Frame struct {
	Node *html.Node
	URL  *url.URL
}

// IsFrameset reports whether the page is nothing but its frames.
func (p *Page) IsFrameset() bool { return p.frameset }

// Frames returns the frames of a frameset, or those that stand in the content
// and are large or have little text around them.
func (p *Page) Frames() (frames []Frame) {
	for _, n := range p.Iframes[:min(len(p.Iframes), maxFramesetSize)] {
		embed := dom.EmbedOf(n)
		address := p.Resolve(embed.Reference)
		if address == nil || p.Body == nil {
			continue
		}
		if height := dom.FrameSize(n, "height"); !p.frameset {
			isPlayer := dom.HasAttr(n, "allowfullscreen") || dom.ContainsAny(dom.Attr(n, "allow"), "autoplay", "fullscreen")
			if embed.Kind != dom.Framed || height < lowFrame || !standsIn(n, p.Body) {
				continue
			}
			if shown := p.ownLength(); height < tallFrame && (shown >= shortContent || isPlayer && shown >= besideGap) {
				continue
			}
		}
		frames = append(frames, Frame{n, address})
	}
	return frames
}

// IsMenu reports whether a frame's document is mostly links, or has next to no text.
func (p *Page) IsMenu() bool {
	seen := p.survey(longContent)
	return seen.prose-seen.headings < max(besideAny, seen.linked/4) && !p.frameset
}

// addFrameset gives a frameset an iframe for each of its frames,
// which package tree passes over.
func (p *Page) addFrameset(source []byte, contentType string) {
	if p.Body == nil || len(source) > maxFramesetBytes || !bytes.Contains(bytes.ToLower(source), []byte("<frameset")) {
		return
	}
	tokens := html.NewTokenizer(strings.NewReader(charsets.Decode(source, contentType)))
	for tokens.Next() != html.ErrorToken && len(p.Iframes) < maxFramesetSize {
		if tag := tokens.Token(); tag.DataAtom == atom.Frame && tag.Type != html.EndTagToken {
			frame := &html.Node{Attr: tag.Attr}
			iframe := &html.Node{Type: html.ElementNode, DataAtom: atom.Iframe, Data: "iframe", Attr: []html.Attribute{
				{Key: "src", Val: dom.Attr(frame, "src")}, {Key: "title", Val: cmp.Or(dom.Attr(frame, "title"), dom.Attr(frame, "name"))},
			}}
			p.Body.AppendChild(iframe)
			p.Iframes, p.frameset = append(p.Iframes, iframe), true
		}
	}
}
