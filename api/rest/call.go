package rest

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/firecrawl"
	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

// beginCall gives a request its id, and its answer the headers that all have.
func (s *server) beginCall(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		call := service.NewCall()
		c.SetRequest(c.Request().WithContext(service.WithCall(c.Request().Context(), call)))
		header := c.Response().Header()
		header.Set("X-Request-Id", call.ID)
		header.Set("X-Content-Type-Options", "nosniff")
		c.Response().Before(func() {
			header.Set("Server-Timing", serverTiming(call))
			if s.OnAnswer != nil {
				s.OnAnswer(c.Response().Status)
			}
		})
		defer func() {
			// The panic's value is not logged, since it may hold a page's text.
			if recover() != nil {
				err = errors.New("panic: " + string(debug.Stack()))
			}
		}()
		return next(c)
	}
}

func callOf(c echo.Context) *service.Call { return service.CallOf(c.Request().Context()) }

func serverTiming(call *service.Call) string {
	var header strings.Builder
	stages := call.Stages()
	for _, stage := range slices.Sorted(maps.Keys(stages)) {
		fmt.Fprintf(&header, "%s;dur=%.2f, ", stage, stages[stage].Seconds()*1000)
	}
	fmt.Fprintf(&header, "total;dur=%.2f", time.Since(call.Start).Seconds()*1000)
	return header.String()
}

var statusOfCause = map[service.Cause]int{
	service.BadRequest:     http.StatusBadRequest,
	service.Forbidden:      http.StatusForbidden,
	service.OverQuota:      http.StatusTooManyRequests,
	service.ProviderFailed: http.StatusBadGateway,
	service.Overloaded:     http.StatusServiceUnavailable,
}

// answerError gives every error the shape that the route's clients can read: Tavily's or Firecrawl's.
func (s *server) answerError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	call := callOf(c)
	logger := call.Logger(s.Logger)
	status, message := http.StatusInternalServerError, "Okur failed; the server's log has the cause under request "+call.ID
	if failed, ok := errors.AsType[*service.Error](err); ok {
		status, message = statusOfCause[failed.Cause], failed.Message
		setRetryAfter(c, failed.RetryAfter)
	} else if failed, ok := errors.AsType[*echo.HTTPError](err); ok {
		status, message = failed.Code, describe(failed, c)
	} else {
		logger.Error("call failed", "error", err)
	}
	connOf(c.Request().Context()).explain(message)
	logger.Info("call refused", "status", status)
	if isFirecrawl(c) {
		status, problem := firecrawl.NewProblem(status, message)
		_ = answerJSON(c, status, problem) // the caller has gone
		return
	}
	_ = answerJSON(c, status, wire.Problem{Detail: wire.ProblemDetail{Error: message}}) // the caller has gone
}

func describe(err *echo.HTTPError, c echo.Context) string {
	switch {
	case errors.Is(err, echo.ErrNotFound) && isFirecrawl(c):
		return "there is no such route; of Firecrawl's API, Okur has scrape and search"
	case errors.Is(err, echo.ErrNotFound):
		return "there is no such route; use /extract, /search or /https://example.org/page, and see /openapi.yaml"
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return "this route takes only " + c.Response().Header().Get("Allow")
	}
	return inOwnWords(fmt.Sprint(err.Message))
}

// inOwnWords restates the generated routes' complaint about a parameter, which
// names Go's functions.
func inOwnWords(message string) string {
	name, cause, _ := strings.Cut(strings.TrimPrefix(message, "Invalid format for parameter "), ":")
	for parser, wanted := range map[string]string{"ParseInt": "a whole number", "ParseFloat": "a number", "ParseBool": "true or false"} {
		if strings.HasPrefix(cause, " error binding string parameter: strconv."+parser) {
			return name + " must be " + wanted
		}
	}
	return message
}

func setRetryAfter(c echo.Context, wait time.Duration) {
	if wait > 0 {
		c.Response().Header().Set("Retry-After", strconv.Itoa(service.Seconds(wait)))
	}
}
