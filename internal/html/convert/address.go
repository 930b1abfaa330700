package convert

import (
	"net/url"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// A parser copies an unclosed link into every later paragraph, and every link
// repeats the base, so a small page could otherwise yield gigabytes.
const (
	longestAddress = 8 << 10
	addressBudget  = 16 << 20
)

// A resolver makes a page's references absolute.
type resolver struct {
	base *url.URL
	// The base up to its host, its last slash, and its fragment.
	origin, folder, page string
	spent                int  // bytes of addresses so far
	exhausted            bool // an address was refused for its size
}

func newResolver(base *url.URL) resolver {
	if base == nil || base.Host == "" {
		return resolver{}
	}
	page := *base
	page.User, page.Fragment, page.RawFragment = nil, "", ""
	return resolver{
		base:   &page,
		origin: page.Scheme + "://" + page.Host,
		folder: page.ResolveReference(&url.URL{Path: "./"}).String(),
		page:   page.ResolveReference(&url.URL{}).String(),
	}
}

// resolve returns the absolute address for reference, or "" if it has none
// that an agent could follow, as with data: and javascript:.
func (r *resolver) resolve(reference string) string {
	if reference == "" || strings.HasPrefix(reference, "data:") {
		return ""
	}
	if len(reference) <= longestAddress && len(r.page) <= longestAddress && r.spent <= addressBudget {
		address := r.absolute(reference)
		r.spent += len(address)
		return address
	}
	r.exhausted = true
	return ""
}

func (r *resolver) absolute(reference string) string {
	if isPlain(reference) {
		switch {
		case hasHost(reference, "https://") || hasHost(reference, "http://"):
			return reference
		case r.base == nil || strings.HasPrefix(reference, "//") || reference[0] == '?' || reference[0] == '.':
		case reference[0] == '/':
			return r.origin + reference
		case reference[0] == '#':
			return r.page + reference
		case !strings.Contains(reference, ":"):
			return r.folder + reference
		}
	}
	return r.parse(reference)
}

func hasHost(reference, scheme string) bool {
	rest, ok := strings.CutPrefix(reference, scheme)
	return ok && rest != "" && rest[0] > '/' && rest[0] != '?'
}

// isPlain reports whether reference needs no cleaning, escaping or removal of dot segments.
func isPlain(reference string) bool {
	for i := range len(reference) {
		if c := reference[i]; c-'!' > '~'-'!' || c == '\\' {
			return false
		}
	}
	return !strings.Contains(reference, "/.")
}

func (r *resolver) parse(reference string) string {
	address, err := url.Parse(asBrowsersRead(reference))
	if err != nil {
		return ""
	}
	if r.base != nil {
		address = r.base.ResolveReference(address)
	} else if address.Scheme == "" {
		address.Scheme = "https" // for //host/path
	}
	switch address.Scheme {
	case "http", "https", "ftp":
		if address.Host != "" {
			return address.String()
		}
	case "mailto", "tel":
		return address.String()
	}
	return ""
}

// asBrowsersRead mends what browsers forgive in a reference and url.Parse does not.
func asBrowsersRead(reference string) string {
	reference = strings.TrimSpace(document.StripInvisible(reference))
	var out strings.Builder
	inPath := true
	for i := range len(reference) {
		switch c := reference[i]; {
		case c < ' ':
		case c == ' ':
			out.WriteString("%20")
		case c == '\\' && inPath:
			out.WriteByte('/')
		case c == '%' && (i+2 >= len(reference) || !isHex(reference[i+1]) || !isHex(reference[i+2])):
			out.WriteString("%25")
		default:
			inPath = inPath && c != '?' && c != '#'
			out.WriteByte(c)
		}
	}
	return out.String()
}

func isHex(c byte) bool {
	return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'f'
}

// fragment returns the id that reference leads to, and whether that is on this page.
func (r *resolver) fragment(reference string) (string, bool) {
	page, id, found := strings.Cut(strings.TrimSpace(reference), "#")
	if !found || page != "" && (r.base == nil || r.resolve(page) != r.page) {
		return "", false
	}
	return unescaped(id), true
}

func unescaped(fragment string) string {
	if id, err := url.PathUnescape(fragment); err == nil {
		return id
	}
	return fragment
}
