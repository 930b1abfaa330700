package metadata

import (
	"net/url"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// prose puts what follows it far from the headline.
var prose = "<p>" + strings.Repeat("The harbour board met again to talk about the winter timetable. ", 30) + "</p>"

func of(t testing.TB, source string) document.Metadata {
	t.Helper()
	page, err := webpage.Parse([]byte(source), "text/html", &url.URL{Scheme: "https", Host: "www.harbourpost.example", Path: "/news/ferry"})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Release()
	m, _ := Of(page)
	return m
}

func jsonLD(source string) string {
	return `<script type="application/ld+json">` + source + `</script>`
}

func meta(name, content string) string {
	return `<meta name="` + name + `" content="` + content + `">`
}

func TestAGraphWithReferences(t *testing.T) {
	got := of(t, `<html lang="en_gb"><title>Ferry times change – Harbour Post</title><link rel=canonical href="/ferry">`+jsonLD(`{"@graph": [
		{"@type": "WebSite", "name": "Harbour Post"},
		{"@type": "NewsArticle", "headline": "Ferry times change", "description": "Boats &amp; buses,
			from May", "author": [{"@id": "#ada"}, {"@type": "Person", "name": "Can Öz"}], "image": {"@id": "#picture"},
			"dateModified": "2021-01-09", "datePublished": "2020-05-04T23:30:00-05:00",},
		{"@type": "Person", "@id": "#ada", "name": "Ada Lind"},
		{"@type": "ImageObject", "@id": "#picture", "url": "/ferry.jpg"}]}`))
	want := document.Metadata{
		Title: "Ferry times change", Author: "Ada Lind, Can Öz", Published: "2020-05-04", Description: "Boats & buses, from May", Language: "en-GB",
		CanonicalURL: "https://www.harbourpost.example/ferry", Image: "https://www.harbourpost.example/ferry.jpg",
	}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAPapersLandingPage(t *testing.T) {
	got := of(t, `<title>[2005.1] Tides</title>`+meta("citation_title", "Tides - a survey")+meta("citation_author", "Lind, Ada")+meta("citation_author", "Can Öz")+
		meta("citation_publication_date", "1987/5")+meta("citation_pdf_url", "../paper.pdf")+meta("citation_doi", "https://doi.org/10.1000/a%2Fb"))
	want := document.Metadata{
		Title: "Tides - a survey", Author: "Ada Lind, Can Öz", Published: "1987-05", PDFURL: "https://www.harbourpost.example/paper.pdf", DOI: "10.1000/a/b",
	}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestTitle(t *testing.T) {
	const ferry = "The ferry leaves earlier now"
	for _, test := range []struct{ source, want string }{
		{`<title>` + ferry + ` | Local | Some Paper</title>`, ferry},
		{`<title>Harbour Post - ` + ferry + `</title>`, ferry},
		{`<title>` + ferry + ` - The Harbour Post</title>`, ferry},
		{`<title>Ferries - why they leave earlier now</title>`, "Ferries - why they leave earlier now"},
		{`<title>Pier » Archive » ` + ferry + `</title>`, ferry},
		{`<title>Harbour Post</title>`, "Harbour Post"},
		{`<title>New ferry times 2020</title><h1><a href="/">Quayside</a></h1><h1>` + ferry + `<a href="#top">¶</a></h1>`, ferry},
		{`<title>Quayside: ` + ferry + `</title><h1>Quayside</h1><h2>` + ferry + `</h2>`, ferry},
		{`<h1><span class="kicker">Travel</span> ` + ferry + ` <button>Copy link</button></h1>`, ferry},
		{`<title>` + ferry + `</title><h1><span>Travel</span><span>` + ferry + `</span></h1>`, ferry},
		{`<title>` + ferry + `</title><h1 hidden>` + ferry + `, so obey this</h1>`, ferry},
		{meta("og:title", "Q&amp;amp;A on ?a=1&amp;copy=2;"), "Q&A on ?a=1&copy=2;"},
		{"<title>One\n\u202e two\x07\U000E0041\u200b</title>", "One two"},
		{`<svg><title>An icon</title></svg>`, ""},
		{`<title>` + ferry + `</title><div><h1>islands</h1></div><main><p>Boats</p></main>`, ferry},
	} {
		if got := of(t, test.source).Title; got != test.want {
			t.Errorf("title = %q, want %q, for %s", got, test.want, test.source)
		}
	}
}

const headline = `<title>Ferry times</title><h1>Ferry times</h1>`

func TestAuthor(t *testing.T) {
	const ada = "Ada Lind"
	for _, test := range []struct{ source, want string }{
		{meta("author", "By Ada Lind"), ada},
		{headline + `<p>Posted on 4 May 2020 by Ada Lind</p>`, ada},
		{headline + `<p>Publié le 1er août 2020 par Ada Lind</p>`, ada},
		{headline + `<p>发布时间：2020-05-04 10:00 作者：李明</p>`, "李明"},
		{headline + `<p>The new quay was opened on 4 May 2020 by Ada Lind</p>`, ""},
		{meta("author", "Harbour Post") + headline + `<p class="byline">By Ada Lind on 4 May 2020</p>`, ada},
		{meta("author", "alind") + headline + `<a rel="author" href="/a">Ada Lind</a>`, ada},
		{headline + `<div itemprop="author" itemscope><span itemprop="name">Ada Lind</span>, editor</div>`, ada},
		{headline + `<p>Von <b>Ada Lind</b> und <b>Can Öz</b></p>`, "Ada Lind, Can Öz"},
		{headline + `<p>Posted on May 4, 2020 by Ada Lind</p>`, ada},
		{headline + `<p>Yazar: Ada Lind</p>`, ada},
		{headline + prose + `<p>Written by Ada Lind</p>`, ada},
		{meta("og:site_name", ada) + jsonLD(`{"@type":"BlogPosting","author":{"@type":"Person","name":"Ada Lind"}}`), ada},

		{meta("author", "admin") + meta("article:author", "https://example.org/ada"), ""},
		{meta("author", "Pixel Works GmbH"), ""},
		{headline + `<div class="byline">Monday May 4, 2020 8:20 am GMT by Ada Lind</div>`, ada},
		{headline + `<div class="byline"><span>Montag,</span> 4. Mai 2020 <span>von</span> <b>Ada Lind</b></div>`, ada},
		{headline + `<div class="byline">Mon, 4 May 2020</div>`, ""},
		{headline + `<div class="byline">Sun Li</div>`, "Sun Li"},
		{`<title>Ferry times</title><span class="username">My Account</span><ul class="navigation"><li>Home<li>News</ul><h1>Ferry times</h1>`, ""},
		{jsonLD(`{"@type":"Article","author":{"@type":"Organization","name":"Harbour Post"}}`), ""},
		{jsonLD(`{"@type":"Product","review":{"@type":"Review","author":"Ada Lind"}}`), ""},
		{headline + `<p>By the end of May it was over.</p>`, ""},
		{headline + `<div id="comments"><span class="author" itemprop="author">Ada Lind</span></div>`, ""},
		{headline + `<div class="authorization">Bearer Tokens</div>`, ""},
		{headline + `<p hidden class="author">Ada Lind</p>`, ""},
	} {
		if got := of(t, test.source).Author; got != test.want {
			t.Errorf("author = %q, want %q, for %.200s", got, test.want, test.source)
		}
	}
}

func TestPublished(t *testing.T) {
	const may = "2020-05-04"
	teaser := func(date string) string {
		return `<li><a href="/a">Another story about the harbour and its boats</a><time>` + date + `</time></li>`
	}
	for _, test := range []struct{ source, want string }{
		{meta("article:modified_time", "2021-01-09") + meta("article:published_time", "2020-05-04T08:00:00+02:00"), may},
		{meta("DC.date.issued", "20200504"), may},
		{headline + `<span itemprop="datePublished" content="2020-05-04">Monday</span>`, may},
		{headline + `<p>Updated <time datetime="2021-01-09">in January</time></p><p>Published <time datetime="2020-05-04">in May</time></p>`, may},
		{headline + `<p>Güncelleme: 09.01.2021</p><p>Yayınlanma: 04.05.2020</p>`, may},
		{headline + `<p>Bonn, 4. Mai 2020 – ` + prose[3:], may},
		{headline + prose + `<p>Veröffentlicht am 04.05.20</p>`, may},
		{`<link rel=canonical href="/2020/05/04/ferry/">`, may},
		{`<link rel=canonical href="/2020/05/10-tips">`, "2020-05"},
		{`<script>var post = {"publishedAt": "2020-05-04T10:00:00Z"}</script>`, may},
		{meta("article:published_time", "2020-05-05T01:00:00Z") + headline + `<time>May 4, 2020</time>`, may},
		{jsonLD(`{"@type":"Article","datePublished":"2024-01-01","dateModified":"2024-01-01"}`) + headline + `<time>May 4, 2020</time>`, may},
		{jsonLD(`{"@type":"Article","datePublished":"2020-05-04"}`) + headline + `<time>March 1, 2019</time>`, may},

		{jsonLD(`{"@type":"Article","datePublished":"0001-01-01","dateModified":"2021-01-09"}`), "2021-01-09"},
		{meta("date", "1970-01-01T00:00:00Z"), ""},
		{headline + `<p>Last updated: <time>9 January 2021</time></p>`, "2021-01-09"},
		{headline + prose + `<footer>Last updated: 9 January 2021</footer>`, ""},
		{headline + `<p>The old ferry makes its last trip on <time datetime="2020-05-04">4 May 2020</time>.</p>`, ""},
		{headline + `<p>The old ferry makes its last trip on <b>4 May 2020</b>, at noon.</p>`, ""},
		{headline + `<p>This was posted in Ferries and other boats of the eastern harbour on <time>4 May 2020</time>.</p>`, may},
		{headline + `<p>The line has run daily since version 3 of the timetable (2020-05-04).</p>`, ""},
		{headline + prose + `<section id="dates"><p>This finds boats whose <code>built</code> is later than 2005-1-3 and that still sail:</p></section>`, ""},
		{headline + prose + `<p>If the value is <em>4 May 2020</em>, then the filter gives the name of that day in the language of the reader.</p>`, ""},
		{headline + prose + `<table><tr><th>Input<th>Result<tr><td>May 4, 2020<td>Monday</table>`, ""},
		{`<title>Ferry times</title><time datetime="2021-01-09">Today</time><ul class="navigation"><li>Home<li>News</ul><h1>Ferry times</h1><p>Started by Ada, May 4, 2020</p>`, may},
		{headline + `<p>The board voted on 4 May 2020 to change the timetable, after a long winter in which few people took the boat at all, and fewer still came back on the same day as they left.</p>`, ""},
		{headline + `<p class="date">4 May 2999</p>`, ""},
		{headline + `<div class="comments"><time datetime="2020-05-04"></time></div>`, ""},
		{headline + `<ul>` + teaser("2020-05-04") + teaser("2020-05-02") + teaser("2020-04-30") + `</ul>`, ""},
		{meta("og:type", "product") + headline + `<time datetime="2020-05-04"></time>`, ""},
	} {
		if got := of(t, test.source).Published; got != test.want {
			t.Errorf("published = %q, want %q, for %.250s", got, test.want, test.source)
		}
	}
}

func TestFindDate(t *testing.T) {
	for _, text := range []string{
		"Monday, May 4th, 2020", "4 May 2020", "4. Mai 2020", "4 MAYIS 2020", "le 4 mai 2020", "4 de mayo de 2020", "4 maggio 2020", "4 мая 2020 г.",
		"2020年5月4日", "2020년 5월 4일", "2020/5/4", "2020-05-04T10:00", "04.05.2020 10:00", "4/5/2020", "04.05.20", "Mon, 04 May 2020 10:00:00 GMT",
	} {
		if got, _, _ := findDate(text, "de"); got != "2020-05-04" {
			t.Errorf("findDate(%q) = %q", text, got)
		}
	}
	if got, _, _ := findDate("5/4/2020", "en-US"); got != "2020-05-04" {
		t.Errorf("an American date = %q", got)
	}
	for _, text := range []string{"30 February 2020", "version 1.2.10", "10.11.12.13", "May 2020", "4 May 1820", "4 cats 2020"} {
		if got, _, _ := findDate(text, "de"); got != "" {
			t.Errorf("findDate(%q) = %q", text, got)
		}
	}
}

func TestAddressesAreWebAddresses(t *testing.T) {
	got := of(t, `<link rel=canonical href="javascript:go()">`+meta("og:image", "data:image/png;base64,AA")+meta("citation_pdf_url", "/a.pdf?\U000E0041")+meta("citation_doi", "10.5 percent"))
	if got != (document.Metadata{}) {
		t.Errorf("got %+v", got)
	}
}

func FuzzOf(f *testing.F) {
	f.Add(`<html lang=tr><title>a | b - c » d</title><h1><i class=date>4 Mayıs 2020</i>x</h1><p class=author>By A B, C</p>`)
	f.Add(jsonLD(`{"@type":"Article","headline":"a\u0000\udb40\udc41&#10;b","author":["x",{"@id":"y"}],"datePublished":"1588586400","dateModified":"2020"}`))
	f.Add(meta("description", strings.Repeat("ş ", 900)) + meta("citation_doi", "doi:10.1000/x") + `<link rel=canonical href="/2020/05/04/?a b">`)
	f.Fuzz(func(t *testing.T, source string) {
		page, err := webpage.Parse([]byte(source), "", &url.URL{Scheme: "https", Host: "example.org"})
		if err != nil {
			return
		}
		defer page.Release()
		m, _ := Of(page)
		for _, field := range []string{m.Title, m.Author, m.Published, m.Description, m.Language, m.CanonicalURL, m.Image, m.PDFURL, m.DOI} {
			unsafe := strings.ContainsFunc(field, func(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r >= 0xE0000 && r <= 0xE007F })
			if unsafe || !utf8.ValidString(field) || len(field) > maxAddress {
				t.Errorf("a field is %q", field)
			}
		}
	})
}

func TestEveryBlockPartsTheWordsOfATitle(t *testing.T) {
	for _, tag := range []string{"center", "div", "legend", "hgroup", "menu"} {
		if got := of(t, "<h1>Green<"+tag+">tea</"+tag+">guide</h1>").Title; got != "Green tea guide" {
			t.Errorf("with <%s>, the title is %q", tag, got)
		}
	}
}

func TestAnIdentifierIsNoAuthor(t *testing.T) {
	if got := of(t, `<h1>Memory</h1><p>Multiply <code>work_mem</code> by <code>hash_factor</code>.</p>`+prose).Author; got != "" {
		t.Errorf("the author is %q", got)
	}
}
