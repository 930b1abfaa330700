package service

import (
	"context"
	"log/slog"

	"github.com/okur-reader/okur/reader"
)

// A Converter does for local files what Extract does for URLs.
type Converter struct {
	settings settings
	cursor   string
}

// NewConverter checks options once, for any number of files.
func NewConverter(options Options, cursor string) (*Converter, error) {
	settings, err := ExtractRequest{URLs: []string{""}, Options: options, Cursor: cursor}.settle()
	return &Converter{settings, cursor}, err
}

// Convert reads one file, with the budget to itself.
func (c *Converter) Convert(ctx context.Context, file reader.File) Result {
	ctx, cancel := context.WithTimeout(ctx, c.settings.timeout)
	defer cancel()
	var address string
	if file.URL != nil {
		address = file.URL.String()
	}
	page, err := reader.Convert(ctx, file, c.settings.read)
	results := []Result{resultOf(address, page, err)}
	c.settings.prepare(ctx, &results[0], slog.Default())
	c.settings.writeExtracted(ctx, results, c.cursor, slog.Default())
	return results[0]
}
