package match

// A camelScanner reads each word and then, if it is written in camel case, its
// parts, so that findByStatus matches as typed and as "find by status".
type camelScanner struct {
	scanner
	// whole is the text, while the scanner reads only up to the end of a part.
	whole   string
	wordEnd int // of the word whose parts are being read, or 0
	part    int // where the next part starts
}

func (s *camelScanner) reset(text string) {
	s.scanner.reset(text)
	s.whole, s.wordEnd = text, 0
}

func (s *camelScanner) next() bool {
	if s.part < s.wordEnd {
		s.word.to, s.part = s.part, s.part+partLength(s.whole[s.part:s.wordEnd])
		s.text = s.whole[:s.part]
		return s.scanner.next()
	}
	s.text = s.whole
	if !s.scanner.next() {
		return false
	}
	if w := &s.word; w.script == alphabet && hasParts(s.whole[w.from:w.to]) {
		s.part, s.wordEnd = w.from, w.to
	}
	return true
}

// hasParts leaves whole a word of two parts with capitals, which is more often
// a brand than an identifier: JavaScript is not about Java.
func hasParts(word string) bool {
	first := partLength(word)
	return first < len(word) && (!isUpper(word[0]) || first+partLength(word[first:]) < len(word))
}

// partLength returns the length of a word's first part. In "HTTPServer" it is 4.
func partLength(word string) int {
	for i := 1; i < len(word); i++ {
		if isUpper(word[i]) && (isLower(word[i-1]) || i+2 < len(word) && isLower(word[i+1]) && isLower(word[i+2])) {
			return i
		}
	}
	return len(word)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
