package match

// Words reads the words of a text as they are matched.
type Words struct{ scanner camelScanner }

// Reset starts on text.
func (w *Words) Reset(text string) { w.scanner.reset(text) }

// Next moves to the next word, and reports whether there is one.
func (w *Words) Next() bool { return w.scanner.next() }

// Word returns the current word, whose letters last until the next.
func (w *Words) Word() Word {
	return Word{Letters: w.scanner.word.letters, Spaced: w.scanner.word.spaced()}
}

// A Word is letters without case or accents.
type Word struct {
	Letters []uint16
	// Spaced is false for a phrase in a script that does not show where words end.
	Spaced bool
	// Common is set for a query's word that is there for grammar.
	Common bool
}
