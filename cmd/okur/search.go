package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

type searchCommand struct {
	Query []string `arg:"" help:"What to search for."`

	MaxResults        int      `placeholder:"N" help:"How many results to list."`
	ReadPages         *int     `placeholder:"N" help:"How many of them to read."`
	IncludeRawContent bool     `help:"Add each page's whole text."`
	IncludeDomains    []string `placeholder:"DOMAIN" help:"List only these domains."`
	ExcludeDomains    []string `placeholder:"DOMAIN" help:"Leave out these domains."`
	TimeRange         string   `placeholder:"PERIOD" predictor:"period" help:"day, week, month or year."`
	Topic             string   `placeholder:"TOPIC" help:"general (the default) or news."`
	Language          string   `placeholder:"CODE" help:"The language of the results."`
	Country           string   `placeholder:"CODE" help:"The country to search from."`

	pageFlags     `embed:""`
	providerFlags `embed:""`
	visitFlags    `embed:""`
}

func (searchCommand) Help() string {
	return `Example:

    okur search how hot should green tea water be
    okur search --topic news --time-range week --json tea harvest`
}

func (c *searchCommand) Run(ctx context.Context) error {
	var call *service.Call
	var answer *service.SearchAnswer
	err := withEngine(ctx, c.visitFlags, c.providerFlags, func(s *service.Service) (err error) {
		call = service.NewCall()
		defer showProgress(call, "Searching")()
		answer, err = s.Search(service.WithCall(ctx, call), c.request())
		return err
	})
	if err != nil {
		return err
	}
	return c.print(call, answer)
}

func (c *searchCommand) print(call *service.Call, answer *service.SearchAnswer) (err error) {
	if c.JSON {
		err = wire.Encode(os.Stdout, wire.NewSearchResponse(call, answer))
	} else {
		_, err = fmt.Print(forOutput(answer.AsText(c.plain())))
	}
	if err == nil && slices.ContainsFunc(answer.Hits, func(hit service.Hit) bool { return hit.Refusal != nil }) {
		return errNotRead
	}
	return err
}

func (c *searchCommand) request() service.SearchRequest {
	options := c.options(strings.Join(c.Query, " "))
	options.TextOnly = !c.JSON
	return service.SearchRequest{
		Options:        options,
		MaxResults:     c.MaxResults,
		ReadPages:      c.ReadPages,
		RawContent:     c.IncludeRawContent,
		IncludeDomains: c.IncludeDomains,
		ExcludeDomains: c.ExcludeDomains,
		TimeRange:      c.TimeRange,
		Topic:          c.Topic,
		Language:       c.Language,
		Country:        c.Country,
	}
}
