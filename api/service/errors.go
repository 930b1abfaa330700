package service

import (
	"fmt"
	"time"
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

// Seconds rounds a wait up, so that a caller never comes back too early.
func Seconds(wait time.Duration) int {
	return int((wait + time.Second - 1) / time.Second)
}
