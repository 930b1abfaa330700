package mail

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/textproto"
	"net/url"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/bundle"
	"github.com/okur-reader/okur/internal/format/text"
	"github.com/okur-reader/okur/internal/format/weblink"
	"github.com/okur-reader/okur/reader/document"
)

const (
	maxParts = 10_000
	maxDepth = 10
	// maxBlocks is a text file's, with room for the one that holds its rest.
	maxBlocks = text.MaxBlocks + 1
)

var errTooManyParts = fmt.Errorf("%w: the message is over the limit of %d parts or %d levels", document.ErrTooLarge, maxParts, maxDepth)

// A reader gathers the parts of a message.
type reader struct {
	bundle.Bundle
	ctx         context.Context
	attachments []string
	parts       int
	blocks      int // of plain text
	damaged     bool
}

// An entity is one part of a multipart body, not yet decoded.
type entity struct {
	header textproto.MIMEHeader
	body   []byte
}

func typeOf(header textproto.MIMEHeader) (mediaType string, parameters map[string]string) {
	mediaType, parameters, _ = mime.ParseMediaType(header.Get("Content-Type")) // it gives the type even if a parameter is wrong
	return cmp.Or(mediaType, "text/plain"), parameters
}

func (r *reader) part(header textproto.MIMEHeader, body []byte, depth int) error {
	mediaType, parameters := typeOf(header)
	disposition, named, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
	switch isInline := disposition != "attachment"; {
	case r.ctx.Err() != nil:
		return r.ctx.Err()
	case depth > maxDepth:
		return errTooManyParts
	case strings.HasPrefix(mediaType, "multipart/"):
		entities, err := r.split(body, parameters["boundary"])
		for _, e := range r.shown(entities, mediaType, parameters["start"]) {
			if err == nil {
				err = r.part(e.header, e.body, depth+1)
			}
		}
		return err
	case mediaType == "message/rfc822" && isInline:
		return r.message(r.decode(header, body), depth+1)
	case (mediaType == "text/html" || mediaType == "application/xhtml+xml") && isInline:
		page := bundle.Part{Page: r.decode(header, body), ContentType: header.Get("Content-Type")}
		if address := weblink.Clean(header.Get("Content-Location")); strings.HasPrefix(address, "http") {
			page.URL, _ = url.Parse(address) // Clean has parsed it
		}
		r.Parts = append(r.Parts, page)
	case mediaType == "text/plain" && isInline:
		plain := document.StripInvisible(charsets.Decode(r.decode(header, body), header.Get("Content-Type")))
		blocks := text.Embedded(text.Plain(plain))
		if r.blocks += len(blocks); r.blocks > maxBlocks {
			return fmt.Errorf("%w: the message is over the limit of %d paragraphs", document.ErrTooLarge, text.MaxBlocks)
		}
		r.Parts = append(r.Parts, bundle.Part{Blocks: blocks})
	default:
		r.attachments = append(r.attachments, decoded(cmp.Or(named["filename"], parameters["name"], mediaType)))
	}
	return nil
}

// split returns parts that point into body, so that depth costs no memory.
func (r *reader) split(body []byte, boundary string) (entities []entity, err error) {
	parts, rest := multipart.NewReader(bytes.NewReader(body), boundary), body
	for r.ctx.Err() == nil {
		part, err := parts.NextRawPart()
		if err != nil {
			r.damaged = r.damaged || err != io.EOF //nolint:errorlint // a wrapped EOF means that the last boundary is missing
			return entities, nil
		}
		if r.parts++; r.parts > maxParts {
			return nil, errTooManyParts
		}
		var data bytes.Buffer
		_, err = data.ReadFrom(part)
		r.damaged = r.damaged || err != nil
		at := bytes.Index(rest, data.Bytes())
		entities, rest = append(entities, entity{contentFields(part.Header), rest[at : at+data.Len()]}), rest[at+data.Len():]
	}
	return nil, r.ctx.Err()
}

// contentFields returns the fields that are read of a part. A short field takes many times its size.
func contentFields(header textproto.MIMEHeader) textproto.MIMEHeader {
	kept := textproto.MIMEHeader{}
	for _, name := range []string{"Content-Type", "Content-Disposition", "Content-Transfer-Encoding", "Content-Location", "Content-ID"} {
		kept.Set(name, header.Get(name))
	}
	return kept
}

// shown returns the parts that a reader of the message sees.
func (r *reader) shown(entities []entity, mediaType, start string) []entity {
	switch {
	case len(entities) == 0:
	case mediaType == "multipart/alternative": // the richest comes last
		for i, e := range slices.Backward(entities) {
			if kind, _ := typeOf(e.header); len(e.body) > 0 && (kind == "text/html" || kind == "text/plain" || strings.HasPrefix(kind, "multipart/")) {
				return entities[i : i+1]
			}
		}
	case mediaType == "multipart/related": // the others are its pictures, styles and frames
		root := max(0, slices.IndexFunc(entities, func(e entity) bool { return start != "" && e.header.Get("Content-ID") == start }))
		frames := 0
		for i, e := range entities {
			if kind, _ := typeOf(e.header); kind == "text/html" && i != root {
				frames++
			}
		}
		if frames > 0 {
			r.Notes = append(r.Notes, fmt.Sprintf("The frames saved with the page were not read (%d).", frames))
		}
		return entities[root : root+1]
	}
	return entities
}

func (r *reader) decode(header textproto.MIMEHeader, body []byte) []byte {
	var source io.Reader
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		// The decoder would stop at a control character.
		isControl := func(b byte) bool { return b < ' ' && b != '\n' && b != '\t' || b == 0x7F }
		source = quotedprintable.NewReader(bytes.NewReader(slices.DeleteFunc(bytes.Clone(body), isControl)))
	case "base64":
		source = base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.ReplaceAll(body, []byte(" "), nil)))
	default:
		return body
	}
	plain := bytes.NewBuffer(make([]byte, 0, len(body)+bytes.MinRead))
	_, err := plain.ReadFrom(source)
	r.damaged = r.damaged || err != nil
	return plain.Bytes()
}

// attachmentList quotes the names, which are the sender's words, and keeps them short.
func (r *reader) attachmentList() string {
	const most = 10
	var names []string
	for _, name := range r.attachments[:min(len(r.attachments), most)] {
		names = append(names, fmt.Sprintf("%.60q", name))
	}
	if more := len(r.attachments) - most; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
