package rest

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/wire"
)

func answerJSON(c echo.Context, status int, value any) error {
	return wire.Encode(wholeAnswer{c, status, "application/json"}, value)
}

func answerText(c echo.Context, status int, contentType, text string) error {
	_, err := wholeAnswer{c, status, contentType + "; charset=utf-8"}.Write([]byte(text))
	return err
}

// A wholeAnswer takes its body in one Write. So it has a Content-Length, which
// spares both ends the packet that would close its chunks.
type wholeAnswer struct {
	echo.Context
	status      int
	contentType string
}

func (a wholeAnswer) Write(body []byte) (int, error) {
	header := a.Response().Header()
	header.Set("Content-Type", a.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	// Okur keeps no copy of a page, and no cache in front of it should.
	header.Set("Cache-Control", "no-store")
	a.Response().WriteHeader(a.status)
	return a.Response().Write(body)
}
