package rest

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/net/publicsuffix"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

// onePage answers GET /https://example.org/page, and passes all else on.
func (s *server) onePage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		req := c.Request()
		target, isPage := pageTarget(req.RequestURI)
		if !isPage || s.open[req.URL.Path] {
			return next(c)
		}
		if req.Method != http.MethodGet {
			c.Response().Header().Set("Allow", http.MethodGet)
			return echo.ErrMethodNotAllowed
		}
		request, err := requestInHeaders(req.Header)
		if err != nil {
			return err
		}
		budget, err := tokenBudget(req.Header)
		if err != nil {
			return err
		}
		request.URLs, request.TextOnly = []string{target}, !acceptsJSON(req)
		results, err := s.Service.Extract(req.Context(), request)
		if err != nil {
			return err
		}
		return answerPage(c, &results[0], request.Options, budget)
	}
}

// pageTarget returns the URL that follows the slash, if that is what it is.
func pageTarget(requestURI string) (target string, ok bool) {
	if !strings.HasPrefix(requestURI, "/") {
		return "", false
	}
	target = trimSpaces(strings.TrimLeft(requestURI, "/"))
	host := target[:strings.IndexAny(target+"/", "/?#")]
	// A generated client escapes the whole URL as one segment.
	if upper := strings.ToUpper(host); strings.Contains(upper, "%3A") || strings.Contains(upper, "%2F") {
		if decoded, err := url.PathUnescape(target); err == nil {
			target, host = decoded, decoded[:strings.IndexAny(decoded+"/", "/?#")]
		}
	}
	return target, strings.Contains(host, ":") || isHostName(host)
}

// isHostName tells "example.org" from "favicon.ico".
func isHostName(name string) bool {
	if !strings.Contains(name, ".") {
		return false
	}
	u, err := reader.ParseURL(name)
	if err != nil {
		return false
	}
	if _, err := netip.ParseAddr(u.Hostname()); err == nil {
		return true
	}
	suffix, isICANN := publicsuffix.PublicSuffix(u.Hostname())
	return isICANN || strings.Contains(suffix, ".")
}

// requestInHeaders reads the options, which cannot go in the page's query string.
func requestInHeaders(header http.Header) (request service.ExtractRequest, err error) {
	for _, name := range []string{"X-Set-Cookie", "X-Proxy", "X-Proxy-Url", "X-User-Agent", "X-Referer"} {
		if header.Get(name) != "" {
			return request, service.Invalid("%s is not supported: Okur visits every site under one identity", name)
		}
	}
	request.Format = cmp.Or(header.Get("X-Respond-With"), header.Get("X-Return-Format"))
	request.Selector = header.Get("X-Target-Selector")
	request.ExcludeSelector = header.Get("X-Remove-Selector")
	request.Scope = header.Get("Okur-Scope")
	request.Query = header.Get("Okur-Query")
	request.Cursor = header.Get("Okur-Cursor")
	request.Render = header.Get("Okur-Render")
	if text := header.Get("X-Timeout"); text != "" {
		if request.Timeout, err = strconv.ParseFloat(text, 64); err != nil {
			return request, service.Invalid("X-Timeout must be a number of seconds")
		}
	}
	if text := header.Get("X-Max-Tokens"); text != "" {
		request.MaxTokens = new(int)
		if *request.MaxTokens, err = strconv.Atoi(text); err != nil {
			return request, service.Invalid("X-Max-Tokens must be a whole number")
		}
	}
	switch strings.ToLower(header.Get("X-With-Links-Summary")) {
	case "", "false", "none":
	case "true", "all", "1":
		request.ListLinks = true
	default:
		return request, service.Invalid("X-With-Links-Summary must be true, all or false")
	}
	links, err := retains(header, "X-Retain-Links", true)
	if err != nil {
		return request, err
	}
	request.IncludeLinks = &links
	request.IncludeImages, err = retains(header, "X-Retain-Images", false)
	return request, err
}

// tokenBudget returns the size past which the caller wants no page at all, or 0.
func tokenBudget(header http.Header) (int, error) {
	text := header.Get("X-Token-Budget")
	if text == "" {
		return 0, nil
	}
	budget, err := strconv.Atoi(text)
	if err != nil || budget < 0 {
		return 0, service.Invalid("X-Token-Budget must be a whole number of tokens")
	}
	return budget, nil
}

func retains(header http.Header, name string, byDefault bool) (bool, error) {
	switch strings.ToLower(header.Get(name)) {
	case "":
		return byDefault, nil
	case "all", "all_p", "true":
		return true, nil
	case "none", "text", "alt", "alt_p", "false":
		return false, nil
	}
	return false, service.Invalid("%s must be all or none", name)
}

func acceptsJSON(req *http.Request) bool {
	return strings.HasPrefix(strings.ToLower(req.Header.Get("Accept")), "application/json")
}

func answerPage(c echo.Context, result *service.Result, options service.Options, budget int) error {
	header := c.Response().Header()
	header.Set("Okur-Outcome", string(result.Outcome()))
	if status := result.SiteStatus(); status != 0 {
		header.Set("Okur-Site-Status", strconv.Itoa(status))
	}
	wantsJSON, plain := acceptsJSON(c.Request()), options.Plain()
	if result.Page == nil {
		setRetryAfter(c, result.Refusal.RetryAfter)
		if wantsJSON {
			return answerJSON(c, http.StatusUnprocessableEntity, wire.NewFailure(result))
		}
		return answerText(c, http.StatusUnprocessableEntity, "text/plain", service.Explain(result.Refusal)+"\n")
	}
	text := result.Text
	if !wantsJSON {
		text = result.AsText(plain)
	}
	if options.ListLinks {
		text = strings.TrimRight(text, "\n") + "\n\n" + result.LinkSummary(plain) + "\n"
	}
	if budget > 0 || wantsJSON && options.ListLinks {
		result.Tokens = passage.Tokens(text)
	}
	switch {
	case budget > 0 && result.Tokens > budget: // 409 is Jina's status for it
		return echo.NewHTTPError(http.StatusConflict, fmt.Sprintf("the page has %d tokens and X-Token-Budget allows %d; send X-Max-Tokens to get it in parts", result.Tokens, budget))
	case wantsJSON:
		result.Text = text
		return answerJSON(c, http.StatusOK, wire.NewPage(result))
	case plain:
		return answerText(c, http.StatusOK, "text/plain", text)
	}
	return answerText(c, http.StatusOK, "text/markdown", text)
}
