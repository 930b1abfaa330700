package passage

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

var (
	withLinks = markdown.Options{Links: true}
	o200k     = sync.OnceValue(codec.NewO200kBase)
)

func realTokens(t testing.TB, text string) int {
	t.Helper()
	count, err := o200k().Count(text)
	if err != nil {
		t.Fatal(err)
	}
	return count
}

func heading(level int, title string, anchors ...string) document.Block {
	return document.Block{Kind: document.Heading, Level: level, Spans: document.Plain(title), Anchors: anchors}
}

func paragraph(text string) document.Block {
	return document.Block{Spans: document.Plain(text)}
}

func code(text string) document.Block {
	return document.Block{Kind: document.Code, Language: "go", Text: text}
}

// table takes each row as its cells with commas between them.
func table(rows ...string) document.Block {
	block := document.Block{Kind: document.Table}
	for _, row := range rows {
		var cells []document.Cell
		for cell := range strings.SplitSeq(row, ",") {
			cells = append(cells, document.Plain(cell))
		}
		block.Rows = append(block.Rows, cells)
	}
	return block
}

// series returns count values, made from the numbers 0 and up.
func series[T any](count int, value func(i int) T) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = value(i)
	}
	return values
}

var prose = map[string]string{
	"English":    "The ferry leaves the harbour at dawn, weather permitting. Passengers who miss it can wait for the afternoon boat, although it doesn't call at the smaller islands.",
	"Turkish":    "Vapur, hava izin verirse şafakta limandan ayrılır. Kaçıran yolcular öğleden sonraki seferi bekleyebilir, ancak o küçük adalara uğramaz.",
	"Finnish":    "Lautta lähtee satamasta aamunkoitteessa sään salliessa. Myöhästyneet matkustajat voivat odottaa iltapäivän vuoroa, joka ei kuitenkaan pysähdy pienemmillä saarilla.",
	"Polish":     "Prom wypływa z portu o świcie, jeśli pozwala na to pogoda. Spóźnieni pasażerowie mogą zaczekać na popołudniowy rejs, który omija mniejsze wyspy.",
	"Japanese":   "フェリーは天候が良ければ夜明けに港を出ます。乗り遅れた乗客は午後の便を待つこともできますが、その便は小さな島には寄りません。",
	"Korean":     "여객선은 날씨가 좋으면 새벽에 항구를 떠납니다. 배를 놓친 승객은 오후 배를 기다릴 수 있지만 그 배는 작은 섬에는 들르지 않습니다.",
	"Hebrew":     "המעבורת יוצאת מהנמל עם שחר, אם מזג האוויר מאפשר. נוסעים שאיחרו יכולים לחכות לספינה של אחר הצהריים, אך היא אינה עוצרת באיים הקטנים.",
	"Tamil":      "வானிலை அனுமதித்தால் படகு விடியற்காலையில் துறைமுகத்திலிருந்து புறப்படும். தவறவிட்ட பயணிகள் பிற்பகல் படகுக்காகக் காத்திருக்கலாம்.",
	"Amharic":    "ጀልባው አየሩ ጥሩ ከሆነ ጎህ ሲቀድ ከወደቡ ይነሳል። የዘገዩ መንገደኞች የከሰዓቱን ጀልባ መጠበቅ ይችላሉ።",
	"emoji":      "Ship it 🚀🎉 — thanks “all” 👩‍👩‍👧 ✅ ∑ x² ≤ ∞ → done… 🇹🇷 ★★★☆☆ €5 ±0.1°",
	"upper case": "THE SOFTWARE COMES WITHOUT WARRANTIES OF MERCHANTABILITY, NONINFRINGEMENT OR SUITABILITY WHATSOEVER.",
}

// samplePages returns a page of a few thousand tokens for each kind of text.
func samplePages() map[string][]document.Block {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(size int) []byte { return series(size, func(int) byte { return byte(random.UintN(256)) }) }
	lines := func(count int, line func(i int) string) string { return strings.Join(series(count, line), "\n") }
	pages := map[string][]document.Block{
		"code": {code(lines(70, func(i int) string {
			return fmt.Sprintf("func parseHTTPHeader%d(buf []byte) (n int, err error) {\n\tif len(buf) < 0x%x {\n\t\treturn 0, io.ErrShortBuffer // too few\n\t}\n}\n", i, i*977)
		}))},
		"JSON": {code(lines(80, func(i int) string {
			return fmt.Sprintf("    {\n        \"id\": \"%x\",\n        \"price\": %.2f,\n        \"tags\": [\"new\", null]\n    },", noise(8), float64(i)*1.37)
		}))},
		"minified JSON": {code(strings.Join(series(200, func(i int) string { return fmt.Sprintf(`{"k":%d,"ok":true,"v":[%d,-1e3]}`, i, i*i) }), ","))},
		"table": {table(series(150, func(i int) string {
			return fmt.Sprintf("Model X%d,%d.%d GB,2026-03-%02d,in stock", i, random.IntN(900), i%10, i%28+1)
		})...)},
		"drawn table": {code(lines(150, func(i int) string {
			return fmt.Sprintf("+------------+----------------------+\n| %-10d | %20s |", i*i, "ok")
		}))},
		"links": series(80, func(i int) document.Block {
			link := document.Span{Text: "release notes", Link: fmt.Sprintf("https://docs.example.org/v%d/notes.html?ref=%x", i, noise(4))}
			return document.Block{Spans: []document.Span{{Text: "See the "}, link, {Text: " first."}}, In: &document.Container{Kind: document.BulletItem}}
		}),
		"numbers": {paragraph(strings.Join(series(700, func(int) string { return fmt.Sprintf("%.4f", random.NormFloat64()*1e3) }), " "))},
		"base64":  {paragraph(base64.StdEncoding.EncodeToString(noise(3000)))},
		"hex":     {code(hex.Dump(noise(1200)))},
		"genome":  {code(lines(100, func(int) string { return string(series(60, func(int) byte { return "ACGT"[random.IntN(4)] })) }))},
	}
	for name, text := range prose {
		pages[name] = series(30, func(i int) document.Block { return paragraph(strings.Repeat(text+" ", i%5) + text) })
	}
	return pages
}
