// Package model scores the units of a page with what tools/train has learned.
package model

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"io"
	"sync"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/feature"
)

// The shape of a model. A change here, or to any feature, needs a new model.bin.
const (
	Stages        = 2
	TreesPerStage = 300
)

// A Model is lexicons of class names and of words, a sorter of pages by type, and stages
// of trees. Each stage after the first also sees how the one before it scored the whole page.
type Model struct {
	// Fingerprint is that of the features which it was fitted to.
	Fingerprint uint64

	Lexicon feature.Lexicon
	Wording feature.Wording
	Sorter  feature.Sorter
	Stages  [Stages][TreesPerStage]boost.Tree
}

//go:embed model.bin
var trained []byte

// Trained returns the model that is compiled in.
var Trained = sync.OnceValue(func() *Model {
	m := new(Model)
	if err := binary.Read(bytes.NewReader(trained), binary.LittleEndian, m); err != nil {
		panic("model.bin does not fit the model; run tools/train: " + err.Error())
	}
	return m
})

// Write writes m in the form of model.bin.
func (m *Model) Write(w io.Writer) error { return binary.Write(w, binary.LittleEndian, m) }

// Score returns the score of each unit of page, using the room in matrix and scores.
func (m *Model) Score(page *feature.Page, matrix *boost.Matrix, scores []boost.Score) []boost.Score {
	page.Describe(matrix)
	page.AddNames(matrix, &m.Lexicon)
	page.AddWording(matrix, &m.Wording)
	page.AddGenre(matrix, &m.Lexicon, &m.Sorter)
	shared := matrix.Columns()
	for stage := range m.Stages {
		if stage > 0 {
			matrix.Resize(shared)
			page.AddContext(matrix, scores)
		}
		scores = boost.Forest(m.Stages[stage][:]).Predict(matrix, scores)
	}
	return scores
}
