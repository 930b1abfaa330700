package reader

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// MaxURLBytes is the longest URL that is read, once it is percent-encoded.
const MaxURLBytes = 8 << 10

var errLongURL = fmt.Errorf("the URL is longer than the limit of %d bytes", MaxURLBytes)

// hostNames maps names as browsers do, which allows underscores and any hyphens.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.BidiRule())

// ParseURL reads a URL as people paste it and returns the one form in which it
// is checked and requested. The error is a *Refusal.
func ParseURL(pasted string) (*url.URL, error) {
	pasted = strings.TrimFunc(pasted, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	for _, pair := range []string{"<>", `""`, "''"} {
		if len(pasted) > 1 && pasted[0] == pair[0] && pasted[len(pasted)-1] == pair[1] {
			pasted = pasted[1 : len(pasted)-1]
		}
	}
	if words := strings.Fields(pasted); len(words) > 1 && slices.ContainsFunc(words[1:], startsWithWebScheme) {
		return nil, refuse(InvalidURL, "this holds more than one URL, or words before it; give each URL on its own, with its spaces as %%20")
	}
	return resolve(nil, withScheme(pasted))
}

func startsWithWebScheme(s string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(s), "://")
	return found && (scheme == "http" || scheme == "https")
}

// withScheme supplies a missing scheme and repairs the slashes after http(s).
func withScheme(pasted string) string {
	scheme, rest, found := strings.Cut(pasted, ":")
	switch {
	case found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")):
		return scheme + "://" + strings.TrimLeft(rest, `/\`)
	case found && isSchemeName(scheme) && !startsWithPort(rest):
		return pasted
	}
	pasted = strings.TrimPrefix(pasted, "//")
	// What runs on an address or an unusual port seldom has a certificate.
	if u, err := url.Parse("//" + pasted[:strings.IndexAny(pasted+"/", "/?#")]); err == nil && !strings.HasSuffix(u.Port(), "443") {
		if _, err := netip.ParseAddr(u.Hostname()); err == nil || u.Port() != "" {
			return "http://" + pasted
		}
	}
	return "https://" + pasted
}

func isSchemeName(s string) bool {
	return s != "" && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz+-") == ""
}

func startsWithPort(s string) bool {
	rest := strings.TrimLeft(s, "0123456789")
	return rest != s && (rest == "" || strings.ContainsAny(rest[:1], "/?#"))
}

// resolve parses reference against base, which may be nil, and normalises it.
func resolve(base *url.URL, reference string) (*url.URL, error) {
	u, err := parseReference(base, reference)
	if err != nil {
		return nil, &Refusal{Outcome: InvalidURL, Reason: err.Error()}
	}
	return u, nil
}

func parseReference(base *url.URL, reference string) (*url.URL, error) {
	if len(reference) > MaxURLBytes {
		return nil, errLongURL
	}
	u, err := url.Parse(escapeStrays(reference))
	if err != nil {
		return nil, errors.New("the URL is malformed; check its host and port")
	}
	if base != nil {
		u = base.ResolveReference(u)
	}
	if u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("only http and https URLs can be read")
	}
	if u.User != nil {
		return nil, errors.New("the URL carries credentials, and Okur reads public pages only")
	}
	if u.Host, err = normalHost(u); err != nil {
		return nil, err
	}
	if u = withoutDotSegments(u); len(u.String()) > MaxURLBytes {
		return nil, errLongURL
	}
	return u, nil
}

// escapeStrays percent-encodes the bytes that cannot stand in a request line
// and leaves valid escapes alone, so the site sees the URL as it wrote it.
func escapeStrays(reference string) string {
	hostEnd := 0
	if before, after, found := strings.Cut(reference, "//"); found && !strings.ContainsAny(before, "/?#") {
		hostEnd = len(before) + 2 + strings.IndexAny(after+"/", `/\?#`)
	}
	escaped := []byte(reference[:hostEnd])
	inPath := true
	for i := hostEnd; i < len(reference); i++ {
		c := reference[i]
		inPath = inPath && c != '?' && c != '#'
		switch {
		case c == '\t' || c == '\n' || c == '\r': // a wrapped line
		case c == '\\' && inPath:
			escaped = append(escaped, '/')
		case c <= ' ' || c > '~' || strings.IndexByte(`"<>`, c) >= 0,
			inPath && strings.IndexByte("^`{|}", c) >= 0,
			c == '%' && !startsWithHexPair(reference[i+1:]):
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		default:
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}

func startsWithHexPair(s string) bool {
	return len(s) >= 2 && strings.Trim(s[:2], "0123456789abcdefABCDEF") == ""
}

// normalHost gives each host one spelling, so that no other slips past its
// site rules, its pace or its signature.
func normalHost(u *url.URL) (string, error) {
	host, err := normalHostName(u.Hostname())
	if err != nil || u.Port() == "" {
		return host, err
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	switch {
	case err != nil || port == 0:
		return "", errors.New("the URL's port is not between 1 and 65535")
	case u.Scheme == "http" && port == 80, u.Scheme == "https" && port == 443:
		return host, nil
	}
	return host + ":" + strconv.FormatUint(port, 10), nil
}

func normalHostName(name string) (string, error) {
	if addr, err := netip.ParseAddr(name); err == nil {
		if addr = addr.WithZone("").Unmap(); addr.Is6() {
			return "[" + addr.String() + "]", nil
		}
		return addr.String(), nil
	}
	name, err := hostNames.ToASCII(name)
	name = strings.TrimSuffix(name, ".")
	valid := err == nil && len(name) <= 253
	for label := range strings.SplitSeq(name, ".") {
		valid = valid && label != "" && strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
	}
	if !valid {
		return "", errors.New("the URL has no valid host name")
	}
	return name, nil
}

// withoutDotSegments resolves "." and "..", however they are spelled.
func withoutDotSegments(u *url.URL) *url.URL {
	segments := strings.Split(u.EscapedPath(), "/")
	for i, segment := range segments {
		if dots := strings.ReplaceAll(strings.ToLower(segment), "%2e", "."); dots == "." || dots == ".." {
			segments[i] = dots
		}
	}
	u.RawPath = strings.Join(segments, "/")
	if u.Path == "" {
		u.Path = "/"
	}
	return u.ResolveReference(u)
}

// withoutFragment is the URL as the site sees it.
func withoutFragment(u *url.URL) string {
	address, _, _ := strings.Cut(u.String(), "#")
	return address
}
