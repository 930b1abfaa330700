package main

import (
	"net/http"
	"net/url"
	"os"

	readeck "codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	shiori "github.com/go-shiori/go-readability"
	"github.com/labstack/echo/v4"
	"golang.org/x/net/html"
)

// The peers get a parsed tree, their cheapest way in: from a reader they would
// also guess the encoding.
var peers = map[string]func(*html.Node, *url.URL) (content *html.Node, title string){
	"shiori": func(root *html.Node, address *url.URL) (*html.Node, string) {
		article, _ := shiori.FromDocument(root, address) // a page that it cannot read still counts as served
		return article.Node, article.Title
	},
	"readeck": func(root *html.Node, address *url.URL) (*html.Node, string) {
		parser := readeck.NewParser()
		article, _ := parser.ParseAndMutate(root, address)
		return article.Node, article.Title()
	},
}

// servePeer is the plainest /extract: fetch, go-readability, html-to-markdown.
func servePeer(o options) error {
	toMarkdown := converter.NewConverter(converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), table.NewTablePlugin()))
	client := &http.Client{Transport: &http.Transport{}}
	e := echo.New()
	e.POST("/extract", func(c echo.Context) error {
		var request struct{ URLs string }
		if err := c.Bind(&request); err != nil {
			return err
		}
		resp, err := client.Get(request.URLs)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		root, err := html.Parse(resp.Body)
		if err != nil {
			return err
		}
		var markdown []byte
		content, title := peers[o.Peer](root, resp.Request.URL)
		if content != nil {
			markdown, _ = toMarkdown.ConvertNode(content)
		}
		return c.JSON(http.StatusOK, fields{"failed_results": []any{}, "results": []fields{{"title": title, "raw_content": string(markdown)}}})
	})
	return e.Start(os.Getenv("OKUR_LISTEN"))
}
