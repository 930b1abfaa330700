package challenge

import (
	"net/http"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// verificationPhrases are written as fold leaves them.
var verificationPhrases = []string{
	"verify you are human", "verify you are a human", "verify that you are human", "verify that you are a human",
	"verify you're human", "verifying you are human", "confirm you are human", "confirm you are a human",
	"confirm that you are human", "prove you are human", "prove you're human", "human verification",
	"checking your browser", "verifying your browser", "checking if the site connection is secure",
	"are you a robot", "you are not a robot", "you're not a robot", "you are not a bot", "you're not a bot",
	"robot olmadiğiniz", "bot olmadiğinizdan", "güvenlik doğrulamasi", "insan olduğunuzu doğrula",
	"dass sie ein mensch sind", "dass sie kein roboter sind", "sind sie ein roboter",
	"que vous êtes humain", "que vous êtes un humain", "vous n'êtes pas un robot",
	"que eres humano", "que no eres un robot", "que você é humano", "вы не робот",
}

// interstitialPhrases count anywhere on a page that has nothing else to say.
var interstitialPhrases = []string{
	"press & hold to confirm", "press and hold to confirm", "unusual traffic from your", "enter the characters you see",
	"type the characters you see", "complete the security check", "your request is being verified", "checking your browser before",
	"please verify you are human", "please verify you are a human", "please verify that you are", "verify you are human by",
	"verifying you are human", "make sure you're not a robot", "needs to review the security of your connection",
	"robot olmadiğinizi doğrula", "insan olduğunuzu doğrula", "bestätigen sie, dass sie kein roboter", "bestätigen sie, dass sie ein mensch",
}

// An interstitial is short, and has no menu to speak of.
const (
	longestInterstitial = 500
	mostLinks           = 2
)

var navigations = []string{
	"location.reload(", "location.replace(", "location.assign(", ".submit(", "history.go(",
}

func (o *observation) asksForVerification() bool {
	if dom.ContainsAny(o.title, verificationPhrases...) || dom.ContainsAny(o.heading, verificationPhrases...) {
		return !o.isShortArticle()
	}
	return o.links <= mostLinks && (!o.hasField || o.postsCaptcha) && !o.hasMount && !o.hasArticle &&
		len(o.text) <= longestInterstitial && dom.ContainsAny(o.text, interstitialPhrases...)
}

// isShortArticle reports whether the page only writes about verification:
// it has a headline of its own and some prose, within a site.
func (o *observation) isShortArticle() bool {
	const leastWords, leastText = 7, 300
	return (o.hasArticle || o.links > mostLinks) && !o.hasCaptcha && len(o.text) >= leastText &&
		len(strings.Fields(o.heading)) >= leastWords && !dom.ContainsAny(o.heading, requestWords...)
}

var requestWords = []string{"please", "continue", "bitte", "bestätigen", "lütfen", "doğrulayin", "veuillez", "por favor"}

func (o *observation) isBareCaptcha() bool {
	return o.hasCaptcha && !o.hasField
}

func (o *observation) setsCookieAndLeaves() bool {
	return !o.hasMount && slices.ContainsFunc(o.inline, func(script string) bool {
		return writesCookie(script) && (dom.ContainsAny(script, navigations...) || assigns(script, "location.href") || assigns(script, "location"))
	})
}

func setsCookieAndReloads(page *webpage.Page, seen *observation, header http.Header) bool {
	return page.Reloads(header.Get("Refresh")) &&
		(header.Get("Set-Cookie") != "" || page.Pragma("set-cookie") != "" || slices.ContainsFunc(seen.inline, writesCookie))
}

func writesCookie(script string) bool {
	return assigns(script, "document.cookie") || assigns(script, `document["cookie"]`) || assigns(script, "document['cookie']")
}

// assigns reports whether script gives name a value, as against reading it.
func assigns(script, name string) bool {
	for {
		before, after, found := strings.Cut(script, name)
		if !found {
			return false
		}
		script = strings.TrimLeft(after, " \t\n")
		if strings.HasPrefix(script, "=") && !strings.HasPrefix(script, "==") && !endsInName(before) {
			return true
		}
	}
}

func endsInName(code string) bool {
	if code == "" {
		return false
	}
	last := code[len(code)-1]
	return last == '_' || 'a' <= last && last <= 'z'
}
