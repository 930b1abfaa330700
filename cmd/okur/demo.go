package main

import (
	"context"
	"fmt"

	"github.com/okur-reader/okur/api/web"
	"github.com/okur-reader/okur/internal/demosite"
	"github.com/okur-reader/okur/internal/siterules"
)

type demoCommand struct {
	serverFlags `embed:""`
}

func (c *demoCommand) Run(ctx context.Context) error {
	site, err := demosite.Start()
	if err != nil {
		return err
	}
	defer site.Close()
	rules, err := siterules.Parse([]byte("sites: {" + demosite.BlockedHost + ": {block: true, public: true}}"))
	if err != nil {
		return err
	}
	c.demo = playgroundSamples()
	e := &engine{localSites: site.Hosts, rules: func() *siterules.Rules { return rules }}
	return c.serve(ctx, e, providerFlags{SearxngURL: site.SearchURL}, func(origin, key string) {
		if key == "" && (len(c.APIKeys) > 0 || c.KeysFile != "") {
			key = "YOUR_KEY"
		}
		printTour(origin, key)
	})
}

func playgroundSamples() *web.Demo {
	demo := &web.Demo{Tour: []web.Sample{
		{Label: "An article", Input: "http://kettle.test/"},
		{Label: "Formulas and footnotes", Input: "http://kettle.test/cooling"},
		{Label: "A page in parts", Input: "http://kettle.test/cooling", Fields: "max_tokens=120"},
		{Label: "A JavaScript app", Input: "http://kettle.test/app"},
		{Label: "A search", Input: "green tea water temperature", Fields: "read_pages=1"},
	}}
	for _, sample := range demosite.Samples() {
		if sample.Outcome != "ok" {
			demo.Outcomes = append(demo.Outcomes, web.Sample{Label: sample.Outcome, Input: sample.URL, Fields: sample.Fields})
		}
	}
	return demo
}

func printTour(origin, key string) {
	curl := "curl "
	if key != "" {
		curl += "-H 'Authorization: Bearer " + key + "' "
	}
	fmt.Printf(`
Okur is running with a sample site. Its .test hosts exist inside this process only,
so a link or citation to one opens through Okur, and not in a browser.
Click a sample in the playground at %[2]s/ or paste these:

  %[1]s%[2]s/http://kettle.test/
  %[1]s%[2]s/http://kettle.test/app
  %[1]s%[2]s/search -d '{"query": "green tea water temperature", "read_pages": 1}'

The search lists results that it has not_read. Here is a page for each other outcome:

`, curl, origin)
	for _, sample := range demosite.Samples() {
		query := "url=" + sample.URL
		if sample.Fields != "" {
			query = sample.Fields + "&" + query
		}
		fmt.Printf("  %-84s # %s\n", fmt.Sprintf("%s'%s/extract?%s'", curl, origin, query), sample.Outcome)
	}
	fmt.Println()
}
