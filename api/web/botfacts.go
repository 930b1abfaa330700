package web

import (
	"fmt"
	"html/template"
	"net/mail"
	"net/url"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/botauth"
	"github.com/okur-reader/okur/internal/domain"
	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/siterules"
	"github.com/okur-reader/okur/robotscache"
)

// botFacts is what the templates of the bot page are filled with.
type botFacts struct {
	BotConfig
	Language string
	Style    template.CSS

	Renamed        bool // the bot has a name other than Okur
	ContactLink    string
	RangesURL      string
	DirectoryURL   string
	ExampleAddress string // for the host commands
	OptOuts        []siterules.Entry

	RobotsMaxAge, RobotsMinAge, LongestRetryAfter time.Duration
}

func newBotFacts(config BotConfig, language string) botFacts {
	config.PublicURL = strings.TrimRight(config.PublicURL, "/")
	config.EgressRanges = botauth.TidyRanges(config.EgressRanges)
	config.ReverseDNSDomain, _ = domain.Parse(config.ReverseDNSDomain) // no check is offered for a domain that is none
	facts := botFacts{
		BotConfig:         config,
		Language:          language,
		Style:             template.CSS(botStyle),
		Renamed:           !strings.EqualFold(config.BotName, "Okur"),
		ContactLink:       contactLink(config.Contact),
		RangesURL:         config.PublicURL + botauth.RangesPath,
		DirectoryURL:      config.PublicURL + botauth.DirectoryPath,
		ExampleAddress:    "192.0.2.8",
		RobotsMaxAge:      robotscache.MaxAge,
		RobotsMinAge:      robotscache.MinAge,
		LongestRetryAfter: pace.LongestRetryAfter,
	}
	if len(config.EgressRanges) > 0 && config.EgressRanges[0].IsSingleIP() {
		facts.ExampleAddress = config.EgressRanges[0].Addr().String()
	}
	if config.SiteRules != nil {
		facts.OptOuts = config.SiteRules().Public()
	}
	return facts
}

// contactLink returns a link to a web page or a mailbox, or "" for any other text.
func contactLink(contact string) string {
	if u, err := url.Parse(contact); err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		return contact
	}
	if mailbox, err := mail.ParseAddress(strings.TrimPrefix(contact, "mailto:")); err == nil {
		return "mailto:" + mailbox.Address
	}
	return ""
}

// literal escapes text but leaves "+" alone, so that the User-Agent from a log
// can be found in the page's source.
func literal(text string) template.HTML {
	return template.HTML(template.HTMLEscapeString(text))
}

func englishDuration(d time.Duration) string {
	count, unit := inLargestUnit(d, "hour", "minute", "second")
	if count != 1 {
		unit += "s"
	}
	return fmt.Sprintf("%g\u00a0%s", count, unit)
}

func turkishDuration(d time.Duration) string {
	count, unit := inLargestUnit(d, "saat", "dakika", "saniye")
	return strings.Replace(fmt.Sprintf("%g\u00a0%s", count, unit), ".", ",", 1)
}

func inLargestUnit(d time.Duration, hour, minute, second string) (count float64, unit string) {
	switch {
	case d%time.Hour == 0:
		return d.Hours(), hour
	case d%time.Minute == 0:
		return d.Minutes(), minute
	}
	return d.Seconds(), second
}
