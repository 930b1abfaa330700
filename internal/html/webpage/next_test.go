package webpage_test

import "testing"

func TestNextPage(t *testing.T) {
	const site = "https://example.org"
	for _, tt := range []struct{ name, at, markup, want string }{
		{"WordPress", "/tides/", `<div class="page-links">Pages: <span>1</span> <a href="/tides/2/">2</a> <a href="/tides/3/">3</a></div>`, "/tides/2/"},
		{"its second page", "/tides/2/", `<a href="/tides/">1</a> <a href="/tides/3/">3</a>`, "/tides/3/"},
		{"its last page", "/tides/3/", `<a href="/tides/">1</a> <a href="/tides/2/">2</a>`, ""},
		{"only in the head", "/tides/2/", `<link rel="next" href="/tides/3/">`, "/tides/3/"},
		{"a blog's index", "/", `<a href="/page/2/">Older posts</a>`, "/page/2/"},
		{"Drupal counts from 0", "/news", `<a href="?page=0">1</a> <a href="?page=1" title="Go to page 2"><span>Page</span> 2</a>`, "/news?page=1"},
		{"a query, with tracking", "/s?q=tide&utm_source=x", `<a href="?page=1&q=tide">1</a><a aria-label="Next" href="?page=2&q=tide#top"><svg></svg></a>`, "/s?page=2&q=tide"},
		{"XenForo", "/threads/tides.81/page-7", `<a class="pageNav-jump--next" href="/threads/tides.81/page-8">›</a>`, "/threads/tides.81/page-8"},
		{"phpBB", "/viewtopic.php?t=9&start=15", `<a href="?t=9">1</a><a href="?t=9&start=45">4</a><a rel="next" href="?t=9&start=30&sid=a">»</a>`, "/viewtopic.php?t=9&start=30&sid=a"},
		{"a file for each page", "/a/5512.html", `<a href="5512_2.html">下一页</a>`, "/a/5512_2.html"},
		{"German", "/kultur/ebbe", `<a href="/kultur/ebbe/seite-2">Nächste Seite</a>`, "/kultur/ebbe/seite-2"},
		{"a cursor", "/r/boats?after=a1", `<a rel="nofollow next" href="?after=b2">next ›</a>`, "/r/boats?after=b2"},
		{"the next post", "/tides/", `<link rel="next" href="/winds/"><a rel="next" href="/winds/">Next</a>`, ""},
		{"the next post by id", "/?p=12", `<a rel="next" href="/?p=13">Next post</a>`, ""},
		{"the next issue", "/issues/412", `<a rel="next" href="/issues/413">Next</a>`, ""},
		{"the next chapter", "/book/ch-1.html", `<link rel="next" title="Winds" href="ch-2.html">`, ""},
		{"more comments", "/tides/", `<a href="/tides/comment-page-2/">Next</a>`, ""},
		{"another search", "/s?q=tide", `<a href="?q=wind&page=2">Next</a>`, ""},
		{"another site", "/tides/", `<link rel="next" href="https://example.com/tides/2/">`, ""},
	} {
		got := ""
		if next := servedAt(t, site+tt.at, tt.markup).NextPage(); next != nil {
			got = next.String()[len(site):]
		}
		if got != tt.want {
			t.Errorf("%s: %q, want %q", tt.name, got, tt.want)
		}
	}
}
