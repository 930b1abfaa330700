package content_test

import (
	"fmt"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
)

// BenchmarkCorpus times Main on real pages, each freshly parsed as in service.
// The time of parsing is left out.
func BenchmarkCorpus(b *testing.B) {
	records, err := corpus.Load(testenv.Shared(b, "corpora"), "[tz]*")
	if err != nil {
		b.Fatal(err)
	}
	for i := 0; b.Loop(); i++ {
		b.StopTimer()
		page := parse(b, records[i%len(records)].HTML)
		b.StartTimer()
		content.Main(page, metadata.Headline(page))
		page.Release()
	}
}

// BenchmarkGrowth shows that ten times the page takes ten times as long.
func BenchmarkGrowth(b *testing.B) {
	run := func(name string, size int, page *webpage.Page) {
		b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				content.Main(page, metadata.Headline(page))
			}
		})
	}
	for _, times := range []int{1, 10} {
		run("rows", 2000*times, parse(b, longTable(2000*times)))
		run("posts", 500*times, parse(b, longThread(500*times)))
		run("sections", 500*times, parse(b, story+numbered("<h2>Part @</h2><p>The river rose again on day @, and the sluice held.</p>", 500*times)))
	}
}
