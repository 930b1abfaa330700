package css

import "testing"

func TestCutSubject(t *testing.T) {
	for selector, want := range map[string][3]string{
		"a":                   {"", "\x00", "a"},
		"nav ul > a.next":     {"nav ul", ">", "a.next"},
		"h2+p":                {"h2", "+", "p"},
		"> a":                 {"", ">", "a"},
		`a[title="x y"]`:      {"", "\x00", `a[title="x y"]`},
		`[title="x y"] b`:     {`[title="x y"]`, " ", "b"},
		"li :is(a > b, c)":    {"li", " ", ":is(a > b, c)"},
		":not(a b) ~ i:hover": {":not(a b)", "~", "i:hover"},
		`p .\32 xl`:           {"p", " ", `.\32 xl`},
		`p .a\>b`:             {"p", " ", `.a\>b`},
	} {
		if context, combinator, subject := cutSubject(selector); [3]string{context, string(combinator), subject} != want {
			t.Errorf("%q: got %q, %q, %q", selector, context, combinator, subject)
		}
	}
}
