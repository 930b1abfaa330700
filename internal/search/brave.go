package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
)

// Brave refuses a whole search for a value that is not on its lists.
const (
	braveCountries = "AR AU AT BE BR CA CL DK FI FR DE HK IN ID IT JP KR MY MX NL NZ NO CN PL PT PH RU SA ZA ES SE CH TW TR GB US"
	braveLanguages = "ar eu bn bg ca zh-hans zh-hant hr cs da nl en en-gb et fi fr gl de gu he hi hu is it jp kn ko lv lt " +
		"ms ml mr nb pl pt-br pt-pt pa ro ru sr sk sl es sv ta te th tr uk vi"
)

type brave struct {
	*endpoint
	base string
}

type braveHit struct {
	Title, URL, Description, Age text
	PageAge                      text `json:"page_age"`
}

func newBrave(config Config) (provider, error) {
	b := &brave{newEndpoint("Brave Search", config), cmp.Or(config.BraveURL, "https://api.search.brave.com")}
	b.header.Set("X-Subscription-Token", config.BraveKey)
	return b, nil
}

func (b *brave) search(ctx context.Context, req *request, results *Results) error {
	query, path := b.parameters(req, results), "/res/v1/news/search"
	if !req.news {
		path = "/res/v1/web/search"
		query.Set("result_filter", "web")
		query.Set("text_decorations", "false")
	}
	r, err := b.get(ctx, b.base+path, query)
	if err != nil {
		return err
	}
	if err := braveRefusal(r); err != nil {
		return err
	}
	var answer struct {
		Web     struct{ Results []braveHit } // missing when there are no hits
		Results []braveHit                   // news
	}
	if err := b.decode(r, &answer); err != nil {
		return err
	}
	for _, hit := range append(answer.Web.Results, answer.Results...) {
		published := cmp.Or(hit.PageAge.date(), hit.Age.date())
		results.Hits = append(results.Hits, Hit{hit.Title.withoutMarkup(), string(hit.URL), hit.Description.withoutMarkup(), published})
	}
	return nil
}

func (b *brave) parameters(req *request, results *Results) url.Values {
	limit := queryLimit{characters: 400, words: 50}
	query := url.Values{
		"q":     {req.domains.withSites(limit.fit(req.text, b.name, results), limit)},
		"count": {strconv.Itoa(req.hitsToAsk())},
	}
	if req.period.hasDates() {
		start, end := req.period.closed()
		query.Set("freshness", day(start)+"to"+day(end))
	} else if req.period.named != "" {
		query.Set("freshness", "p"+req.period.named[:1])
	}
	setBraveLocale(query, req, results)
	return query
}

// setBraveLocale leaves nothing to Brave's defaults, English and the US, that the caller has not chosen.
func setBraveLocale(query url.Values, req *request, results *Results) {
	l := req.locale
	if l.language == "" {
		l.language = queryLanguage(req.text, l.country)
	}
	switch code := braveLanguage(l); {
	case listed(braveLanguages, code):
		if query.Set("search_lang", code); req.locale.language == "" {
			results.note("Brave Search was asked for the language %s, going by the query; set language to choose another.", l.language)
		}
	case code != "":
		results.note("Brave Search does not cover the language %s, so it may prefer results in English.", code)
	}
	country := cmp.Or(l.country, l.dialect, homeOf(l.language))
	if !listed(braveCountries, country) {
		if country = "ALL"; l.country != "" {
			results.note("Brave Search does not cover the country %s, so country was ignored.", l.country)
		}
	}
	query.Set("country", country)
}

// homeOf returns the one country in which a language is mostly spoken, if there is one.
func homeOf(code string) string {
	if code == "" || listed("ar de en es fr nl pt zh", code) {
		return ""
	}
	region, _ := language.Make(code).Region()
	return region.String()
}

func braveLanguage(l locale) string {
	switch region := cmp.Or(l.dialect, l.country); {
	case l.language == "ja":
		return "jp"
	case l.language == "no", l.language == "nn":
		return "nb"
	case l.language == "zh" && l.traditional:
		return "zh-hant"
	case l.language == "zh":
		return "zh-hans"
	case l.language == "pt" && region == "PT":
		return "pt-pt"
	case l.language == "pt":
		return "pt-br"
	case l.language == "en" && l.dialect == "GB":
		return "en-gb"
	}
	return l.language
}

// braveRefusal goes by the error's code, because 422 stands for both a bad key and a bad parameter.
func braveRefusal(r *reply) error {
	var answer struct{ Error struct{ Code text } }
	_ = json.Unmarshal(r.body, &answer) // a reply without a code is judged by its status
	switch code := answer.Error.Code; {
	case r.status == http.StatusTooManyRequests:
		return braveLimit(r, code)
	case code == "SUBSCRIPTION_TOKEN_INVALID", r.status == http.StatusUnauthorized:
		return errors.New("the key was rejected by Brave Search; check --brave-key")
	case code == "VALIDATION":
		return errors.New("a parameter was rejected by Brave Search; try without language, country or dates")
	case code != "" && r.status < http.StatusInternalServerError:
		return fmt.Errorf("the search was refused by Brave Search (%d, %s); check the plan of --brave-key", r.status, code.label())
	}
	return nil
}

// braveLimit reads headers that hold two figures each: per second, then per month.
func braveLimit(r *reply, code text) error {
	_, monthlyLimit, _ := strings.Cut(r.header.Get("X-RateLimit-Limit"), ",")
	_, monthlyLeft, _ := strings.Cut(r.header.Get("X-RateLimit-Remaining"), ",")
	nextSecond, nextMonth, _ := strings.Cut(r.header.Get("X-RateLimit-Reset"), ",")
	// A plan without a monthly limit reports 0 of 0.
	if code == "QUOTA_LIMITED" || strings.TrimSpace(monthlyLeft) == "0" && strings.TrimSpace(monthlyLimit) != "0" {
		return fmt.Errorf("the monthly quota at Brave Search is used up; raise the plan, or %s", tryAgain(seconds(nextMonth)))
	}
	return fmt.Errorf("too many searches a second for the plan at Brave Search; %s", tryAgain(cmp.Or(seconds(nextSecond), r.retryAfter())))
}

func seconds(value string) time.Duration {
	count, _ := strconv.ParseUint(strings.TrimSpace(value), 10, 32)
	return time.Duration(count) * time.Second
}
