// Package boost fits and runs gradient-boosted oblivious trees. Every node on
// one level of such a tree asks the same question, so eight rows go through
// it at once in one 64-bit word, with no branches.
package boost

import "slices"

// Levels is the number of values that a feature can take: 0 to Levels-1.
const Levels = 32

// lanes is the number of rows that share a 64-bit word.
const lanes = 8

// A Matrix holds one byte for each row and feature, a column at a time.
type Matrix struct {
	rows, columns int
	stride        int // rows, padded to whole words
	cells         []byte
	scratch       []byte
}

// Reset leaves m with the given number of rows and no columns.
func (m *Matrix) Reset(rows int) {
	m.rows, m.columns = rows, 0
	// An odd number of words keeps the columns out of each other's cache sets.
	m.stride = ((rows+lanes-1)/lanes | 1) * lanes
}

// Columns returns the number of features.
func (m *Matrix) Columns() int { return m.columns }

// Resize sets the number of columns. New columns hold no particular values.
func (m *Matrix) Resize(columns int) {
	kept := m.cells[:min(m.columns, columns)*m.stride]
	m.cells = slices.Grow(kept, columns*m.stride-len(kept))[:columns*m.stride]
	m.columns = columns
}

// Column returns the values of one feature.
func (m *Matrix) Column(feature int) []byte {
	return m.cells[feature*m.stride:][:m.rows]
}

// AddColumns adds the features that describe appends to row. It is called for
// each row in order, and must append the same number each time.
func (m *Matrix) AddColumns(describe func(row []byte, i int) []byte) {
	first := m.columns
	for i := range m.rows {
		m.scratch = describe(m.scratch[:0], i)
		if i == 0 {
			m.Resize(first + len(m.scratch))
		}
		cells, at, stride := m.cells, first*m.stride+i, m.stride
		for _, value := range m.scratch {
			cells[at] = value
			at += stride
		}
	}
}

// AddConstants adds features that have the same value in every row.
func (m *Matrix) AddConstants(values []byte) {
	first := m.columns
	m.Resize(first + len(values))
	for i, value := range values {
		column := m.Column(first + i)
		for row := range column {
			column[row] = value
		}
	}
}
