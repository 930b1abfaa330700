package reader_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

// bookOf takes pairs of a name and a text. Writing to memory does not fail.
func bookOf(files ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	files = append(files, "META-INF/container.xml", `<container><rootfiles><rootfile full-path="b/p.opf"/></rootfiles></container>`,
		"b/p.opf", `<package><metadata><dc:title>Tides</dc:title></metadata><manifest><item id="1" href="a.xhtml" media-type="application/xhtml+xml"/>
			<item id="2" href="z%20z.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="2"/><itemref idref="1"/></spine></package>`)
	for i := 0; i < len(files); i += 2 {
		part, _ := w.Create(files[i])
		_, _ = part.Write([]byte(files[i+1]))
	}
	_ = w.Close()
	return packed.String()
}

func packedPage(page string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(page))
	_ = w.Close()
	return packed.String()
}

func TestFilesThatHoldWebPages(t *testing.T) {
	chapter := func(name string) string {
		return `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body><h1>` + name + `</h1><p>See<a href="#n" role="doc-noteref">1</a></p>` +
			`<aside id="n" role="doc-footnote"><p>On ` + name + `.</p></aside></body></html>`
	}
	const mail = "From: =?iso-8859-1?q?Zo=EB?= <zoe@example.org>\r\nSubject: Tides\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=a\r\n\r\n" +
		"--a\r\nContent-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\n\r\nplain\r\n--b\r\nContent-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n" +
		"PHA+U8O8w58gPGI+ZWJi\r\nPC9iPjwvcD4=\r\n--b--\r\n--a\r\nContent-Type: application/pdf\r\nContent-Disposition: attachment; filename=fees.pdf\r\n\r\nx\r\n--a--\r\n"
	const envelope = "From: Zoë \\<zoe@example.org>  \nSubject: Tides\n\n"
	tests := map[string]struct{ body, want, note string }{
		"/mail":     {mail, envelope + "Süß **ebb**", `"fees.pdf"`},
		"/old-mac":  {strings.ReplaceAll(mail, "\r\n", "\r"), envelope + "Süß **ebb**", `"fees.pdf"`},
		"/cut-mail": {strings.Split(mail, "--b\r\nContent")[0], envelope + "plain", "cut short"},
		"/saved": {"From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary=\"a\"\n\n--a\nContent-Type: text/html; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n" +
			"Content-Location: https://example.org/a/\n\n<p>The cr=E8me is\x1b at the <a href=3D\"quay\">qu=\nay</a>.</p>\n--a\nContent-Type: text/css\n\np{}\n--a--\n",
			"The crème is at the [quay](https://example.org/a/quay).", ""},
		"/a.epub":       {bookOf("b/a.xhtml", chapter("Ebb"), "b/z z.xhtml", chapter("Flood")), "# Flood\n\nSee[^1]\n\n[^1]: On Flood.\n\n# Ebb\n\nSee[^2-1]\n\n[^2-1]: On Ebb.", ""},
		"/half.epub":    {bookOf("b/a.xhtml", "<p>Ebb</p>"), "Ebb", "chapters are missing"},
		"/page.html.gz": {packedPage("<!DOCTYPE html><p>Slack <i>water</i></p>"), "Slack *water*", ""},
	}
	refused := map[string]struct {
		body string
		want reader.Outcome
	}{
		"/locked.epub": {bookOf("b/a.xhtml", "?", "META-INF/encryption.xml", `<encryption><CipherReference URI="b/a.xhtml"/></encryption>`), reader.UnsupportedType},
		"/cut.epub":    {bookOf("b/a.xhtml", "<p>Ebb</p>")[:200], reader.UnsupportedType},
		"/huge.gz":     {packedPage("<!DOCTYPE html>" + strings.Repeat(" ", reader.MaxHTMLBytes)), reader.TooLarge},
		"/deep.eml":    {strings.Repeat("Content-Type: message/rfc822\n\n", 20), reader.TooLarge},
		"/declines.gz": {packedPage(`<!DOCTYPE html><meta name="robots" content="noai"><p>Ours</p>`), reader.AIInputRefused},
	}
	serve := func(path, body string) string {
		return testsite.New(t, testsite.Pages{path: {Header: header{"Content-Type": "application/octet-stream"}, Body: body}}).URL + path
	}
	for path, tt := range tests {
		page := mustRead(t, newReader(t, reader.Config{}), serve(path, tt.body), reader.Options{})
		if got, notes := strings.TrimSpace(textOf(page)), strings.Join(page.Notes, " "); got != tt.want || !strings.Contains(notes, tt.note) || tt.note == "" && notes != "" {
			t.Errorf("%s: got\n%s\nwant\n%s\nnotes %q", path, got, tt.want, notes)
		}
	}
	for path, tt := range refused {
		mustRefuse(t, newReader(t, reader.Config{}), serve(path, tt.body), reader.Options{}, tt.want)
	}
}
