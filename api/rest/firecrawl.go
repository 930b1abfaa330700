package rest

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/firecrawl"
	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

func (s *server) FirecrawlScrapeV1(c echo.Context) error { return translate(s, c, firecrawl.Scrape) }
func (s *server) FirecrawlScrapeV2(c echo.Context) error { return translate(s, c, firecrawl.Scrape) }
func (s *server) FirecrawlSearchV1(c echo.Context) error { return translate(s, c, firecrawl.SearchV1) }
func (s *server) FirecrawlSearchV2(c echo.Context) error { return translate(s, c, firecrawl.SearchV2) }

func translate[T any](s *server, c echo.Context, call func(context.Context, *service.Service, wire.Fields) (T, error)) error {
	fields, err := fieldsOf(c)
	if err != nil {
		return err
	}
	answer, err := call(c.Request().Context(), s.Service, fields)
	if notRead, ok := errors.AsType[*firecrawl.NotRead](err); ok {
		setRetryAfter(c, notRead.Refusal.RetryAfter)
		status, problem := notRead.Problem()
		if repeatsEveryError(c.Request(), fields) {
			status = http.StatusOK
		}
		return answerJSON(c, status, problem)
	}
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, answer)
}

// repeatsEveryError knows firecrawl-py's asynchronous v1 client, which sends a
// call three times on any error status, and raises at once on success: false.
// The JavaScript v1 client loses the message of such a 200, so it is not for all.
func repeatsEveryError(req *http.Request, fields wire.Fields) bool {
	origin, _ := fields["origin"].(string)
	return req.URL.Path == "/v1/scrape" && strings.Contains(req.UserAgent(), "aiohttp") && strings.HasPrefix(origin, "python-sdk")
}

func isFirecrawl(c echo.Context) bool {
	path := c.Request().URL.Path
	return strings.HasPrefix(path, "/v1/") || strings.HasPrefix(path, "/v2/")
}

// refuseToCrawl answers Tavily's and Firecrawl's routes for it with 400, a
// status whose message all their SDKs show.
func refuseToCrawl(e *echo.Echo) {
	refuse := func(c echo.Context) error {
		message := "Okur does not crawl or map a site. List a page's links with scope: links on /extract"
		if isFirecrawl(c) {
			message += `, or with formats: ["links"] on scrape`
		}
		return service.Invalid("%s, then read the pages that you need", message)
	}
	for _, version := range []string{"", "/v1", "/v2"} {
		for _, path := range []string{"/crawl", "/crawl/*", "/map"} {
			e.Any(version+path, refuse)
		}
	}
}
