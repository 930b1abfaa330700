package search

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// wikipediaEditions is a closed list, because the code becomes part of a host name.
const wikipediaEditions = "af am an ar arz as ast az azb ba be bg bn br bs ca ce ceb ckb cs cv cy da de el en eo es et eu fa fi fo fr fy " +
	"ga gd gl gu ha he hi hr ht hu hy ia id ig io is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my " +
	"ne nl nn no oc or pa pl ps pt qu ro ru sa sd si sk sl so sq sr su sv sw ta te tg th tk tl tr tt ug uk ur uz vi war yi yo zh zu"

type wikipedia struct {
	*freeEndpoint
	base      string
	anonymous bool
}

// newWikipedia keeps to Wikimedia's limits, which are higher for a client that
// says how to reach its operator.
func newWikipedia(config Config) *wikipedia {
	perMinute := 10
	if contact := oneLine(config.Contact); contact != "" {
		perMinute = 200
		if !strings.Contains(config.UserAgent, contact) {
			config.UserAgent += " (" + contact + ")"
		}
	}
	return &wikipedia{
		newFreeEndpoint(newEndpoint("Wikipedia", config), perMinute, time.Minute),
		cmp.Or(config.WikipediaURL, "https://{language}.wikipedia.org"),
		oneLine(config.Contact) == "",
	}
}

// editionFor goes by the language, or by an edition named in include_domains.
func editionFor(req *request, results *Results) string {
	code := req.locale.language
	code = cmp.Or(map[string]string{"nb": "no", "fil": "tl"}[code], code)
	if listed(wikipediaEditions, code) {
		return code
	}
	if code != "" {
		results.note("Okur knows no Wikipedia in the language %s, so another edition was searched.", code)
	}
	for _, name := range req.domains.include {
		if code, ok := strings.CutSuffix(name, ".wikipedia.org"); ok && listed(wikipediaEditions, code) {
			return code
		}
	}
	return "en"
}

func (w *wikipedia) search(ctx context.Context, req *request, results *Results) error {
	edition := editionFor(req, results)
	if !req.domains.admits(edition + ".wikipedia.org") {
		return nil // the filter would drop whatever it found
	}
	site := strings.ReplaceAll(w.base, "{language}", edition)
	r, err := w.get(ctx, site+"/w/api.php", url.Values{
		"action": {"query"}, "list": {"search"}, "format": {"json"},
		"srlimit":  {strconv.Itoa(req.hitsToAsk())},
		"srsearch": {queryLimit{characters: 300, words: 100}.fit(req.text, w.name, results)},
	})
	if err != nil {
		return err
	}
	var answer struct {
		Error *struct{ Code text }
		Query struct {
			Search []struct{ Title, Snippet, Timestamp text }
		}
	}
	if err := w.decode(r, &answer); err != nil {
		if w.anonymous && (r.status == http.StatusForbidden || r.status == http.StatusTooManyRequests) {
			return fmt.Errorf("%w; Wikimedia's policy asks for a way to reach the operator, which --contact sets", err)
		}
		return err
	}
	if answer.Error != nil {
		return fmt.Errorf("%s refused the search (%s); try again later, or with a simpler query", w.name, answer.Error.Code.label())
	}
	if answer.Query.Search == nil {
		return w.unexpected()
	}
	for _, hit := range answer.Query.Search {
		article := url.URL{Path: "/wiki/" + strings.ReplaceAll(string(hit.Title), " ", "_")}
		results.Hits = append(results.Hits, Hit{string(hit.Title), site + article.EscapedPath(), hit.Snippet.withoutMarkup(), hit.Timestamp.date()})
	}
	return nil
}
