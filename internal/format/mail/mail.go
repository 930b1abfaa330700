// Package mail reads MIME messages: e-mail (EML) and saved web pages (MHTML).
package mail

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/mail"
	"net/textproto"
	"regexp"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/bundle"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

const maxHeaderBytes = 1 << 20

var (
	firstField = regexp.MustCompile(`^[\w-]+:[ \t]`)
	mimeField  = regexp.MustCompile(`(?i)(?:^|[\r\n])(?:MIME-Version: *1\.0|Received: (?:from|by) |Message-ID:\s*<)`)
	blankLine  = regexp.MustCompile(`\n\r?\n|\r\r`)
)

// IsMessage reports whether text starts with a header that only a MIME message has.
func IsMessage(text string) bool {
	return StartsWithField(text) && mimeField.MatchString(blankLine.Split(text, 2)[0])
}

// StartsWithField reports whether text starts as any message does.
func StartsWithField(text string) bool {
	return firstField.MatchString(strings.TrimLeft(text, " \r\n"))
}

// Read returns a message's text. Of an e-mail, that starts with who wrote to whom.
func Read(ctx context.Context, body []byte) (*bundle.Bundle, error) {
	r := &reader{ctx: ctx}
	// Package multipart wants all lines to end as the first does.
	body = bytes.ReplaceAll(bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if err := r.message(bytes.TrimLeft(body, "\uFEFF \n"), 0); err != nil {
		return nil, err
	}
	if len(r.attachments) > 0 {
		r.Notes = append(r.Notes, "Attachments were not read: "+r.attachmentList()+".")
	}
	if r.damaged {
		r.Notes = append(r.Notes, "The message is cut short or damaged, so text may be missing.")
	}
	return &r.Bundle, nil
}

func (r *reader) message(data []byte, depth int) error {
	start := bytes.NewReader(data[:min(len(data), maxHeaderBytes)])
	buffered := bufio.NewReader(start)
	header, err := textproto.NewReader(buffered).ReadMIMEHeader()
	if err != nil && (!errors.Is(err, io.EOF) || len(data) > maxHeaderBytes) {
		return fmt.Errorf("%w: the message's header is corrupt, or over the limit of %d MB", document.ErrUnsupported, maxHeaderBytes>>20)
	}
	r.damaged = r.damaged || err != nil
	// Browsers write "From: <Saved by Blink>" and the like.
	from := field(header, "From")
	if isSavedPage := !strings.Contains(from, "@") && strings.Contains(strings.ToLower(header.Get("Content-Type")), "multipart/related"); !isSavedPage {
		r.envelope(header)
	}
	return r.part(header, data[int(start.Size())-start.Len()-buffered.Buffered():], depth)
}

func (r *reader) envelope(header textproto.MIMEHeader) {
	r.AllContent, r.Title, r.Author = true, cmp.Or(r.Title, field(header, "Subject")), cmp.Or(r.Author, field(header, "From"))
	if sent, err := mail.ParseDate(header.Get("Date")); err == nil && r.Published == "" {
		r.Published = sent.Format(time.DateOnly)
	}
	var spans []document.Span
	for _, name := range []string{"From", "To", "Cc", "Date", "Subject"} {
		if value := field(header, name); value != "" {
			spans = append(spans, document.Span{Kind: document.LineBreak}, document.Span{Text: name + ": " + value})
		}
	}
	if spans != nil {
		r.Parts = append(r.Parts, bundle.Part{Blocks: []document.Block{{Spans: spans[1:]}}})
	}
}

var wordDecoder = mime.WordDecoder{CharsetReader: func(charset string, input io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(input)
	return strings.NewReader(charsets.Decode(data, "text/plain; charset="+charset)), err
}}

func field(header textproto.MIMEHeader, name string) string { return decoded(header.Get(name)) }

// decoded undoes the encoded words of RFC 2047.
func decoded(value string) string {
	if plain, err := wordDecoder.DecodeHeader(value); err == nil {
		value = plain
	}
	return document.StripInvisible(words.OneLine(charsets.Decode([]byte(value), "")))
}
