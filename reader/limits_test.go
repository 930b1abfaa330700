package reader_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/turn"
)

func TestScopeArticleRefusesWhatItCouldNotStop(t *testing.T) {
	tables := strings.Repeat(strings.Repeat("<table><tr><td>a<td>b", 450)+strings.Repeat("</table>", 450), 5)
	site := testsite.New(t, testsite.Pages{"/": {Body: story + tables}})
	got := mustRefuse(t, newReader(t, reader.Config{}), site.URL, reader.Options{Scope: reader.ScopeArticle}, reader.TooLarge)
	if !strings.Contains(got.Reason, "scope main") {
		t.Errorf("reason = %q", got.Reason)
	}
}

func TestAPagePastTheMemoryBoundIsRefusedByName(t *testing.T) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write(bytes.Repeat([]byte("tea "), 4<<20))
	_ = zipper.Close()
	headers := header{}
	for i := range 20_000 {
		headers["H"+strconv.Itoa(i)] = "1"
	}
	site := testsite.New(t, testsite.Pages{
		"/":           {Body: story},
		"/elements":   {Body: "<!doctype html>" + strings.Repeat("<p>a", 20_000)},
		"/attributes": {Body: "<!doctype html>" + strings.Repeat("<i a b c d e f g h j k l m n o p q r s t u>", 1500) + strings.Repeat("<br a b c d e f g h j k l m n o p q r s t u>", 2000)},
		"/cells":      {Header: header{"Content-Type": "text/csv"}, Body: strings.Repeat("1,2,3,4\n", 20_000)},
		"/packed":     {Header: header{"Content-Type": "text/plain", "Content-Encoding": "gzip"}, Body: packed.String()},
		"/window":     {Header: header{"Content-Encoding": "br"}, Body: "\x0f"},
		"/headers":    {Header: headers, Body: story},
	})
	r := newReader(t, reader.Config{BytesInFlight: 4 << 20})
	for _, path := range []string{"/elements", "/attributes", "/cells", "/packed", "/window", "/headers"} {
		if got := mustRefuse(t, r, site.URL+path, reader.Options{}, reader.TooLarge); !strings.Contains(got.Reason, "memory") {
			t.Errorf("%s: %s", path, got.Reason)
		}
	}
	mustRead(t, r, site.URL, reader.Options{})
}

func TestASmallFileThatGrowsIsCountedAsItGrows(t *testing.T) {
	word := func(body string, more ...string) string {
		return bookOf(append(more, "word/document.xml", "<document><body>"+body+"</body></document>")...)
	}
	cell := "<c><v>1</v></c>"
	files := map[string]string{
		"/elements.docx": word("<p><r><t>a</t></r>" + strings.Repeat("<a/>", 100_000) + "</p>"),
		"/links.docx": word(strings.Repeat(`<p><hyperlink id="1"><r><t>a</t></r></hyperlink></p>`, 2000),
			"word/_rels/document.xml.rels", `<R><R Id="1" Type="hyperlink" Target="https://example.org/`+strings.Repeat("a", 4000)+`"/></R>`),
		"/merged.xlsx": bookOf("xl/workbook.xml", `<workbook><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
			"xl/_rels/workbook.xml.rels", `<R><R Id="1" Target="s.xml"/></R>`,
			"xl/s.xml", "<worksheet><row>"+strings.Repeat(cell, 100)+"</row>"+strings.Repeat("<row>"+cell+"</row>", 1000)+`<mergeCell ref="A2:CV1000"/></worksheet>`),
		"/tables.ipynb": `{"nbformat":4,"cells":[{"cell_type":"code","outputs":[` +
			strings.Repeat(`{"data":{"text/html":"<table>`+strings.Repeat("<tr><td>a<td>b", 1000)+`"}},`, 40) + `{}]}]}`,
	}
	pages := testsite.Pages{}
	for path, body := range files {
		pages[path] = testsite.Page{Header: header{"Content-Type": "application/octet-stream"}, Body: body}
	}
	site := testsite.New(t, pages)
	r := newReader(t, reader.Config{BytesInFlight: 6 << 20})
	for path := range files {
		// No later call could read it, so none is invited.
		if got := mustRefuse(t, r, site.URL+path, reader.Options{}, reader.TooLarge); !strings.Contains(got.Reason, "limit of 5 MB") || got.RetryAfter > 0 {
			t.Errorf("%s: %s", path, got.Reason)
		}
	}
}

func TestAWaitInsideOkurIsNotTheSitesFailure(t *testing.T) {
	pacer := &recordingPacer{}
	site := testsite.New(t, testsite.Pages{"/": {Header: header{"Content-Type": "text/plain"}, Body: strings.Repeat("tea ", 100_000)}})
	r := newReader(t, reader.Config{BytesInFlight: 8 << 20, Pacer: pacer})
	hold := r.NewHold()
	defer hold.Release()
	mustRead(t, r, site.URL, reader.Options{Hold: hold, Reserve: func(*reader.Page) int { return 6400 << 10 }})
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := r.Read(ctx, site.URL, reader.Options{})
	if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "waited for memory") || pacer.last.Kind != turn.Abandoned {
		t.Errorf("error = %v, and the turn ended as %+v", err, pacer.last)
	}
}

type recordingPacer struct{ last turn.Result }

func (*recordingPacer) Strict() bool { return false }

func (p *recordingPacer) Take(context.Context, turn.Request) (func(turn.Result) time.Duration, error) {
	return func(result turn.Result) time.Duration {
		p.last = result
		return 0
	}, nil
}

func TestAWellFormedPageIsReadToTheStatedDepth(t *testing.T) {
	for _, inner := range []string{"<p>Tea</p>", "<li>Tea</li>"} {
		markup := "<!doctype html>" + strings.Repeat("<div>", 2000) + strings.Repeat(inner, 30_000) + strings.Repeat("</div>", 2000)
		if _, err := reader.Convert(t.Context(), reader.File{Reader: strings.NewReader(markup)}, reader.Options{Scope: reader.ScopePage}); err != nil {
			t.Errorf("%s: %v", inner, err)
		}
	}
}
