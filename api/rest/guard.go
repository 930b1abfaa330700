package rest

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// guard lets a request through if it has a key, or, on a keyless server, if it
// comes from this machine's user rather than from a web page they have open.
func (s *server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		req := c.Request()
		if s.Authenticate == nil && !isLocalHost(req.Host) {
			return echo.NewHTTPError(http.StatusForbidden, "a server without keys answers only to localhost; start it with --api-keys to use another host name")
		}
		if name := proxyHeader(req.Header); s.Authenticate == nil && name != "" {
			return echo.NewHTTPError(http.StatusForbidden, "a server without keys refuses requests that come through a proxy, as the header "+name+" shows; start it with --api-keys")
		}
		if s.open[req.URL.Path] {
			return next(c)
		}
		if s.Authenticate == nil && isCrossSite(req) {
			return echo.NewHTTPError(http.StatusForbidden, "a server without keys refuses requests that another site's page makes; start it with --api-keys to allow them")
		}
		steps := [...]echo.HandlerFunc{s.checkKey, s.keepBody}
		if bearerOf(req) == "" { // the key may be in the body
			slices.Reverse(steps[:])
		}
		for _, step := range steps {
			if err := step(c); err != nil {
				return err
			}
		}
		return next(c)
	}
}

// guardMetrics keeps one caller from seeing the names and usage of the others.
func (s *server) guardMetrics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.Authenticate != nil && !callOf(c).Key.Metrics {
			return echo.NewHTTPError(http.StatusForbidden, `this key may not see the metrics; use one of --api-keys, or one with "metrics: true" in the keys file`)
		}
		return next(c)
	}
}

// isLocalHost defeats DNS rebinding, in which a site points its own name at 127.0.0.1.
func isLocalHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	addr, err := netip.ParseAddr(name)
	return name == "localhost" || err == nil && addr.IsLoopback()
}

// proxyHeader returns the name of a header that a reverse proxy adds, or "".
// Behind one, every caller would look local.
func proxyHeader(header http.Header) string {
	for name := range header {
		if name == "Forwarded" || name == "X-Real-Ip" || name == "Via" {
			return name
		}
		if strings.HasPrefix(name, "X-Forwarded-") {
			return "X-Forwarded-*"
		}
	}
	return ""
}

// isCrossSite covers GET too, unlike http.CrossOriginProtection, because an
// image tag could otherwise make Okur read a page.
func isCrossSite(req *http.Request) bool {
	if site := req.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	for _, name := range []string{"Origin", "Referer"} {
		if value := req.Header.Get(name); value != "" {
			from, err := url.Parse(value)
			return err != nil || from.Host != req.Host
		}
	}
	return false
}

func (s *server) checkKey(c echo.Context) (err error) {
	if s.Authenticate == nil {
		return nil
	}
	secret, problem := presentedKey(c), "this server needs an API key; send it as Authorization: Bearer KEY"
	if secret != "" {
		call, known := callOf(c), false
		if call.Key, known = s.Authenticate(secret); known {
			return nil
		}
		problem = "the API key is not one of this server's"
	}
	c.Response().Header().Set("WWW-Authenticate", "Bearer")
	return echo.NewHTTPError(http.StatusUnauthorized, problem)
}

func bearerOf(req *http.Request) string {
	if scheme, secret, _ := strings.Cut(req.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(secret)
	}
	return ""
}

func presentedKey(c echo.Context) string {
	if secret := bearerOf(c.Request()); secret != "" {
		return secret
	}
	// Older Tavily clients put it in the body.
	// Only that field is decoded, since a stranger's body must cost no memory.
	var fields struct {
		Key string `json:"api_key"`
	}
	_ = json.Unmarshal(bytes.TrimPrefix(bodyOf(c), []byte("\ufeff")), &fields) // without it, there is no key
	return fields.Key
}
