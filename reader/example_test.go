package reader_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/markdown"
)

func ExampleReader_Read() {
	r, err := reader.New(reader.Config{Identity: reader.Identity{Contact: "ops@example.org"}})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()

	page, err := r.Read(context.Background(), "ftp://example.org/tea", reader.Options{})
	if err != nil {
		refusal := reader.RefusalOf(err)
		fmt.Println(refusal.Outcome, "-", refusal.Reason)
		return
	}
	fmt.Println(markdown.Write(page.Blocks, markdown.Options{Links: true}))
	// Output: invalid_url - only http and https URLs can be read
}

func ExampleConvert() {
	file := strings.NewReader("<!doctype html><main><h1>Tea</h1><p>Steep it at <b>80 °C</b>.</p></main>")
	page, err := reader.Convert(context.Background(), reader.File{Reader: file}, reader.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(markdown.Write(page.Blocks, markdown.Options{}))
	// Output:
	// # Tea
	//
	// Steep it at **80 °C**.
}
