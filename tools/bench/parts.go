package main

import (
	"fmt"
	"strings"
	"time"
)

func (l *lab) parts() error {
	heading("Parts", "Benchmark", "Time")
	for _, b := range []struct{ dir, prefix, runs string }{
		{"api/rest", "TenSlowSites", "5x"},
		{"robotscache", "CachedDecision", "1s"},
		{"internal/botauth", "Sign", "1s"},
		{"internal/pace", "Page", "1s"},
		{"internal/valkey", "Page", "1s"},
		{"reader/passage", "Rank", "200x"},
		{"internal/format/pdf", "Beside", "5x"},
	} {
		results, err := goBench(b.dir, b.prefix, b.runs)
		if err != nil {
			return err
		}
		for _, r := range results {
			var took any = time.Duration(r.figures["ns/op"])
			if r.figures["ns/op"] < float64(time.Millisecond) {
				took = threeDigits(r.figures["ns/op"]/1e3) + " µs"
			}
			row(fmt.Sprintf("`%s` %s", b.dir, r.name), took)
		}
	}
	return nil
}

func (l *lab) browser() error {
	results, err := goBench("render", "BesidePlaywright", "3x")
	if err != nil {
		return err
	}
	heading("The browser", "Page", "Okur", "Playwright", "Times as fast", "Paragraphs that each missed")
	for _, r := range results {
		shown := func(side string) string {
			if rate, ok := r.figures[side+"-pages/s"]; ok {
				return threeDigits(rate) + " pages a second"
			}
			return threeDigits(r.figures[side+"-ms"]) + " ms"
		}
		row(strings.TrimPrefix(r.name, "BesidePlaywright/"), shown("okur"), shown("playwright"), r.figures["times-as-fast"],
			fmt.Sprintf("%.0f, %.0f", r.figures["okur-missed"], r.figures["playwright-missed"]))
	}
	if results, err = goBench("render", "Memory", "1000x"); err != nil {
		return err
	}
	fmt.Printf("\nThe browser's processes held %.0f MB after 100 renders and %.0f MB after 1,000.\n", results[0].figures["early-MB"], results[0].figures["late-MB"])
	return nil
}
