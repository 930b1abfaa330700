package service

import (
	"fmt"
	"strings"
	"time"

	"github.com/okur-reader/okur/reader"
)

// A Cause is why a whole call failed. What a site does is never one.
type Cause int

// The causes.
const (
	BadRequest Cause = iota
	Forbidden
	OverQuota
	ProviderFailed
	Overloaded
)

// An Error ends a call. Its text says what is wrong and what to do.
type Error struct {
	Cause      Cause
	Message    string
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// Invalid returns the Error for a request that the caller must correct.
func Invalid(format string, args ...any) error {
	return &Error{Cause: BadRequest, Message: fmt.Sprintf(format, args...)}
}

// flagNames turn the library's settings into the flags that set them.
var flagNames = strings.NewReplacer(
	"Config.AllowNetworks", "--allow-network",
	"Config.Tesseract", "--tesseract",
	"Config.Contact", "--contact",
	"Config.Proxy", "--proxy",
	"Config.Renderer", "--chrome",
	"render.Config.Path", "--chrome",
	"render.Config.NoSandbox", "--chrome-no-sandbox",
)

// RefusalOf is reader.RefusalOf in the words of one who runs the program.
func RefusalOf(err error) *reader.Refusal {
	refusal := *reader.RefusalOf(err)
	refusal.Reason = flagNames.Replace(refusal.Reason)
	return &refusal
}

// Seconds rounds a wait up, so that a caller never comes back too early.
func Seconds(wait time.Duration) int {
	return int((wait + time.Second - 1) / time.Second)
}
