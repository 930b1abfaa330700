package firecrawl

import (
	"errors"
	"net/http"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/reader"
)

// NotRead ends a scrape whose page was not read.
type NotRead struct{ Refusal *reader.Refusal }

func (e *NotRead) Error() string { return service.Explain(e.Refusal) }

// Problem returns the answer, with the status and code that Firecrawl gives in
// the nearest case. The SDKs repeat none of them.
func (e *NotRead) Problem() (status int, problem FirecrawlProblem) {
	status, code := http.StatusInternalServerError, "SCRAPE_ALL_ENGINES_FAILED"
	switch e.Refusal.Outcome {
	case reader.RobotsDisallowed, reader.RobotsUnavailable, reader.AIInputRefused, reader.OperatorBlocked,
		reader.SiteRefused, reader.Challenge, reader.LoginRequired, reader.BackingOff, reader.AddressBlocked:
		status, code = http.StatusForbidden, "UNSUPPORTED_SITE"
	case reader.InvalidURL:
		status, code = http.StatusBadRequest, "BAD_REQUEST"
	case reader.Timeout:
		status, code = http.StatusRequestTimeout, "SCRAPE_TIMEOUT"
	case reader.Unreachable, reader.SiteError:
		code = "SCRAPE_SITE_ERROR"
	case reader.UnsupportedType, reader.TooLarge:
		code = "SCRAPE_UNSUPPORTED_FILE_ERROR"
	default:
	}
	return status, FirecrawlProblem{Error: e.Error(), Code: code, Details: &FirecrawlProblemDetails{
		Outcome:    string(e.Refusal.Outcome),
		StatusCode: e.Refusal.SiteStatus,
		RetryAfter: service.Seconds(e.Refusal.RetryAfter),
	}}
}

// NewProblem returns the answer to a call that failed with a status of Okur's.
func NewProblem(status int, message string) (int, FirecrawlProblem) {
	problem := FirecrawlProblem{Error: message}
	switch status {
	case http.StatusBadRequest:
		problem.Code = "BAD_REQUEST"
	case http.StatusBadGateway:
		// The SDKs send a call three times while it gets 502, and each would cost a search.
		status = http.StatusInternalServerError
	}
	return status, problem
}

var firecrawlNames = strings.NewReplacer(
	"exclude_selector is", "excludeTags is",
	"selector is not", "includeTags is not",
	"include_domains", "includeDomains",
	"exclude_domains", "excludeDomains",
	"max_results", "limit",
	"start_date", "cd_min",
	"end_date", "cd_max",
	"number of seconds", "number of milliseconds",
)

// withFirecrawlNames makes the service's complaint name the field that the caller sent.
func withFirecrawlNames(err error) error {
	if failed, ok := errors.AsType[*service.Error](err); ok && failed.Cause == service.BadRequest {
		return service.Invalid("%s", firecrawlNames.Replace(failed.Message))
	}
	return err
}
