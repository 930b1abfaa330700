package challenge

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// maxBesideLogin is the most text that stands beside a login
// form which is the page's main content: a welcome and a legal line.
const maxBesideLogin = 170

var (
	loginSegments = []string{"login", "signin", "sign-in", "wp-login.php", "authwall", "sso", "giris", "uye-girisi"}
	loginPhrases  = []string{"log in", "login", "sign in", "sign-in", "members only", "anmelden", "giriş yap", "üye girişi", "connexion", "iniciar sesión"}
	consentHosts  = []string{"consent.youtube.com", "consent.yahoo.com", "guce.yahoo.com"}
)

// wallAt says which wall, if any, a redirect from asked to target leads to.
func wallAt(asked, target *url.URL) Kind {
	host := strings.TrimSuffix(strings.ToLower(target.Hostname()), ".")
	elsewhere := !strings.EqualFold(host, asked.Hostname())
	if elsewhere && (slices.Contains(consentHosts, host) || strings.HasPrefix(host, "consent.google.")) {
		return Consent
	}
	if !carries(target, asked) {
		return None
	}
	gains := func(segment string) bool { return hasSegment(target, segment) && !hasSegment(asked, segment) }
	switch {
	case slices.ContainsFunc(loginSegments, gains):
		return Login
	case gains("consent") || elsewhere && strings.HasPrefix(host, "consent."):
		return Consent
	}
	return None
}

func hasSegment(u *url.URL, segment string) bool {
	return slices.Contains(strings.Split(strings.ToLower(u.Path), "/"), segment)
}

// carries reports whether target's query holds the address to come back to.
// Sign-on services nest it, and so escape it, more than once.
func carries(target, asked *url.URL) bool {
	path := strings.ToLower(strings.Trim(asked.Path, "/"))
	query := target.RawQuery + "&"
	for range 3 {
		if unescaped, err := url.PathUnescape(query); err == nil {
			query = strings.ToLower(unescaped)
		}
		if path == "" && (strings.Contains(query, "=/&") || strings.Contains(query, "=/?") || strings.Contains(query, "//"+strings.ToLower(asked.Host))) {
			return true
		}
		if path != "" && (strings.Contains(query, "/"+path) || strings.Contains(query, "="+path+"&")) {
			return true
		}
	}
	return false
}

// isLoginForm reports whether a thin page's main content is a form with a
// visible password field, as against a login box beside a short text.
func isLoginForm(page *webpage.Page, seen *observation) bool {
	hasPassword, beside := false, 0
	for n := page.Root; n != nil; {
		content := isContent(n)
		if n.Type == html.TextNode && !isCaption(n.Parent) {
			beside += dom.TextLength(n.Data)
		}
		hasPassword = hasPassword || content && n.DataAtom == atom.Input && strings.EqualFold(dom.Attr(n, "type"), "password")
		n = dom.Next(n, page.Root, content)
	}
	return hasPassword && (beside <= maxBesideLogin || dom.ContainsAny(seen.title+" "+seen.heading, loginPhrases...))
}

// isCaption reports whether n's text names something, and is no content itself.
func isCaption(n *html.Node) bool {
	switch n.DataAtom {
	case atom.A, atom.Button, atom.Label, atom.Option, atom.H1, atom.H2:
		return true
	}
	return false
}

func isContent(n *html.Node) bool {
	return n.Type != html.ElementNode || !isFurniture(n) && !visible.Hidden(n)
}

func isFurniture(n *html.Node) bool {
	return n.DataAtom != atom.Html && n.DataAtom != atom.Body && (dom.Landmark(n)|dom.NamedRegion(n))&dom.Furniture&^dom.Dialog != 0
}
