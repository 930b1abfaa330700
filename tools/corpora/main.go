// Command corpora builds the corpora that Okur is trained and measured on from
// their upstream Git repositories.
package main

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// pageLists has a file of page ids for each file to build. The upstream pages
// that are not listed are held back, to test the model on pages it has not seen.
//
//go:embed pages
var pageLists embed.FS

func main() {
	out := flag.String("out", "../../shared/corpora", "the folder to write to")
	from := flag.String("from", "", "a folder of clones, each named as upstream; without it, the repositories are fetched")
	flag.Parse()
	for _, s := range sources {
		if err := s.build(pageLists, *from, *out); err != nil {
			fmt.Fprintf(os.Stderr, "corpora: %s: %v\n", s.corpus, err)
			os.Exit(1)
		}
		fmt.Println("built", s.corpus)
	}
}

func (s source) build(lists fs.FS, from, out string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	repo, err := openRepository(s.url, s.commit, from)
	if err != nil {
		return err
	}
	defer repo.close()
	names, _ := fs.Glob(lists, "pages/"+s.corpus+"*.txt")
	for _, name := range names {
		ids, err := fs.ReadFile(lists, name)
		if err != nil {
			return err
		}
		file, err := s.pack(repo, string(ids))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, strings.TrimSuffix(filepath.Base(name), ".txt")+".jsonl.gz"), file, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// pack returns the records of ids, which stand one on a line, as gzipped JSON Lines.
func (s source) pack(repo *repository, ids string) ([]byte, error) {
	var file bytes.Buffer
	packed := gzip.NewWriter(&file)
	lines := json.NewEncoder(packed)
	lines.SetEscapeHTML(false)
	for id := range strings.Lines(ids) {
		id = strings.TrimRight(id, "\r\n")
		record := s.read(repo, id)
		if repo.err != nil {
			return nil, fmt.Errorf("page %s: %w", id, repo.err)
		}
		record.ID, record.Corpus, record.Date = id, s.corpus, isoDate(record.Date)
		// The scorer takes a list, but not null.
		record.With, record.Without = append([]string{}, record.With...), append([]string{}, record.Without...)
		if !strings.HasPrefix(record.URL, "http") {
			record.URL = "https://example.com/"
		}
		if err := lines.Encode(record); err != nil {
			return nil, err
		}
	}
	err := packed.Close()
	return file.Bytes(), err
}
