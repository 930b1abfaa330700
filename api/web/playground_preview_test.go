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
	"[tea](https://a.example/?x=1&y=\"2\" 'title')": `<a href="https://a.example/?x=1&amp;y=%222%22" target="_blank" rel="noreferrer">tea</a>`,
	"![a *pot*](https://a.example/p.png)":           `rel="noreferrer">[image] a <em>pot</em></a>`,
	"<https://a.example/>":                          `rel="noreferrer">https://a.example/</a>`,
	"[x](JaVa&#115;cript:alert(1))":                 "<a>x</a>",
	"![x](data:image/png;base64,AAAA)":              "<a>[image] x</a>",
	"[x](/https://a.example/) [y](http:/extract)":   "<a>x</a> <a>y</a>",
	"a <b onclick=x>b":                              "a &lt;b onclick=x&gt;b",
	"<script>\nalert(1)\n</script>":                 "<pre>&lt;script&gt;\nalert(1)\n&lt;/script&gt;",
	"| a |\n|--:|\n| b<br>~~c~~ |":                  `<td align="right">b<br><del>c</del></td>`,
	"```\"><img>\n<img>\n```":                       "&lt;img&gt;\n</code></pre>",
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
	tags := strings.Fields("p a em strong del code pre br hr blockquote ul ol li h1 h2 h3 h4 h5 h6 table thead tbody tr th td")
	attributes := strings.Fields("a.href a.target a.rel ol.start th.align td.align code.class")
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
