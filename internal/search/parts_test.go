package search

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

func TestAnAllowanceHoldsInEveryStretchOfTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := rateLimiter{requests: 10, per: time.Minute}
		var sent []time.Time
		for range 600 {
			if time.Sleep(time.Second); a.take() == 0 {
				sent = append(sent, time.Now())
			}
		}
		if len(sent) != 100 {
			t.Fatalf("%d requests in ten minutes, want 100", len(sent))
		}
		for i := range sent[10:] {
			if span := sent[i+10].Sub(sent[i]); span < time.Minute {
				t.Fatalf("11 requests within %v", span)
			}
		}
	})
}

func TestDates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // its clock starts on 2000-01-01
		for typed, want := range map[text]string{
			"2026-03-01 10:00:00+0000": "2026-03-01", "1 Mar 2026": "2026-03-01", "Sun, 01 Mar 2026 10:00:00 GMT": "2026-03-01",
			"1 hour ago": "1999-12-31", "2 weeks ago": "1999-12-18", "3 months ago": "", "01/03/2026": "", "": "",
		} {
			if got := typed.date(); got != want {
				t.Errorf("%q = %q, want %q", typed, got, want)
			}
		}
	})
}

func TestCountriesAsCallersTypeThem(t *testing.T) {
	for want, spellings := range map[string]string{
		"US": "us,USA,U.S.,united states,The United States", "GB": "uk,GBR,United Kingdom", "TR": "turkey,TÜRKİYE,turkiye",
		"DE": "Germany,Almanya", "JP": "Japonya", "CZ": "czech republic,Czechia", "BA": "bosnia and herzegovina",
		"KR": "south korea", "CI": "Côte d'Ivoire", "LC": "saint lucia", "VN": "Viet Nam", "RS": "serbia", "RU": "russia",
		"YE": "yemen", "ZW": "zimbabwe", "BJ": "benin", "": "EU,ZZ,419,narnia,../",
	} {
		for typed := range strings.SplitSeq(spellings, ",") {
			if got := parseCountry(typed); got != want {
				t.Errorf("%s = %q, want %q", typed, got, want)
			}
		}
	}
}

func TestLanguagesAsCallersTypeThem(t *testing.T) {
	for want, spellings := range map[string]string{
		"en": "EN,english,eng,en_US.UTF-8,İngilizce", "tr": "turkce,tr-TR", "de": "Almanca", "ja": "jp,japanese", "zh": "Chinese,zh-Hans",
		"he": "iw,hebrew", "sr": "serbian", "fil": "tagalog,tl", "": "und,gibberish,x-y,../",
	} {
		for typed := range strings.SplitSeq(spellings, ",") {
			if got := parseLanguage(typed).language; got != want {
				t.Errorf("%s = %q, want %q", typed, got, want)
			}
		}
	}
}

func FuzzProviderText(f *testing.F) {
	f.Add("https://www.a.test:80/%c5?utm_x=1#/r")
	f.Add("<b>1 < 2</b> &amp; <script>x <!-- ")
	f.Add("3 days ago")
	f.Fuzz(func(t *testing.T, s string) {
		hit := Hit{URL: s, Title: text(s).withoutMarkup(), Published: text(s).date()}
		hits := distinct([]Hit{hit, hit})
		if len(hits) > 1 || len(hits) == 1 && (strings.ContainsAny(hits[0].Title+hits[0].URL, "\r\n") || utf8.RuneCountInString(hits[0].Title) > maxTitleRunes) {
			t.Errorf("%q gives %q", s, hits)
		}
		if l := parseLanguage(s); strings.ContainsAny(l.language+l.dialect+parseCountry(s), "./ ") {
			t.Errorf("%q gives a code that is none", s)
		}
	})
}
