package rest

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/reader"
)

// OpenWebUISearch reads no page, because Open WebUI hands the links to its loader next.
func (s *server) OpenWebUISearch(c echo.Context) error {
	var body wire.OpenWebUISearchRequest
	if err := decodeBody(c, &body); err != nil {
		return err
	}
	request := service.SearchRequest{Options: service.Options{Query: body.Query}, ReadPages: new(0)}
	if body.Count != nil {
		if *body.Count < 0 {
			return service.Invalid("count must be at least 1, not %d", *body.Count)
		}
		request.MaxResults = min(*body.Count, service.MaxResults)
	}
	answer, err := s.Service.Search(c.Request().Context(), request)
	if err != nil {
		return err
	}
	hits := make([]wire.OpenWebUIHit, len(answer.Hits))
	for i, hit := range answer.Hits {
		hits[i] = wire.OpenWebUIHit{Link: hit.URL, Title: hit.Title, Snippet: hit.Snippet}
	}
	return answerJSON(c, http.StatusOK, hits)
}

// OpenWebUILoad answers for every URL, because any error status loses the whole batch there.
func (s *server) OpenWebUILoad(c echo.Context) error {
	var body wire.OpenWebUILoadRequest
	if err := decodeBody(c, &body); err != nil {
		return err
	}
	if body.URLs == nil {
		return service.Invalid("urls is missing; give a list of URLs")
	}
	var results []service.Result
	if len(body.URLs) > 0 {
		var err error
		results, err = s.Service.Extract(c.Request().Context(), service.ExtractRequest{URLs: body.URLs[:min(len(body.URLs), service.MaxPages)]})
		if err != nil {
			return err
		}
	}
	pastTheCap := service.StatusLine(&reader.Refusal{Reason: fmt.Sprintf("one call reads at most %d pages", service.MaxPages)}, false)
	documents := make([]wire.OpenWebUIDocument, len(body.URLs))
	for i, address := range body.URLs {
		document := &documents[i]
		document.Metadata.Source = address
		switch {
		case i >= len(results):
			document.PageContent = pastTheCap
		case results[i].Page == nil:
			document.PageContent = service.StatusLine(results[i].Refusal, false)
		default:
			document.PageContent, document.Metadata.Title = results[i].TextWithNotes(false), results[i].Page.Title
		}
	}
	return answerJSON(c, http.StatusOK, documents)
}

func decodeBody(c echo.Context, target any) error {
	fields, err := fieldsOf(c)
	if err != nil {
		return err
	}
	return fields.Decode(target)
}
