package main

import (
	"context"
	"fmt"
	"os"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

type readCommand struct {
	URLs []string `arg:"" name:"url" help:"Up to 10 pages. A missing scheme is supplied."`

	Query           string `placeholder:"TEXT" help:"Print only the passages that best match this."`
	Cursor          string `placeholder:"CURSOR" help:"Go on from where a cut page ended."`
	ETag            string `name:"etag" placeholder:"ETAG" help:"Read the page only if its ETag has changed."`
	IfModifiedSince string `placeholder:"DATE" help:"Read the page only if it has changed since this date."`

	pageFlags  `embed:""`
	visitFlags `embed:""`
}

func (readCommand) Help() string {
	return `Example:

    okur read example.org
    okur read --query "steeping time" --max-tokens 500 https://example.org/tea`
}

func (c *readCommand) Run(ctx context.Context) error {
	var call *service.Call
	var results []service.Result
	err := withEngine(ctx, c.visitFlags, providerFlags{}, func(s *service.Service) (err error) {
		call = service.NewCall()
		defer showProgress(call, "Reading")()
		options := c.options(c.Query)
		options.TextOnly = !c.JSON
		results, err = s.Extract(service.WithCall(ctx, call), service.ExtractRequest{
			URLs:            c.URLs,
			Options:         options,
			Cursor:          c.Cursor,
			ETag:            c.ETag,
			IfModifiedSince: c.IfModifiedSince,
		})
		return err
	})
	if err != nil {
		return err
	}
	return c.print(call, results)
}

func (c *readCommand) print(call *service.Call, results []service.Result) (err error) {
	var texts []string
	var notRead error
	for i := range results {
		if r := &results[i]; r.Page == nil {
			notRead = reportNotRead(r.URL, r)
		} else if !c.JSON {
			texts = append(texts, r.AsText(c.plain()))
		}
	}
	if c.JSON {
		err = wire.Encode(os.Stdout, wire.NewExtractResponse(call, results))
	} else {
		_, err = fmt.Print(forOutput(service.JoinPages(texts)))
	}
	if err != nil {
		return err
	}
	return notRead
}

// reportNotRead says on standard error why name gave no text.
func reportNotRead(name string, r *service.Result) error {
	fmt.Fprintf(os.Stderr, "okur: %q: %s: %s\n", name, r.Outcome(), service.Explain(r.Refusal))
	return errNotRead
}
