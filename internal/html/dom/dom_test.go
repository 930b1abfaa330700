package dom_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

func TestHasWordMatchesWholeWordsOnly(t *testing.T) {
	for names, want := range map[string]bool{
		"app": true, "my-app": true, "myApp": true, "APP_2": true, "box app2": true,
		"map-wrapper": false, "apple": false, "": false, "ünapped": false,
	} {
		if dom.HasWord(names, "app") != want {
			t.Errorf("HasWord(%q) = %v", names, !want)
		}
	}
}

func TestNamedRegion(t *testing.T) {
	for class, want := range map[string]dom.Region{
		"footer": dom.Footer, "dark Site-Footer": dom.Footer, "navbar sidebar": dom.Nav | dom.Sidebar, "cookie-banner": dom.Dialog,
		"card-footer": 0, "has-sidebar": 0, "menu-price": 0, "canvas": 0,
	} {
		if got := dom.NamedRegion(&html.Node{Attr: []html.Attribute{{Key: "class", Val: class}}}); got != want {
			t.Errorf("class %q names region %b, want %b", class, got, want)
		}
	}
}

func TestTextLength(t *testing.T) {
	for text, want := range map[string]int{"green\u00a0tea,\n hot": 12, "чай": 3, "绿茶": 6} {
		if got := dom.TextLength(text); got != want {
			t.Errorf("TextLength(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestIsSpaceAtEveryOffset(t *testing.T) {
	for n := range 20 {
		indent := strings.Repeat(" \n\t", 7)[:n]
		for text, want := range map[string]bool{"": true, "\u00a0": true, "!": false, "é": false, "\u00a0x": false} {
			if got := dom.IsSpace(indent + text + indent); got != want {
				t.Errorf("IsSpace(%q) = %v", indent+text+indent, got)
			}
		}
	}
}
