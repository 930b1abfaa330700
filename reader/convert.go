package reader

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/url"
	"strings"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/content"
)

// A File is content that is already at hand.
type File struct {
	io.Reader
	// Name helps to tell formats apart; it may be empty.
	Name string
	// Size saves copying; it may be 0.
	Size int64
	// URL is the address that links are resolved against. Without it, the
	// page's canonical link is.
	URL *url.URL
	// Tesseract is as in Config. A Name that ends in "#page=7" starts OCR there.
	Tesseract string
}

// Convert is the second half of Read, for a local file: it uses no network or
// browser and makes no test of consent. Every error is a *Refusal.
func Convert(ctx context.Context, file File, opts Options) (page *Page, err error) {
	defer containPanic(slog.Default(), &err)
	if page, err = convertFile(ctx, file, opts); err != nil {
		return nil, RefusalOf(err)
	}
	page.URL = file.URL
	return page, nil
}

func convertFile(ctx context.Context, file File, opts Options) (*Page, error) {
	c, err := file.load(ctx, opts.Scope)
	if err != nil {
		return nil, err
	}
	if c.Kind.IsBundle() && c.complete {
		return readBundle(ctx, c, file.URL, opts, func(*markup) error { return nil })
	}
	if c.Kind != format.HTML {
		_, fragment, _ := strings.Cut(file.Name, "#")
		return parseFile(ctx, c, cmp.Or(file.URL, file.name()), opts, ocrOf(file.Tesseract, fragment))
	}
	parsed, err := parseHTML(ctx, c.data, "", file.URL, opts)
	if err != nil {
		return nil, err
	}
	defer parsed.release()
	return parsed.extract(ctx, c.MediaType, opts)
}

func (f File) name() *url.URL {
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(f.Name, "/")}
}

func (f File) load(ctx context.Context, scope Scope) (*payload, error) {
	return download(newBody(ctx, f, cmp.Or(f.Size, -1)), "", f.name(), scope)
}

// A Judgement is the main-content extractor's verdict on one block of a page.
type Judgement struct {
	Path  string // of the elements around the block
	Text  string
	Score float64
	Kept  bool
	// Reason names what decided: the regions of the content, or a rule.
	Reason string
}

// Explain returns the verdict on each block of an HTML file, in order.
func Explain(ctx context.Context, file File) ([]Judgement, error) {
	c, err := file.load(ctx, ScopeMain)
	if err != nil {
		return nil, err
	}
	if c.Kind != format.HTML {
		return nil, refuse(UnsupportedType, "only HTML has blocks to choose from, and this is %s", c.MediaType)
	}
	parsed, err := parseHTML(ctx, c.data, "", file.URL, Options{})
	if err != nil {
		return nil, err
	}
	defer parsed.release()
	var judgements []Judgement
	for _, j := range content.Explain(parsed.Page) {
		judgements = append(judgements, Judgement(j))
	}
	return judgements, nil
}
