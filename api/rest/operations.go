package rest

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/wire"
)

// The generated routes look for their parameter types in this package.
type (
	// ExtractByQueryParams are the parameters of GET /extract.
	ExtractByQueryParams = wire.ExtractByQueryParams
	// SearchByQueryParams are the parameters of GET /search.
	SearchByQueryParams = wire.SearchByQueryParams
)

func (s *server) Health(c echo.Context) error {
	return answerJSON(c, http.StatusOK, wire.Health{Status: "ok"})
}

func (s *server) Extract(c echo.Context) error {
	fields, err := fieldsOf(c)
	if err != nil {
		return err
	}
	return s.extract(c, fields)
}

func (s *server) ExtractByQuery(c echo.Context, params ExtractByQueryParams) error {
	fields, err := wire.FieldsOf(params)
	if err != nil {
		return err
	}
	fields["urls"] = params.URL
	return s.extract(c, fields)
}

func (s *server) extract(c echo.Context, fields wire.Fields) error {
	request, err := fields.Extract()
	if err != nil {
		return err
	}
	request.Together = true
	results, err := s.Service.Extract(c.Request().Context(), request)
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, wire.NewExtractResponse(callOf(c), results))
}

func (s *server) Search(c echo.Context) error {
	fields, err := fieldsOf(c)
	if err != nil {
		return err
	}
	return s.search(c, fields)
}

func (s *server) SearchByQuery(c echo.Context, params SearchByQueryParams) error {
	fields, err := wire.FieldsOf(params)
	if err != nil {
		return err
	}
	return s.search(c, fields)
}

func (s *server) search(c echo.Context, fields wire.Fields) error {
	request, err := fields.Search()
	if err != nil {
		return err
	}
	request.Together = true
	answer, err := s.Service.Search(c.Request().Context(), request)
	if err != nil {
		return err
	}
	return answerJSON(c, http.StatusOK, wire.NewSearchResponse(callOf(c), answer))
}
