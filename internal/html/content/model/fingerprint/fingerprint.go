// Package fingerprint sums up how pages are described to the model. The trainer
// stores the sum in model.bin, and a test compares it with today's, since trees
// that were fitted to other features still run, and give worse answers.
package fingerprint

import (
	_ "embed"
	"hash/fnv"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/model"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// sample has some of everything that a feature looks at.
//
//go:embed sample.html
var sample []byte

// Of hashes the vocabulary of marks, and every feature of a sample page as m sees it.
func Of(m *model.Model) (uint64, error) {
	page, err := webpage.Parse(sample, "text/html; charset=utf-8", nil)
	if err != nil {
		return 0, err
	}
	var (
		units    outline.Outline
		features feature.Page
		matrix   boost.Matrix
	)
	units.Read(page, metadata.Headline(page))
	features.Read(&units)
	m.Score(&features, &matrix, nil)
	sum := fnv.New64a()
	sum.Write([]byte(outline.Vocabulary()))
	for column := range matrix.Columns() {
		sum.Write(matrix.Column(column))
	}
	return sum.Sum64(), nil
}
