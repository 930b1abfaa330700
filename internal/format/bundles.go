package format

import (
	"context"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/bundle"
	"github.com/okur-reader/okur/internal/format/mail"
	"github.com/okur-reader/okur/internal/format/office"
)

// IsBundle reports whether a body of the kind holds web pages, and so is for Open.
func (k Kind) IsBundle() bool { return k == Mail || k == Book || k == PackedHTML }

// Open returns the pages and other text in a bundle. Its errors are as those of Parse.
func Open(ctx context.Context, t Type, body []byte) (*bundle.Bundle, error) {
	body, notes, err := unpack(body)
	if err != nil {
		return nil, err
	}
	opened := &bundle.Bundle{Parts: []bundle.Part{{Page: body}}}
	switch t.Kind {
	case Book:
		opened, err = office.Book(ctx, body)
	case Mail:
		if hasUTF16BOM(body) {
			body = []byte(charsets.Decode(body, ""))
		}
		opened, err = mail.Read(ctx, body)
	default:
	}
	if err != nil {
		return nil, err
	}
	cleanMetadata(&opened.Metadata)
	opened.Notes = append(opened.Notes, notes...)
	return opened, nil
}
