package rest

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func TestEveryRealPageGoesThroughExtract(t *testing.T) {
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "*")
	if err != nil {
		t.Fatal(err)
	}
	site := testsite.New(t, testsite.Pages{"/saved": {Handler: func(w http.ResponseWriter, r *http.Request) {
		i, _ := strconv.Atoi(r.URL.RawQuery)
		w.Header().Set("Content-Type", corpus.ContentType)
		_, _ = io.WriteString(w, records[i].HTML)
	}}})
	// A page that refreshes to its old home stops here, before any name is looked up.
	o := start(t, func(c *reader.Config, _ *Config) {
		c.SiteRule = func(host string) reader.SiteRule {
			return reader.SiteRule{Block: !strings.HasPrefix(site.URL, "http://"+host+":")}
		}
	})

	outcomes := map[wire.Outcome]int{}
	for i, record := range records {
		answer := o.extract(fields{"urls": fmt.Sprintf("%s/saved?%d", site.URL, i), "render": "never"})
		outcomes["ok"] += len(answer.Results)
		for _, failure := range answer.FailedResults {
			outcomes[failure.Outcome]++
			t.Logf("%s %s %d: %s", record.Corpus, record.ID, len(record.Text), failure.Error)
			// Only the page's own words, or its lack of them, may keep it unread.
			declared := strings.Contains(failure.Error, "declares a paywall") || failure.Outcome == "ai_input_refused" || failure.FinalURL != nil
			textless := failure.Outcome == "needs_browser" || strings.Contains(failure.Error, "no text")
			if !declared && !textless {
				t.Errorf("%s %s: %s", record.Corpus, record.ID, failure.Error)
			}
		}
	}
	if t.Log(outcomes); outcomes["needs_browser"]+outcomes["no_content"] > len(records)/50 {
		t.Errorf("too many pages gave no text: %v", outcomes)
	}
}
