package client_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"

	"github.com/okur-reader/okur/api/client"
	"github.com/okur-reader/okur/api/rest"
	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/demosite"
	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/reader"
)

// startDemo stands in for a running "okur demo", and returns its address.
func startDemo() string {
	site := must(demosite.Start())
	quiet := slog.New(slog.DiscardHandler)
	return httptest.NewServer(rest.New(rest.Config{Logger: quiet, Service: service.New(service.Config{
		Reader:   must(reader.New(reader.Config{LocalSites: site.Hosts, Logger: quiet})),
		Searcher: must(search.New(search.Config{SearxngURL: site.SearchURL})),
		Logger:   quiet,
	})})).URL
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleClientWithResponses_ExtractWithResponse() {
	okur, err := client.NewClientWithResponses(startDemo(), client.WithAPIKey("your-key"))
	if err != nil {
		log.Fatal(err)
	}
	reply, err := okur.ExtractWithResponse(context.Background(), client.ExtractRequest{
		URLs:         []string{"http://kettle.test/", "http://forbidden.test/"},
		Selector:     "#storage + p",
		IncludeLinks: new(false),
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, page := range reply.JSON200.Results {
		fmt.Printf("%s: %.55s\n", page.Title, page.RawContent)
	}
	for _, failure := range reply.JSON200.FailedResults {
		fmt.Println(failure.URL, failure.Outcome, failure.SiteStatus)
	}
	// Output:
	// Brewing green tea: Light and air take the scent out of the leaves within w
	// http://forbidden.test/ site_refused 403
}

func ExampleClientWithResponses_SearchWithResponse() {
	okur, err := client.NewClientWithResponses(startDemo())
	if err != nil {
		log.Fatal(err)
	}
	reply, err := okur.SearchWithResponse(context.Background(), client.SearchRequest{
		Query:           "why does green tea turn bitter",
		ReadPages:       new(1),
		ChunksPerSource: 1,
	})
	if err != nil {
		log.Fatal(err)
	}
	best := reply.JSON200.Results[0]
	fmt.Printf("%s: %.40s\n", best.URL, best.Content)
	// Output: http://kettle.test/: Green tea turns bitter in boiling water.
}

// A call that fails as a whole has its cause in JSONDefault.
func Example_error() {
	okur, err := client.NewClientWithResponses(startDemo())
	if err != nil {
		log.Fatal(err)
	}
	reply, err := okur.ExtractByQueryWithResponse(context.Background(), &client.ExtractByQueryParams{URL: []string{"http://kettle.test/"}, Format: "html"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.StatusCode(), reply.JSONDefault.Detail.Error)
	// Output: 400 format must be one of markdown, text, not "html"
}
