package robotscache

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"unicode"
)

// maxSignals bounds what one page can have reported. A refusal counts wherever it stands.
const maxSignals = 32

// A Verdict is what a page's headers and meta tags say.
type Verdict struct {
	Refusal       string   // the signal that refuses AI input and where it stands, or ""
	SearchRefused bool     // search=no
	Signals       []string // every signal that applies, such as "noindex"
}

// PageSignals reads a response's Content-Signal, Content-Usage, X-Robots-Tag and
// TDM-Reservation headers, and the page's meta tags. meta returns the content of
// each meta tag with a given name, compared without case; it may be nil.
func PageSignals(botName string, header http.Header, meta func(name string) []string) Verdict {
	var v Verdict
	token := cmp.Or(strings.ToLower(botName), projectToken)
	for _, field := range []string{contentSignal, contentUsage} {
		for _, value := range header.Values(field) {
			v.addPreferences(field, value)
		}
	}
	for _, value := range header.Values("X-Robots-Tag") {
		v.addDirectives("X-Robots-Tag:", value, token)
	}
	v.addReservation(header.Values("Tdm-Reservation"))
	if meta == nil {
		return v
	}
	for _, name := range appendNew([]string{"robots", projectToken}, token) {
		for _, content := range meta(name) {
			v.addDirectives("meta "+name+":", content, token)
		}
	}
	v.addReservation(meta("tdm-reservation"))
	return v
}

func (v *Verdict) addPreferences(field, value string) {
	for _, p := range parsePreferences(value) {
		v.report(p.text)
		v.SearchRefused = v.SearchRefused || p.refusesSearch()
		if p.refusesAI() {
			v.Refusal = cmp.Or(v.Refusal, field+": "+p.text)
		}
	}
}

// addDirectives reads a list such as "noindex, otherbot: noai". A bot's name
// limits what follows it to that bot.
func (v *Verdict) addDirectives(source, list, token string) {
	forUs := true
	for item := range strings.FieldsFuncSeq(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ';' }) {
		if name, rest, ok := strings.Cut(item, ":"); ok && isBotName(strings.TrimSpace(name)) {
			named := productToken(strings.TrimSpace(name))
			forUs = named == token || named == projectToken || named == "robots" || strings.TrimSpace(name) == "*"
			item = rest
		}
		if forUs {
			v.addWords(source, strings.FieldsFunc(item, func(r rune) bool { return r == ':' || r == '"' || unicode.IsSpace(r) }))
		}
	}
}

// isBotName tells a name before a colon from a directive, and from
// the hours in the date of unavailable_after.
func isBotName(name string) bool {
	if strings.Trim(name, "0123456789-t") == "" || strings.ContainsAny(name, " \t") {
		return false
	}
	switch name {
	case "unavailable_after", "unavailable-after", "noai", "noimageai", "noindex", "nofollow", "nosnippet", "noarchive":
		return false
	}
	return !strings.HasPrefix(name, "max-")
}

func (v *Verdict) addWords(source string, words []string) {
	for i, word := range words {
		switch word {
		case "noai":
			v.Refusal = cmp.Or(v.Refusal, source+" noai")
			v.report(word)
		case "noindex", "nosnippet", "noarchive", "noimageai":
			v.report(word)
		case "none":
			if i == 0 || words[i-1] != "max-image-preview" {
				v.report(word)
			}
		case "max-snippet":
			if i+1 == len(words) {
				break
			}
			if limit, err := strconv.Atoi(words[i+1]); err == nil {
				v.report("max-snippet:" + strconv.Itoa(limit))
			}
		}
	}
}

func (v *Verdict) addReservation(values []string) {
	for _, value := range values {
		if value = strings.TrimSpace(value); value == "0" || value == "1" {
			v.report("tdm-reservation=" + value)
		}
	}
}

func (v *Verdict) report(signal string) {
	if len(v.Signals) < maxSignals {
		v.Signals = appendNew(v.Signals, signal)
	}
}
