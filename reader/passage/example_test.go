package passage_test

import (
	"fmt"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

func ExampleRank() {
	page := passage.Source{URL: "https://example.org/tea", Blocks: []document.Block{
		{Kind: document.Heading, Level: 2, Spans: document.Plain("Black tea"), Anchors: []string{"black"}},
		{Spans: document.Plain("Steep it in boiling water.")},
		{Kind: document.Heading, Level: 2, Spans: document.Plain("Green tea"), Anchors: []string{"green"}},
		{Spans: document.Plain("Steep it at 80 °C.")},
	}}
	best := passage.Rank("How do I steep green tea?", []passage.Source{page}, 1, markdown.Options{})[0][0]
	fmt.Println(best.Text, best.HeadingPath, best.URL)
	// Output: Steep it at 80 °C. [Green tea] https://example.org/tea#green
}
