package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/document"
)

const folds = 5

// A set is questions of one origin.
type set struct {
	name string
	// family is shared by sets that are translations of one another.
	family string
	// share is how many of its questions each step of the fit takes, and
	// foreignShare how many more for the weights that serve other languages.
	share, foreignShare int
	// real is set for questions that were asked without sight of the page.
	real bool
	// chunks is how many passages its recall is measured on.
	chunks    int
	questions []*question
}

// A question is measured against its page once, and then ranked by many models.
type question struct {
	*rank.Measure
	fold int
	// evidence are runs of letters, any of which answers it.
	evidence []string
	example  example
}

func loadSets(shared string, every int) ([]*set, error) {
	sets := []*set{
		{name: "dev/nq", family: "nq", share: 2, real: true},
		{name: "dev/qasper", family: "qasper", share: 2, real: true},
		{name: "dev/privacy", family: "privacy", share: 2, real: true},
		{name: "dev/faq-en", family: "faq", share: 1, real: true},
		{name: "dev/faq-xx", family: "faq", share: 1, real: true},
		{name: "train/covid", family: "covid", share: 2},
	}
	for _, s := range sets {
		if err := s.load(filepath.Join(shared, "questions", s.name+".jsonl")); err != nil {
			return nil, err
		}
		s.name, s.chunks = filepath.Base(s.name), 3
	}
	same, across, err := loadXQuAD(filepath.Join(shared, "passages/xquad-dev.jsonl.gz"), every)
	return append(sets, same, across), err
}

func (s *set) load(path string) error {
	type record struct {
		HTML      string
		Questions []struct {
			Query    string
			Evidence []string
		}
	}
	records, err := readLines[record](path)
	if err != nil {
		return err
	}
	for number, r := range records {
		// The pages are clean, so that the ranker does not depend on the extractor.
		doc, err := reader.Convert(context.Background(), reader.File{Reader: strings.NewReader(r.HTML), Name: "page.html"}, reader.Options{Scope: reader.ScopePage})
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", path, number+1, err)
		}
		fold := number % folds
		if s.family == "faq" { // It is one page, so it is never split between folds.
			fold = folds - 1
		}
		p := newPage(&doc.Document)
		for _, q := range r.Questions {
			s.questions = append(s.questions, p.ask(q.Query, fold, halves(q.Evidence)))
		}
	}
	return nil
}

// halves returns what counts as finding evidence: all of a short piece, or the
// first or last half of a longer one.
func halves(evidence []string) (runs []string) {
	const leastRun = 40
	for _, piece := range evidence {
		all := []rune(letters(piece))
		length := min(max(leastRun, len(all)/2), len(all))
		runs = append(runs, string(all[:length]), string(all[len(all)-length:]))
	}
	return runs
}

// loadXQuAD asks each language's questions of its own page and of the English one.
func loadXQuAD(path string, every int) (same, across *set, err error) {
	const perArticle, beside = 5, 12
	type quiz struct {
		Lang       string
		Paragraphs []string
		Questions  []struct {
			Query, Answer    string
			Paragraph, Start int
		}
	}
	quizzes, err := readLines[quiz](path)
	same = &set{name: "xquad", family: "xquad", share: 4, foreignShare: 5, chunks: 5}
	across = &set{name: "xquad-across", family: "xquad", share: 1, chunks: 5}
	for _, q := range quizzes {
		doc := document.Document{Metadata: document.Metadata{Language: q.Lang}}
		for _, text := range q.Paragraphs {
			doc.Blocks = append(doc.Blocks, document.Block{Spans: document.Plain(text)})
		}
		p := newPage(&doc)
		for i, asked := range q.Questions {
			// The characters beside an answer tie it to its paragraph.
			text, fold := []rune(q.Paragraphs[asked.Paragraph]), asked.Paragraph/perArticle%folds
			end := min(asked.Start+len([]rune(asked.Answer)), len(text))
			evidence := []string{letters(string(text[max(asked.Start-beside, 0):end])), letters(string(text[asked.Start:min(end+beside, len(text))]))}
			if i%every == 0 {
				same.questions = append(same.questions, p.ask(asked.Query, fold, evidence))
			}
			if other := quizzes[i%len(quizzes)]; q.Lang == "en" && other.Lang != "en" {
				across.questions = append(across.questions, p.ask(other.Questions[i].Query, fold, evidence))
			}
		}
	}
	return same, across, err
}

func readLines[T any](path string) (records []T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var text io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var record T
		if err := lines.Decode(&record); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		records = append(records, record)
	}
	return records, nil
}
