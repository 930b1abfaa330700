package reader

import (
	"strings"
	"testing"
)

var pastedURLs = map[string]string{
	"https://example.org/a?b=c#d":            "https://example.org/a?b=c#d",
	"  https://example.org/a \n":             "https://example.org/a",
	"\u200bhttps://example.org/a\u00a0":      "https://example.org/a",
	"<https://example.org/a>":                "https://example.org/a",
	`"example.org"`:                          "https://example.org/",
	"example.org/a?next=https://b.example/":  "https://example.org/a?next=https://b.example/",
	"//example.org/a":                        "https://example.org/a",
	"https:/example.org/a":                   "https://example.org/a",
	`https:\\example.org\a\b?c\d`:            `https://example.org/a/b?c\d`,
	"HTTPS://EXAMPLE.org.:443/A":             "https://example.org/A",
	"http://example.org:080":                 "http://example.org/",
	"example.org:8443/a":                     "https://example.org:8443/a",
	"localhost:8000/a":                       "http://localhost:8000/a",
	"127.0.0.1/a":                            "http://127.0.0.1/a",
	"http://[::FFFF:127.0.0.1]:81/":          "http://127.0.0.1:81/",
	"[2001:DB8:0::1]/a":                      "http://[2001:db8::1]/a",
	"bücher.example/çay?q=şeker tadı#giriş":  "https://xn--bcher-kva.example/%C3%A7ay?q=%C5%9Feker%20tad%C4%B1#giri%C5%9F",
	"https://b%C3%BCcher.example/":           "https://xn--bcher-kva.example/",
	"https://straße.example/":                "https://xn--strae-oqa.example/",
	"https://my_site.r3---sn.example/":       "https://my_site.r3---sn.example/",
	"https://example.org/100%/a%2Fb c":       "https://example.org/100%25/a%2Fb%20c",
	"https://example.org/wiki/A_(b)?x=[1]|2": "https://example.org/wiki/A_(b)?x=[1]|2",
	"https://example.org/a%2Fb|c":            "https://example.org/a%2Fb%7Cc",
	"https://example.org/a/%2e%2E/b/./c":     "https://example.org/b/c",
	"https://example.org//a//b":              "https://example.org//a//b",
	"https://example.org/a\n/b":              "https://example.org/a/b",
	"https://example.org/@user":              "https://example.org/@user",
	"https://example.org/#:~:text=a%2Cb,c":   "https://example.org/#:~:text=a%2Cb,c",
}

func TestParseURLTakesWhatPeoplePaste(t *testing.T) {
	for pasted, want := range pastedURLs {
		if got, err := ParseURL(pasted); err != nil || got.String() != want {
			t.Errorf("ParseURL(%q) = %v, %v; want %s", pasted, got, err, want)
		}
	}
}

func TestParseURLNamesTheFault(t *testing.T) {
	for pasted, want := range map[string]string{
		"":                                   "host name",
		"https://":                           "host name",
		"https://a..example/":                "host name",
		"green tea":                          "malformed",
		"ftp://example.org/":                 "only http and https",
		"file:///etc/hosts":                  "only http and https",
		"javascript:alert(1)":                "only http and https",
		"mailto:someone@example.org":         "only http and https",
		"https://name:secret@example.org/":   "credentials",
		"name@example.org":                   "credentials",
		"https://example.org:99999/":         "port",
		"a.org/" + strings.Repeat("a", 9000): "limit of 8192",
		"a.org/" + strings.Repeat("ç", 2000): "limit of 8192",
	} {
		_, err := ParseURL(pasted)
		if err == nil || RefusalOf(err).Outcome != InvalidURL || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("ParseURL(%.40q) error = %v, want invalid_url about %q", pasted, err, want)
		}
	}
}

// A URL that changed when parsed again could be checked in one form and requested in another.
func FuzzParseURLIsStable(f *testing.F) {
	for pasted := range pastedURLs {
		f.Add(pasted)
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		first, err := ParseURL(pasted)
		if err != nil {
			return
		}
		if second, err := ParseURL(first.String()); err != nil || second.String() != first.String() {
			t.Errorf("%q gives %q and then %v, %v", pasted, first, second, err)
		}
		if strings.ContainsFunc(first.RequestURI(), func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Errorf("%q gives the request line %q", pasted, first.RequestURI())
		}
	})
}
