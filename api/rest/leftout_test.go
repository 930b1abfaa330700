package rest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/testsite"
)

// storyWithComments is an article under which one reader mentions a recall.
func storyWithComments() string {
	var page strings.Builder
	page.WriteString(`<!doctype html><title>Tea</title><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav><main><article><h1>Tea</h1>`)
	for i := range 12 {
		fmt.Fprintf(&page, "<p>In step %d the leaves are spread out in the shade, turned by hand every hour, and left until they are soft enough to roll without breaking.</p>", i)
	}
	page.WriteString(`</article><section id="comments" class="comments"><h2>Comments</h2>`)
	for i, text := range []string{"Thanks for this.", "The blue kettle was recalled in March.", "I will try it tomorrow."} {
		fmt.Fprintf(&page, `<div class="comment"><div class="comment-author">reader%d</div><p>%s</p><a href="#reply">Reply</a></div>`, i, text)
	}
	return page.String() + "</section></main><footer>All rights reserved.</footer>"
}

func TestEveryRouteSaysWhatWasLeftOut(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: storyWithComments()}})
	o := start(t)
	o.provider.list(site.URL)
	page := o.page(fields{"urls": site.URL})
	if len(page.LeftOut) != 1 || page.LeftOut[0].Label != "Comments" || page.LeftOut[0].Tokens < 15 || strings.Contains(page.RawContent, "recalled") {
		t.Fatalf("left_out = %v beside %q", page.LeftOut, page.RawContent)
	}
	if hit := o.search(fields{"query": "leaves"}).Results[0]; hit.LeftOut == nil || len(*hit.LeftOut) != 1 {
		t.Errorf("a search result's left_out = %v", hit.LeftOut)
	}
	line := fmt.Sprintf(`[Okur: left out of the main content: "Comments" (%d tokens). Read with scope: page to get it.]`+"\n", page.LeftOut[0].Tokens)
	for route, text := range map[string]string{
		"one page":   o.call(http.MethodGet, "/"+site.URL, "", nil).body,
		"Open WebUI": post[[]wire.OpenWebUIDocument](o, "/open-webui/load", fields{"urls": site.URL})[0].PageContent,
	} {
		if !strings.HasSuffix(text, line) {
			t.Errorf("%s gives %q", route, text)
		}
	}
	if body := o.call(http.MethodGet, "/extract?scope=page&url="+site.URL, "", nil).body; !strings.Contains(body, `"left_out":[]`) {
		t.Errorf("with scope page, the answer is %s", body)
	}
	found := o.page(fields{"urls": site.URL, "query": "which kettle was recalled"})
	if p := found.Passages[0]; p.LeftOut == nil || !strings.Contains(p.Text, "recalled in March") || !strings.HasPrefix(found.RawContent, "[Okur: from text left out") {
		t.Errorf("the query gives %q", found.RawContent)
	}
}
