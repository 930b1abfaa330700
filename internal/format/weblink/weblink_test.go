package weblink

import (
	"net/url"
	"testing"
)

func TestResolve(t *testing.T) {
	base := &url.URL{Scheme: "http", Host: "a.org", Path: "/b/"}
	for _, c := range []struct {
		base            *url.URL
		reference, want string
	}{
		{base, " c?d ", "http://a.org/b/c?d"},
		{base, "//e.org/f", "http://e.org/f"},
		{nil, "//e.org/f", "https://e.org/f"},
		{nil, "/c", ""},
		{nil, "http:c", ""},
		{base, "", ""},
		{base, "javascript:go()", ""},
		{base, "/longer-than-the-limit", ""},
	} {
		got := ""
		if address := Resolve(c.base, c.reference, 20); address != nil {
			got = address.String()
		}
		if got != c.want {
			t.Errorf("Resolve(%v, %q) = %q, want %q", c.base, c.reference, got, c.want)
		}
	}
}
