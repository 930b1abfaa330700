package content_test

import (
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/markdown"
)

// The model trained on these pages, so the floors say nothing about new ones
// (tools/train -check does). They catch a feature, parser or converter that no
// longer fits the compiled-in model.
func TestQualityOnTheCorpora(t *testing.T) {
	if testing.Short() {
		t.Skip("reads all the corpora")
	}
	floors := map[string]float64{"wcxb-dev": 0.888, "zyte-dev": 0.948, "trafilatura-dev": 0.937, "defuddle": 0.935, "readability": 0.96}
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "*")
	if err != nil {
		t.Fatal(err)
	}
	matches := map[string][]corpus.Match{}
	for i := range records {
		record := &records[i]
		page, err := webpage.Parse([]byte(record.HTML), corpus.ContentType, nil)
		if err != nil {
			t.Fatalf("%s: %v", record.ID, err)
		}
		blocks := content.Main(page, metadata.Headline(page)).Blocks
		matches[record.Corpus] = append(matches[record.Corpus], record.Compare(markdown.Write(blocks, markdown.Options{Links: true})))
		page.Release()
	}
	for name, floor := range floors {
		f1 := corpus.Total(name, matches[name]).F1
		t.Logf("%s: F1 %.4f", name, f1)
		if f1 < floor {
			t.Errorf("%s: F1 is %.3f, under %.3f", name, f1, floor)
		}
	}
}
