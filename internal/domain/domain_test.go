package domain_test

import (
	"testing"

	"github.com/okur-reader/okur/internal/domain"
)

func TestSite(t *testing.T) {
	for want, spellings := range map[string][]string{
		"example.org": {" Example.ORG. ", "www.example.org", "*.example.org", ".example.org", "example.org:8443", "//example.org",
			"HTTPS://www.example.org/a%?b#c", "example.org/a//b", "https://*.example.org/*", `http://example.org\@other.test`},
		"xn--rnek-4qa.com.tr": {"Örnek.com.tr", "https://www.örnek.com.tr/", "xn--rnek-4qa.com.tr"},
		"www.gov.uk":          {"www.gov.uk"},
		"edu":                 {"*.edu", ".edu"},
		"my_site.test":        {"my_site.test"},
		"192.0.2.1":           {"192.0.2.1:80", "::ffff:192.0.2.1"},
		"2001:db8::1":         {"2001:DB8:0::1", "[2001:db8::1]", "http://[2001:db8::1]:8080/"},
		"":                    {"", "*", "a b.org", "a.org,b.org", "a..org", "a*.org", "https://"},
	} {
		for _, typed := range spellings {
			if got, err := domain.Site(typed); got != want || (err != nil) != (want == "") {
				t.Errorf("Site(%q) = %q, %v, want %q", typed, got, err, want)
			}
		}
	}
}

func TestCovers(t *testing.T) {
	for host, want := range map[string]bool{"a.org": true, "x.y.a.org": true, "nota.org": false, "a.org.test": false, "org": false} {
		if domain.Covers("a.org", host) != want {
			t.Errorf("a.org covers %s: want %t", host, want)
		}
	}
	if domain.Covers("2.1", "192.0.2.1") {
		t.Error("part of an IP address was taken for a parent domain")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("https://*.Örnek.org:80/a")
	f.Add("[::1]")
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := domain.Parse(typed)
		if again, _ := domain.Parse(name); err == nil && again != name {
			t.Errorf("%q gives %q, which gives %q", typed, name, again)
		}
	})
}
