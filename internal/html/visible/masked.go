package visible

import (
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/publicsuffix"

	"github.com/okur-reader/okur/internal/html/dom"
)

// unmask restores text that Cloudflare took for an e-mail address, such as
// pkg@2.5.0. A real address stays masked, since that is the site's wish.
func unmask(n *html.Node) {
	coded, err := hex.DecodeString(dom.Attr(n, "data-cfemail"))
	if err != nil || len(coded) < 2 {
		return
	}
	text := coded[1:]
	for i := range text {
		text[i] ^= coded[0]
	}
	if utf8.Valid(text) && !holdsAddress(string(text)) {
		n.DataAtom, n.Data, n.Attr = atom.Span, "span", dom.WithoutAttr(dom.WithoutAttr(n.Attr, "href"), "data-cfemail")
		n.FirstChild.Data = string(text)
	}
}

// holdsAddress reports whether an at sign in text is followed by a host under a public suffix.
func holdsAddress(text string) bool {
	for _, rest := range strings.Split(strings.ToLower(text), "@")[1:] {
		if end := strings.IndexFunc(rest, func(r rune) bool { return r != '.' && r != '-' && !unicode.In(r, unicode.L, unicode.M, unicode.N) }); end >= 0 {
			rest = rest[:end]
		}
		host := strings.Trim(rest, ".-")
		suffix, isICANN := publicsuffix.PublicSuffix(host)
		// The list knows other scripts only as Punycode, and a private suffix has a dot.
		if strings.Contains(host, ".") && strings.ContainsFunc(suffix, unicode.IsLetter) && (isICANN || strings.Contains(suffix, ".") || len(suffix) != utf8.RuneCountInString(suffix)) {
			return true
		}
	}
	return false
}
