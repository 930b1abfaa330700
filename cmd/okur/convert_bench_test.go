package main

import (
	"io"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader"
)

// BenchmarkBytesToJSON takes each saved page that still has its scripts through
// convert.
func BenchmarkBytesToJSON(b *testing.B) {
	records, err := corpus.Load(testenv.Shared(b, "corpora"), "[tz]*")
	if err != nil {
		b.Fatal(err)
	}
	converter, err := service.NewConverter(service.Options{}, "")
	if err != nil {
		b.Fatal(err)
	}
	for i := 0; b.Loop(); i++ {
		page := records[i%len(records)].HTML
		result := converter.Convert(b.Context(), reader.File{Reader: strings.NewReader(page), Name: "page.html", Size: int64(len(page))})
		if result.Page != nil {
			_ = wire.Encode(io.Discard, wire.NewPage(&result))
		}
	}
}
