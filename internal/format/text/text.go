// Package text reads the formats that are passed on as written: Markdown,
// plain text and source code. Only line endings change, to "\n".
package text

import (
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// MaxBlocks bounds memory. The rest of a file with more is one last block.
const MaxBlocks = 200_000

// Plain returns a text file as its paragraphs.
func Plain(text string) *document.Document {
	s := newSplitter(text)
	for s.more() {
		s.skipBlankLines()
		for !s.atEnd() && !isBlank(s.peek()) {
			s.next()
		}
		s.emit(document.Block{})
	}
	return &document.Document{Blocks: s.finish()}
}

// Code returns a source file as one code block.
func Code(text, language string) *document.Document {
	if isBlank(text) {
		return &document.Document{}
	}
	text = strings.TrimSuffix(unixLines(text), "\n")
	return &document.Document{Blocks: []document.Block{{Kind: document.Code, Text: text, Language: language, Line: 1}}}
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func isBlank(text string) bool { return strings.TrimLeft(text, " \t\r\n\f") == "" }

// A splitter cuts a text into blocks whose sources add up to it.
type splitter struct {
	text      string
	start, at int // where the open block starts, and the next line
	line      int // on which the open block starts
	blocks    []document.Block
}

func newSplitter(text string) *splitter {
	if isBlank(text) {
		text = ""
	}
	return &splitter{text: unixLines(text), line: 1}
}

func (s *splitter) atEnd() bool { return s.at == len(s.text) }

func (s *splitter) more() bool { return !s.atEnd() && len(s.blocks) < MaxBlocks }

// peek returns the next line without its ending.
func (s *splitter) peek() string {
	line, _, _ := strings.Cut(s.text[s.at:], "\n")
	return line
}

func (s *splitter) next() string {
	line := s.peek()
	s.at = min(s.at+len(line)+1, len(s.text))
	return line
}

func (s *splitter) skipBlankLines() {
	for !s.atEnd() && isBlank(s.peek()) {
		s.next()
	}
}

// emit closes the open block, with the blank lines after it.
func (s *splitter) emit(block document.Block) {
	s.skipBlankLines()
	block.Source, block.Line = s.text[s.start:s.at], s.line
	s.line += strings.Count(block.Source, "\n")
	s.start = s.at
	s.blocks = append(s.blocks, block)
}

func (s *splitter) finish() []document.Block {
	if !s.atEnd() {
		s.at = len(s.text)
		s.emit(document.Block{})
	}
	return s.blocks
}

// Embedded returns the blocks of a text that is one part of a file, so that
// others can follow them. Its lines are not the file's.
func Embedded(doc *document.Document) []document.Block {
	for i := range doc.Blocks {
		doc.Blocks[i].Line = 0
	}
	if last := len(doc.Blocks) - 1; last >= 0 && doc.Blocks[last].Kind == document.Code {
		doc.Blocks[last].Source = "" // it is written anew, in case its fence is left open
	} else if last >= 0 {
		doc.Blocks[last].Source = strings.TrimRight(doc.Blocks[last].Source, " \t\n") + "\n\n"
	}
	return doc.Blocks
}
