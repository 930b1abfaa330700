// Package web holds the pages that Okur serves to people.
package web

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/text/language"

	"github.com/okur-reader/okur/internal/botauth"
	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/siterules"
)

// BotConfig is the running configuration that the bot page describes. What is
// not set here, the page does not claim.
type BotConfig struct {
	BotName   string
	UserAgent string
	Contact   string
	PublicURL string

	Signer           *botauth.Signer // nil if requests are not signed
	EgressRanges     []netip.Prefix
	ReverseDNSDomain string

	Pace               pace.Policy   // from (*pace.Pacer).Policy
	RobotsRetry        time.Duration // how long a failed robots.txt is remembered
	MaxPagesPerMinute  int           // of all sites together; 0 is no limit
	SearchPagesPerHost int           // of one host in one search; 0 is no limit
	Browser            bool          // whether JS-only pages are rendered

	SiteRules func() *siterules.Rules // the rules in force now; may be nil
}

var (
	//go:embed bot.html bot.en.html bot.tr.html
	botFiles embed.FS
	//go:embed bot.css
	botStyle string
)

// botTemplates has a template per language. Most servers never show the page,
// so it is parsed on first use.
var botTemplates = sync.OnceValue(func() map[string]*template.Template {
	templates := map[string]*template.Template{}
	for code, spell := range map[string]func(time.Duration) string{"en": englishDuration, "tr": turkishDuration} {
		page := template.New("bot.html").Funcs(template.FuncMap{"duration": spell, "literal": literal})
		templates[code] = template.Must(page.ParseFS(botFiles, "bot.html", "bot."+code+".html"))
	}
	return templates
})

// Bot returns the handler for /bot/, the page that the User-Agent links to.
func Bot(config BotConfig) http.Handler {
	policy := "default-src 'none'; style-src " + hashSource(botStyle) +
		"; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		facts := newBotFacts(config, botLanguage(r))
		var page bytes.Buffer
		if err := botTemplates()[facts.Language].Execute(&page, facts); err != nil {
			http.Error(w, "the page could not be written: "+err.Error(), http.StatusInternalServerError)
			return
		}
		header := w.Header()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Language", facts.Language)
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache") // an opt-out shows as soon as it holds
		header.Add("Vary", "Accept-Language")
		_, _ = page.WriteTo(w)
	})
}

// botLanguage returns the first of English and Turkish that the visitor asks for.
func botLanguage(r *http.Request) string {
	const longest = 256 // the header's parser takes more than linear time
	for _, list := range []string{r.URL.Query().Get("lang"), r.Header.Get("Accept-Language")} {
		tags, _, _ := language.ParseAcceptLanguage(list[:min(len(list), longest)])
		for _, tag := range tags {
			if base, _ := tag.Base(); base.String() == "en" || base.String() == "tr" {
				return base.String()
			}
		}
	}
	return "en"
}
