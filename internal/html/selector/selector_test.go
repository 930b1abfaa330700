package selector

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/reader/document"
)

func parsePage(t *testing.T, markup string) *html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestRandomSelectorsMatchWhatCascadiaDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var markup strings.Builder
	for range 150 {
		markup.WriteString(pick(`<div class="a">`, `<div id="1x">`, `<span title="a > b, c">`, `<b class="a:b a">`, "</div>", "</div>", "</span>", "</b>", "tea, or ", "<!---->", "<br>"))
	}
	root := parsePage(t, markup.String())
	var compose func(depth int) string
	compose = func(depth int) string {
		css := pick("div", "SPAN", "*", "b.a", `.a\:b`, `#\31 x`, `[title="a > b, c"]`, "br", ":nth-child( 2n + 1 )", `b:contains("tea, or")`, "div:matches(^t[a-z] ?a)", "div:first-child")
		if depth > 0 && random.IntN(3) == 0 {
			css += pick(":not(", ":HAS( ", ":haschild(", `:\6e ot(`) + compose(depth-1) + pick(")", " )")
		}
		if random.IntN(5) < 3 {
			css += pick(" ", "  ", ">", " > ", "+", " ~ ", ", ", "/* a > b */") + compose(depth)
		}
		return css
	}
	hits := 0
	for range 1500 {
		css := compose(2)
		ours, err := Parse(css)
		if err != nil {
			t.Fatalf("%s: %v", css, err)
		}
		theirs := cascadia.MustCompile(css)
		for n := range root.Descendants() {
			if n.Type != html.ElementNode {
				continue
			}
			got := ours.list.matches(t.Context(), n)
			if got != theirs.Match(n) {
				t.Fatalf("%s on <%s %v>: got %v", css, n.Data, n.Attr, got)
			}
			if got {
				hits++
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d matches were compared", hits)
	}
}

func TestACostlySelectorEndsWithItsCall(t *testing.T) {
	root := parsePage(t, strings.Repeat("<div>", 60)+strings.Repeat("<p>"+strings.Repeat("tea ", 500), 60))
	for css, want := range map[string]error{
		"nav " + strings.Repeat("div ", 30) + "p":                     nil,
		"p:not(:not(nav " + strings.Repeat("div ", 30) + "p))":        nil,
		"nav " + strings.Repeat("~ p ", 30):                           context.DeadlineExceeded,
		strings.Repeat(":has(", 20) + "nav" + strings.Repeat(")", 20): context.DeadlineExceeded,
		"body:matches([a-z ]{999}x)":                                  document.ErrTooLarge,
		"[title#=[a-z ]{999}x]":                                       document.ErrTooLarge,
	} {
		s, err := Parse(css)
		if err != nil {
			t.Fatal(err)
		}
		timeout := time.Minute
		if errors.Is(want, context.DeadlineExceeded) {
			timeout = 20 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		if _, err := s.Outermost(ctx, root); !errors.Is(err, want) {
			t.Errorf("%s: error = %v, want %v", css, err, want)
		}
		cancel()
	}
}
