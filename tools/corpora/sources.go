package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	htmltomarkdown "github.com/JohannesKaufmann/html-to-markdown/v2"
	"github.com/araddon/dateparse"

	"github.com/okur-reader/okur/internal/corpus"
)

// A source is an upstream repository, and the way to read one page from it.
type source struct {
	corpus, url, commit string
	read                func(repo *repository, id string) record
}

var sources = []source{
	{"wcxb-dev", "https://github.com/Murrough-Foley/web-content-extraction-benchmark", "c039d5ee9f5a3a984a0e167e63aacd04e76e78a9", readWCXB},
	{"zyte-dev", "https://github.com/scrapinghub/article-extraction-benchmark", "4a3bc979f76c0df73cb95fe272e2fc1b96f9f010", readZyte},
	{"trafilatura-dev", "https://github.com/adbar/trafilatura", "e90b0ef51ab026fdb905fb6c5b3c84dd3d784fd5", readTrafilatura},
	{"readability", "https://github.com/mozilla/readability", "ab4027a8b37669745016869a37a504727992b2ba", readReadability},
	{"defuddle", "https://github.com/kepano/defuddle", "6de16345bbc822e69397bd6a126861bad9ff469f", readDefuddle},
}

type record = corpus.Record

var errNoReference = errors.New("the page is not listed")

func readWCXB(repo *repository, id string) record {
	var file struct {
		URL      string
		Internal struct {
			PageType struct{ Primary string } `json:"page_type"`
		} `json:"_internal"`
		Truth struct {
			URL, Title    string
			Author        names
			Text          string `json:"main_content"`
			Date          string `json:"publish_date"`
			With, Without []string
		} `json:"ground_truth"`
	}
	repo.readJSON("dev/ground-truth/"+id+".json", &file)
	t := file.Truth
	return record{
		URL: cmp.Or(file.URL, t.URL), PageType: file.Internal.PageType.Primary, HTML: repo.text("dev/html/" + id + ".html.gz"),
		Title: t.Title, Author: string(t.Author), Date: t.Date, Text: t.Text, With: t.With, Without: t.Without,
	}
}

func readZyte(repo *repository, id string) record {
	var byID map[string]struct{ URL, ArticleBody string }
	repo.readJSON("ground-truth.json", &byID)
	truth, found := byID[id]
	if !found {
		repo.fail("ground-truth.json", errNoReference)
	}
	return record{URL: truth.URL, PageType: "article", HTML: repo.text("html/" + id + ".html.gz"), Text: truth.ArticleBody}
}

func readTrafilatura(repo *repository, id string) record {
	var byURL map[string]struct {
		File, Title, Date string
		Author            names
		With, Without     []string
	}
	repo.readJSON("tests/evaldata.json", &byURL)
	page := "tests/cache/" + id + ".html"
	if !repo.files[page] {
		page = "tests/eval/" + id + ".html"
	}
	for _, url := range slices.Sorted(maps.Keys(byURL)) {
		if t := byURL[url]; strings.TrimSuffix(t.File, ".html") == id {
			return record{URL: url, HTML: repo.text(page), Title: t.Title, Author: string(t.Author), Date: t.Date, With: t.With, Without: t.Without}
		}
	}
	repo.fail("tests/evaldata.json", errNoReference)
	return record{}
}

func readReadability(repo *repository, id string) record {
	dir := "test/test-pages/" + id + "/"
	var meta struct{ Title, Byline, PublishedTime string }
	repo.readJSON(dir+"expected-metadata.json", &meta)
	markdown, err := htmltomarkdown.ConvertString(repo.text(dir + "expected.html"))
	repo.fail(dir+"expected.html", err)
	return record{
		URL: "http://fakehost/test/page.html", HTML: repo.text(dir + "source.html"),
		Title: meta.Title, Author: meta.Byline, Date: meta.PublishedTime, Text: corpus.PlainText(markdown),
	}
}

// urlComment is how a page of Defuddle's gives its address.
var urlComment = regexp.MustCompile(`<!--\s*\{\s*"url":\s*"([^"]+)"`)

func readDefuddle(repo *repository, id string) record {
	expected := "tests/expected/" + id + ".md"
	header, markdown, _ := strings.Cut(strings.TrimPrefix(repo.text(expected), "```json"), "\n```")
	var meta struct{ Title, Author, Published string }
	repo.fail(expected, json.Unmarshal([]byte(header), &meta))
	r := record{
		HTML:  repo.text("tests/fixtures/" + id + ".html"),
		Title: meta.Title, Author: meta.Author, Date: meta.Published, Text: corpus.PlainText(markdown),
	}
	if url := urlComment.FindStringSubmatch(r.HTML); url != nil {
		r.URL = url[1]
	}
	return r
}

// names reads one author or a list of them.
type names string

func (n *names) UnmarshalJSON(data []byte) error {
	var list []string
	if json.Unmarshal(data, &list) != nil {
		return json.Unmarshal(data, (*string)(n))
	}
	*n = names(strings.Join(list, ", "))
	return nil
}

var isoStart = regexp.MustCompile(`^\d{4}-\d\d(-\d\d|$)`)

// isoDate returns YYYY-MM-DD or YYYY-MM, or "" for what is no date.
func isoDate(written string) string {
	if date := isoStart.FindString(written); date != "" {
		return date
	}
	if date, err := dateparse.ParseAny(written); err == nil {
		return date.Format(time.DateOnly)
	}
	return ""
}
