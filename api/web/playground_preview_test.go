package web

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

var previewCases = map[string]string{
	"[tea](https://a.example/?x=1&y=\"2\" 'title')":         `<a href="https://a.example/?x=1&amp;y=%222%22" target="_blank" rel="noreferrer">tea</a>`,
	"![a *pot*](https://a.example/p.png)":                   `rel="noreferrer">[image] a <em>pot</em></a>`,
	"<https://a.example/>":                                  `rel="noreferrer">https://a.example/</a>`,
	"[x](JaVa&#115;cript:alert(1))":                         "<a>x</a>",
	"![x](data:image/png;base64,AAAA)":                      "<a>[image] x</a>",
	"[x](/https://a.example/) [y](http:/extract)":           "<a>x</a> <a>y</a>",
	"a <b onclick=x>b":                                      "a &lt;b onclick=x&gt;b",
	"<script>\nalert(1)\n</script>":                         "<pre>&lt;script&gt;\nalert(1)\n&lt;/script&gt;",
	"| a |\n|--:|\n| b<br>~~c~~ |":                          `<td align="right">b<br><del>c</del></td>`,
	"<sup onclick=x>a</sup> <SUB>":                          "&lt;sup onclick=x&gt;a</sup> &lt;SUB&gt;",
	"[![pot](https://a.example/p.png)](https://b.example/)": `b.example/" target="_blank" rel="noreferrer">[image] pot</a>`,

	"$f(x^*) = g(y^*)$":                      `<code class="tex">$f(x^*) = g(y^*)$</code>`,
	`$$\{a\} \\ \$ <b>_c_$$`:                 `<code class="tex">$$\{a\} \\ \$ &lt;b&gt;_c_$$</code>`,
	"$a*b*c$2":                               `<code class="tex">$a*b*c$</code>2`,
	"$$\na_1 *b*\n- c\n$$\n*d*":              "<pre class=\"tex\">$$\na_1 *b*\n- c\n$$\n</pre>\n<p><em>d</em>",
	"$$\n\n*open*":                           "<em>open</em>",
	"$5 or *just* $6, **$7**/**$8**":         "$5 or <em>just</em> $6, <strong>$7</strong>/<strong>$8</strong>",
	`\$a *b*\$`:                              "$a <em>b</em>$",
	"a[^7] b[^<i>]":                          "a<sup>[7]</sup> b<sup>[&lt;i&gt;]</sup>",
	"[^7]: Ibid.\n\n    More.\n\nAfter":      "<span>[7]</span>\n<p>Ibid.</p>\n<p>More.</p>\n</div>\n<p>After",
	"[^<i>]: a":                              "<span>[&lt;i&gt;]</span>",
	"H<sub>2</sub>O<sup>+</sup><del>.</del>": "H<sub>2</sub>O<sup>+</sup><del>.</del>",
	"- [x] a\n- [ ] b":                       "disabled checked> a</li>\n<li><input type=\"checkbox\" aria-label=\"Done\" disabled> b",
	"- [x](https://a.example/)":              `rel="noreferrer">x</a>`,

	"```\"><img>\n<img>\n```": "&lt;img&gt;\n</code></pre>",
}

func preview(method, markdown string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	Preview().ServeHTTP(answer, httptest.NewRequest(method, PreviewPath, strings.NewReader(markdown)))
	return answer
}

func TestAPreviewKeepsTheWordsAndDisarmsTheRest(t *testing.T) {
	for markdown, want := range previewCases {
		if got := preview(http.MethodPost, markdown).Body.String(); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q in it", markdown, got, want)
		}
	}
}

func TestAPreviewNamesItsLimits(t *testing.T) {
	if got := preview(http.MethodPost, strings.Repeat("a", maxPreviewBytes+1)); got.Code != http.StatusRequestEntityTooLarge || !strings.Contains(got.Body.String(), "64 KB") {
		t.Errorf("too long a text gives %d %s", got.Code, got.Body)
	}
	if got := preview(http.MethodGet, ""); got.Code != http.StatusMethodNotAllowed {
		t.Errorf("GET gives %d", got.Code)
	}
}

func TestAPreviewRefusesMarkupThatMultiplies(t *testing.T) {
	repeat := strings.Repeat
	for name, markdown := range map[string]string{
		"nested quotes":   repeat(">", 30_000),
		"open lists":      repeat("- ", 1000) + "a" + repeat("\n", 30_000),
		"open footnotes":  repeat("[^a]:", 1000) + "a" + repeat("\n", 30_000),
		"padded rows":     repeat("a|", 900) + "\n" + repeat("-|", 900) + "\n" + repeat("a\n", 20_000),
		"unclosed links":  repeat("[a](", 15_000),
		"one long target": "[a]: https://a.example/" + repeat("a", 30_000) + "\n\n" + repeat("[a]\n", 5000),
		"emphasis":        repeat("*a_\n", 15_000),
	} {
		if got := preview(http.MethodPost, markdown); !strings.Contains(got.Body.String(), "too dense") {
			t.Errorf("%s gives %d", name, got.Code)
		}
	}
	table := "| Tea | Water |\n|---|---|\n" + repeat("| **[Sencha](https://a.example/green-tea.html)** | 80 °C |\n", 1000)
	if got := preview(http.MethodPost, table); strings.Count(got.Body.String(), "<strong>") != 1000 {
		t.Errorf("a long table gives %d", got.Code)
	}
}

func FuzzSafeHTML(f *testing.F) {
	for markdown := range previewCases {
		f.Add(markdown)
	}
	tags := strings.Fields("p a em strong del code pre br hr blockquote ul ol li h1 h2 h3 h4 h5 h6 table thead tbody tr th td sup sub div span input")
	attributes := strings.Fields("a.href a.target a.rel ol.start th.align td.align code.class pre.class div.class " +
		"input.type input.aria-label input.disabled input.checked")
	f.Fuzz(func(t *testing.T, markdown string) {
		rendered := string(safeHTML(markdown))
		for tokens := html.NewTokenizer(strings.NewReader(rendered)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			safe := token.Type == html.TextToken || slices.Contains(tags, token.Data)
			for _, a := range token.Attr {
				scheme, _, _ := strings.Cut(strings.ToLower(a.Val), "://")
				safe = safe && slices.Contains(attributes, token.Data+"."+a.Key) && (a.Key != "href" || scheme == "http" || scheme == "https")
			}
			if !safe {
				t.Fatalf("%s is in %q", token, rendered)
			}
		}
	})
}
