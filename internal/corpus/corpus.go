// Package corpus reads the saved pages that Okur is trained and measured on.
package corpus

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// A Record is one saved page with its reference answers.
type Record struct {
	ID       string   `json:"id"`
	Corpus   string   `json:"corpus"`
	URL      string   `json:"url"` // a base for links, never something to request
	PageType string   `json:"page_type"`
	HTML     string   `json:"html"` // UTF-8, whatever its meta tags say
	Title    string   `json:"title"`
	Author   string   `json:"author"`
	Date     string   `json:"date"`
	Text     string   `json:"text"`
	With     []string `json:"with"`
	Without  []string `json:"without"`

	// Reference documentation is labelled by block, and belongs to no Corpus.
	Generator string  `json:"generator"`
	Keep      []Block `json:"keep"`
	Drop      []Block `json:"drop"`
}

// ContentType is the header that a Record's HTML is served with.
const ContentType = "text/html; charset=utf-8"

// Load reads the sets in dir whose names match pattern, such as "zyte*" or "*".
func Load(dir, pattern string) ([]Record, error) {
	paths, err := filepath.Glob(filepath.Join(dir, pattern+".jsonl.gz"))
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no %s.jsonl.gz in %s", pattern, dir)
	}
	var records []Record
	for _, path := range paths {
		if records, err = appendFile(records, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return records, nil
}

func appendFile(records []Record, path string) ([]Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var record Record
		if err := lines.Decode(&record); err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}
