package rest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/capacity"
)

// MaxBodyBytes is the largest request body.
const MaxBodyBytes = 1 << 20

// Merely to receive large bodies takes cores, so callers share a few places for
// those under way. Ten of the longest URLs make no large body.
const (
	largeBodyBytes = 96 << 10
	largeBodies    = 16
)

const bodyKey = "body"

var (
	errBodyTooLarge = echo.NewHTTPError(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than the limit of %d MB", MaxBodyBytes>>20))
	errLargeBodies  = &service.Error{
		Cause: service.Overloaded, RetryAfter: time.Second,
		Message: fmt.Sprintf("too many bodies of over %d KB are being sent at once; try again when this caller's others have arrived", largeBodyBytes>>10),
	}
)

// keepBody reads the body once, for the key check and for the handler.
func (s *server) keepBody(c echo.Context) error {
	req := c.Request()
	if req.ContentLength > MaxBodyBytes {
		return errBodyTooLarge
	}
	var body []byte
	var err error
	if req.ContentLength <= largeBodyBytes { // or unknown
		body, err = io.ReadAll(io.LimitReader(req.Body, largeBodyBytes+1))
	}
	if max(req.ContentLength, int64(len(body))) > largeBodyBytes {
		// Those who have shown no key yet are one caller.
		release, ok := s.largeBodies.TryTake(capacity.WithCaller(req.Context(), "key "+callOf(c).Key.Name), 1)
		if !ok {
			return errLargeBodies
		}
		defer release()
		body, err = io.ReadAll(http.MaxBytesReader(c.Response().Writer, io.NopCloser(io.MultiReader(bytes.NewReader(body), req.Body)), MaxBodyBytes))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return errBodyTooLarge
	}
	if err != nil {
		return echo.NewHTTPError(http.StatusRequestTimeout, "the body did not arrive whole and in time")
	}
	c.Set(bodyKey, body)
	req.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

// fieldsOf reads the body as JSON, whatever its content type says: curl -d calls it a form.
func fieldsOf(c echo.Context) (wire.Fields, error) {
	return wire.ParseFields(bodyOf(c))
}

func bodyOf(c echo.Context) []byte {
	body, _ := c.Get(bodyKey).([]byte)
	return body
}
