package reader_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing/fstest"
	"time"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/markdown"
)

func ExampleReader_Read() {
	site := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"tea.html": {Data: []byte("<!doctype html><main><h1>Tea</h1><p>Steep it at <b>80 °C</b>.</p></main>")},
	}))
	defer site.Close()

	r, err := reader.New(reader.Config{
		Identity:      reader.Identity{Contact: "ops@example.org"},
		AllowNetworks: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}, // public sites need none
	})
	if err != nil {
		panic(err)
	}
	defer r.Close()

	ctx, cancel := context.WithTimeout(context.Background(), 25*time.Second)
	defer cancel()
	page, err := r.Read(ctx, site.URL+"/tea.html", reader.Options{})
	if err != nil {
		refusal := reader.RefusalOf(err)
		fmt.Println(refusal.Outcome, refusal.Reason, refusal.RetryAfter)
		return
	}
	fmt.Println(markdown.Write(page.Blocks, markdown.Options{Links: true}))
	// Output:
	// # Tea
	//
	// Steep it at **80 °C**.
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
