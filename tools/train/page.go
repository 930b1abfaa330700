package main

import (
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
)

const folds = 5

// A page is one record of the corpora on its way through training.
type page struct {
	*corpus.Record
	parsed   *webpage.Page
	features feature.Page
	matrix   boost.Matrix
	site     string
	fold     int  // all the pages of a site share one
	isCopy   bool // see shortened

	labels, weights []float32     // of each unit
	scores          []boost.Score // by the last stage fitted without this page's fold
}

// prepare returns a page for each record, and the shortened copies of some.
func prepare(records []corpus.Record) (pages, copies []*page, err error) {
	pages, copies, errs := make([]*page, len(records)), make([]*page, len(records)), make([]error, len(records))
	parallel(len(records), func(i int) {
		if pages[i], errs[i] = newPage(&records[i]); errs[i] == nil {
			copies[i], errs[i] = pages[i].shortened(records[i].HTML)
		}
		records[i].HTML = ""
	})
	return pages, slices.DeleteFunc(copies, func(p *page) bool { return p == nil }), errors.Join(errs...)
}

func newPage(record *corpus.Record) (*page, error) {
	parsed, err := webpage.Parse([]byte(record.HTML), corpus.ContentType, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", record.ID, err)
	}
	p := &page{Record: record, parsed: parsed, site: siteOf(record)}
	p.fold = int(crc32.ChecksumIEEE([]byte(p.site)) % folds)
	o := new(outline.Outline)
	o.Read(parsed, metadata.Headline(parsed))
	if len(o.Units) > 0 {
		p.describe(o)
		p.labels, p.weights = label(record, o)
	}
	return p, nil
}

func (p *page) describe(o *outline.Outline) {
	p.features.Read(o)
	p.features.Describe(&p.matrix)
}

// siteOf returns the registered domain of a record, the generator of a
// documentation page, or the id of one that has no real address.
func siteOf(record *corpus.Record) string {
	if record.Generator != "" {
		family, _, _ := strings.Cut(record.Generator, "-") // Sphinx's themes share their content's markup
		return family
	}
	address := record.URL
	if i := strings.LastIndex(address, "/http"); i > 0 && strings.Contains(address[:i], "archive.org") {
		address = address[i+1:]
	}
	if u, err := url.Parse(address); err == nil {
		if site, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname()); err == nil && site != "example.com" {
			return site
		}
	}
	return record.ID
}

// parallel calls do for each number below n, on all the cores.
func parallel(n int, do func(i int)) {
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := range n {
		slots <- struct{}{}
		group.Go(func() {
			do(i)
			<-slots
		})
	}
	group.Wait()
}
