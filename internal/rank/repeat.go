package rank

import "github.com/okur-reader/okur/internal/rank/match"

// repeatedShare is how much of a passage must have been given for it to be a repeat.
const repeatedShare = 0.8

// Given is the units that an answer already holds, by their words alone, so
// that copies with other quotes, case or markup are known too.
type Given map[uint64]bool

func (g Given) add(p *Page, s Span) {
	for i := s.From; i < s.To; i++ {
		g[match.Fingerprint(p.Content(i))] = true
	}
}

// has reports whether a span says little that was not given: most of it was, or
// its best unit was and that is a full sentence.
func (g Given) has(p *Page, s Span) bool {
	const fullSentence = 60 // bytes
	if len(g) == 0 {
		return false
	}
	repeated, all := 0, 0
	for i := s.From; i < s.To; i++ {
		text := p.Content(i)
		all += len(text)
		if !g[match.Fingerprint(text)] {
			continue
		}
		if i == s.Best && len(text) >= fullSentence {
			return true
		}
		repeated += len(text)
	}
	return float64(repeated) >= repeatedShare*float64(all)
}
