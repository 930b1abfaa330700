package siterules_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/okur-reader/okur/internal/siterules"
	"github.com/okur-reader/okur/reader"
)

func parse(t testing.TB, file string) *siterules.Rules {
	t.Helper()
	rules, err := siterules.Parse([]byte(file))
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	return rules
}

func TestAnOptOutHoldsHoweverItIsWritten(t *testing.T) {
	const clean = "sites:\n  örnek.org:\n    block: true\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, file := range []string{
		clean, utf16, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		`{"sites": {"xn--rnek-4qa.org": {"block": "true"}}}`,
		"sites:\n  WWW.Örnek.org.: {block: yes}",
		"sites:\n  https://www.örnek.org/: {block: On}",
		"sites:\n  '*.örnek.org': {block: true}",
		"sites:\n  *.örnek.org: {block: true}",
		"sites:\n  a.test: &out {block: true}\n  örnek.org: *out",
		"sites:\n  a.test: &out {block: true}\n  örnek.org: {<<: *out, note: x}",
		"sites:\n  örnek.org: {block: true}\n  www.örnek.org: {block: false}\n  örnek.org: {delay: 1}",
		"sites: {a.test: {delay: 1}}\n---\nsites: {örnek.org: {block: true}}\n---\n",
		"sites:\n  a.test: {delay: 1}\nsites:\n  örnek.org: {block: true}",
	} {
		rules := parse(t, file)
		for host, want := range map[string]bool{
			"xn--rnek-4qa.org": true, "a.b.ÖRNEK.org.": true, "www.örnek.org": true, "börnek.org": false, "örnek.org.test": false,
		} {
			if got := rules.For(host); got.Block != want {
				t.Errorf("%q for %s: %+v, want block = %t", file, host, got, want)
			}
		}
	}
}

func TestASubdomainCanOnlyTighten(t *testing.T) {
	rules := parse(t, `sites:
  a.test: {delay: 5s, concurrency: 1, no_images: true}
  loose.a.test: {delay: 1, concurrency: 9, no_images: false, no_render: true}
  b.test: {block: true, since: 2026-05-01, note: asked, public: true}
  open.b.test: {block: false, title_only: true, delay: 0.5}
  c.test: {title_only: true, public: true}
  slow.c.test: {delay: 2 m, concurrency: 2}
  192.0.2.1: {block: true}
  2001:DB8::1: {block: true}`)
	for host, want := range map[string]reader.SiteRule{
		"x.loose.a.test": {Domain: "loose.a.test", Delay: 5 * time.Second, Concurrency: 1, NoImages: true, NoRender: true},
		"open.b.test":    {Domain: "b.test", Block: true, TitleOnly: true, Delay: time.Second / 2},
		"slow.c.test":    {Domain: "c.test", TitleOnly: true, Delay: 2 * time.Minute, Concurrency: 2},
		"192.0.2.1":      {Domain: "192.0.2.1", Block: true},
		"2001:db8:0::1":  {Domain: "2001:db8::1", Block: true},
		"192.0.2.10":     {},
	} {
		if got := rules.For(host); got != want {
			t.Errorf("%s: %+v, want %+v", host, got, want)
		}
	}
	if public := rules.Public(); len(public) != 2 || public[0].Domain != "b.test" || public[0].Since != "2026-05-01" || public[1].Domain != "c.test" {
		t.Errorf("public rules = %+v, want b.test and c.test", public)
	}
}

func TestNoRules(t *testing.T) {
	for _, rules := range []*siterules.Rules{nil, parse(t, ""), parse(t, "# none yet\n"), parse(t, "sites:\n"), parse(t, "sites: {}")} {
		if rules.For("a.test") != (reader.SiteRule{}) || len(rules.Public()) != 0 {
			t.Errorf("%+v has a rule", rules)
		}
	}
}

func TestAFileThatIsCutShortLiftsNoBlock(t *testing.T) {
	reload := siterules.Reloader()
	if _, err := reload(nil); err != nil {
		t.Errorf("a file that starts out empty: %v", err)
	}
	for text, taken := range map[string]bool{"": false, "\n": false, "# opt-outs\n": false, "---\n": false, "sites:\n": false, "sites: {}": true} {
		if _, err := reload([]byte(text)); (err == nil) != taken {
			t.Errorf("%q: error = %v", text, err)
		}
	}
}

func TestAMistakeNamesItsLineAndCause(t *testing.T) {
	for _, tt := range []struct{ lines, line, cause string }{
		{"  b.test: {blok: true}", "3", `unknown key "blok"`},
		{"  b.test:\n    delay: 1\n    block: maybe", "5", "block must be true or false"},
		{"  b.test:\n    block:", "4", "block must be true or false"},
		{"  b.test:\n  block: true", "3", "b.test needs settings"},
		{"  b.test: block", "3", "b.test needs settings"},
		{"b.test: {block: true}", "3", "domains go under sites"},
		{"  b.test, c.test: {block: true}", "3", "not a domain"},
		{"  b.test: {delay: -1}", "3", "delay must be"},
		{"  b.test: {delay: 25h}", "3", "24h"},
		{"  b.test: {concurrency: 0}", "3", "block: true"},
		{"  b.test: {note: [a]}", "3", "note must be text"},
		{"  b.test:\n    block: true\n    block: false", "5", "already defined"},
		{"  b.test:\n\tblock: true", "4", "not tabs"},
		{"  b.test: *nowhere", "3", "nowhere"},
		{"  b.test: {note: caf\xe9}", "3", "UTF-8"},
		{"  b.test: {block: true", "3", "'}'"},
		{"  b.test:\n    block: true\n   delay: 1", "5", "expected key"},
		{"  b.test:\n    note: asked: twice\n  c.test: {block: true}", "4", "not allowed"},
	} {
		_, err := siterules.Parse([]byte("sites:\n  a.test: {block: true}\n" + tt.lines + "\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "line "+tt.line+": ") || !strings.Contains(err.Error(), tt.cause) {
			t.Errorf("%q: %v, want line %s and %q", tt.lines, err, tt.line, tt.cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("sites:\n  a.test: &r {block: true, delay: 1.5, public: yes}\n  '*.b.test': {<<: *r}\n---\n")
	f.Add("sites: &s\n  a.test: &a {<<: *a, note: *s}")
	f.Fuzz(func(t *testing.T, file string) {
		rules, err := siterules.Parse([]byte(file))
		if err != nil && rules != nil {
			t.Error("a broken file gave rules")
		}
		for _, rule := range rules.Public() {
			if got := rules.For(rule.Domain); rule.Block && !got.Block || got.Delay < rule.Delay {
				t.Errorf("%+v was loosened to %+v", rule, got)
			}
		}
	})
}

func BenchmarkTenThousandSites(b *testing.B) {
	var file strings.Builder
	file.WriteString("sites:\n")
	for i := range 10_000 {
		fmt.Fprintf(&file, "  site%d.test: {block: true, since: 2026-05-01}\n", i)
	}
	rules := parse(b, file.String())
	b.Run("Parse", func(b *testing.B) {
		for b.Loop() {
			parse(b, file.String())
		}
	})
	b.Run("For", func(b *testing.B) {
		for b.Loop() {
			rules.For("www.site5000.test")
		}
	})
}
