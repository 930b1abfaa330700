package office

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/okur-reader/okur/internal/format/bundle"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

var isoDate = regexp.MustCompile(`^\d{4}-\d\d(?:-\d\d)?`)

// Book returns the chapters of an EPUB file, in the order of its spine.
func Book(ctx context.Context, body []byte) (*bundle.Bundle, error) {
	a, err := open(ctx, body)
	if err != nil {
		return nil, err
	}
	main := a.tree("META-INF/container.xml").Find("rootfile").Attr("full-path")
	root := a.tree(main)
	if root == nil {
		a.fail(errCorrupt)
	}
	book := &bundle.Bundle{Metadata: metadataOf(root.Child("metadata")), AllContent: true}
	book.Published = isoDate.FindString(root.Child("metadata", "date").Text())
	items, locked := map[string]*xmlscan.Node{}, map[string]bool{}
	for item := range root.Child("manifest").Children() {
		items[item.Attr("id")] = item
	}
	for cipher := range a.tree("META-INF/encryption.xml").All("CipherReference") {
		locked[partAt("", cipher.Attr("URI"))] = true
	}
	for entry := range root.Child("spine").Children() {
		item := items[entry.Attr("idref")]
		switch part := partAt(path.Dir(main), item.Attr("href")); {
		case !a.canContinue(len(book.Parts)):
		case locked[part]:
			a.fail(fmt.Errorf("%w: the book is protected by DRM", document.ErrUnsupported))
		case !a.has(part):
			a.losses[missingChapters]++
		case !strings.Contains(item.Attr("media-type"), "html"):
			a.losses[pictures]++
		default:
			book.Parts = append(book.Parts, bundle.Part{Page: []byte(a.read(part)), ContentType: "application/xhtml+xml; charset=utf-8"})
		}
	}
	book.Notes = a.losses.notes()
	return book, a.err
}

func partAt(folder, reference string) string {
	if unescaped, err := url.PathUnescape(reference); err == nil {
		reference = unescaped
	}
	return path.Join(folder, reference)
}
