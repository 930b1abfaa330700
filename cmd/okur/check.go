package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/reader"
)

type checkCommand struct {
	URL string `arg:"" name:"url" help:"The page to ask about."`

	visitFlags `embed:""`
}

func (checkCommand) Help() string {
	return "It fetches robots.txt but not the page, whose own headers and markup may still refuse."
}

func (c *checkCommand) Run(ctx context.Context) error {
	return withEngine(ctx, c.visitFlags, providerFlags{}, func(s *service.Service) error {
		ctx, cancel := context.WithTimeout(ctx, service.DefaultExtractTimeout)
		defer cancel()
		permission, err := s.Reader.Check(ctx, c.URL)
		if err != nil {
			refusal := service.RefusalOf(err)
			fmt.Printf("No (%s): %s.\n", refusal.Outcome, refusal.Reason)
			return errNotRead
		}
		printPermission(permission)
		return nil
	})
}

func printPermission(p reader.Permission) {
	if p.Robots.Rule == "" {
		fmt.Println("Yes: no line of robots.txt speaks against it.")
	} else {
		fmt.Printf("Yes: robots.txt allows it (line %d, %q).\n", p.Robots.Line, p.Robots.Rule)
	}
	if p.Robots.CrawlDelay > 0 {
		fmt.Println("Crawl-delay:", p.Robots.CrawlDelay)
	}
	if len(p.Robots.Signals) > 0 {
		fmt.Println("Signals:", strings.Join(p.Robots.Signals, ", "))
	}
	var terms []string
	add := func(applies bool, term string) {
		if applies {
			terms = append(terms, term)
		}
	}
	add(p.Rule.NoImages, "no_images")
	add(p.Rule.NoRender, "no_render")
	add(p.Rule.Delay > 0, fmt.Sprint("delay ", p.Rule.Delay))
	add(p.Rule.Concurrency > 0, fmt.Sprint("concurrency ", p.Rule.Concurrency))
	if len(terms) > 0 {
		fmt.Printf("Site rule for %s: %s\n", p.Rule.Domain, strings.Join(terms, ", "))
	}
	fmt.Println("The page was not fetched; its own headers and markup may still refuse.")
}
