package robotscache_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/okur-reader/okur/robotscache"
)

func TestPageSignals(t *testing.T) {
	tests := []struct{ lines, refusal, signals string }{
		{"Content-Signal: ai-train=no, use=reference", "", "ai-train=no use=reference"},
		{"Content-Signal: AI-Input=No|Content-Signal: ai-input=yes", "Content-Signal: ai-input=no", "ai-input=no ai-input=yes"},
		{"Content-Usage: train-ai=y, ai-use=n;x=1", "Content-Usage: ai-use=n", "train-ai=y ai-use=n"},
		{"X-Robots-Tag: otherbot: noai", "", ""},
		{"X-Robots-Tag: otherbot: noindex, noai", "", ""},
		{"X-Robots-Tag: 360spider: noai", "", ""},
		{"X-Robots-Tag: otherbot: noindex|X-Robots-Tag: noai", "X-Robots-Tag: noai", "noai"},
		{"X-Robots-Tag: otherbot: noindex, acme: noai", "X-Robots-Tag: noai", "noai"},
		{"X-Robots-Tag: Okur: noai", "X-Robots-Tag: noai", "noai"},
		{"X-Robots-Tag: max-snippet:20, NoAI", "X-Robots-Tag: noai", "max-snippet:20 noai"},
		{"X-Robots-Tag: max-image-preview: none, noai", "X-Robots-Tag: noai", "noai"},
		{"X-Robots-Tag: unavailable_after: Friday, 25-Jun-27 15:00:00 PST, noai", "X-Robots-Tag: noai", "noai"},
		{"X-Robots-Tag: unavailable_after: Jun 25, 2027-06-25T15:00:00, noai", "X-Robots-Tag: noai", "noai"},
		{"X-Robots-Tag: noimageai, noair, none", "", "noimageai none"},
		{"TDM-Reservation: 1", "", "tdm-reservation=1"},
		{"robots: noindex noai", "meta robots: noai", "noindex noai"},
		{"robots: noindex: true, noai: true", "meta robots: noai", "noindex noai"},
		{"okur: noai", "meta okur: noai", "noai"},
		{"acme: noarchive; noai", "meta acme: noai", "noarchive noai"},
		{"otherbot: noai|tdm-reservation: 1", "", "tdm-reservation=1"},
	}
	for _, tt := range tests {
		header, meta := http.Header{}, map[string][]string{}
		for line := range strings.SplitSeq(tt.lines, "|") {
			// A name in lower case stands for a meta tag.
			if name, value, _ := strings.Cut(line, ": "); name == strings.ToLower(name) {
				meta[name] = append(meta[name], value)
			} else {
				header.Add(name, value)
			}
		}
		got := robotscache.PageSignals("Acme", header, func(name string) []string { return meta[name] })
		if got.Refusal != tt.refusal || strings.Join(got.Signals, " ") != tt.signals {
			t.Errorf("%q: %+v, want refusal %q and signals %q", tt.lines, got, tt.refusal, tt.signals)
		}
	}
}

func TestPageSignalsReportsARefusalOfSearch(t *testing.T) {
	got := robotscache.PageSignals("", http.Header{"Content-Signal": {"search=no"}}, nil)
	if !got.SearchRefused || got.Refusal != "" {
		t.Errorf("got %+v, want only search refused", got)
	}
}

func FuzzPageSignals(f *testing.F) {
	f.Add("bot: noai, max-snippet: 5, :")
	f.Add("ai-input=no;x, use=full")
	f.Fuzz(func(t *testing.T, value string) {
		header := http.Header{"X-Robots-Tag": {value, "noai"}, "Content-Signal": {value}}
		v := robotscache.PageSignals("Okur", header, func(string) []string { return []string{value} })
		if v.Refusal == "" {
			t.Error("another line lifted a refusal")
		}
		checkQuoted(t, append(v.Signals, v.Refusal))
	})
}
