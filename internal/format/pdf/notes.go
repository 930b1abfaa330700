package pdf

import (
	"fmt"
	"strconv"
	"strings"
)

// A pageState says what, if anything, was lost of a page.
type pageState uint8

const (
	whole pageState = iota
	withoutText
	undecoded
	broken
)

func (r *reading) notes() []string {
	var notes []string
	for state, sentence := range [...]string{
		withoutText: "There is no text layer on %s (scanned, pictures only or blank).",
		undecoded:   "Some characters on %s are left out or may be wrong, because their font does not say what they are.",
		broken:      "The PDF is damaged, and %s could not be read.",
	} {
		if list := r.pagesIn(pageState(state)); sentence != "" && list != "" {
			notes = append(notes, fmt.Sprintf(sentence, list))
		}
	}
	return notes
}

// pagesIn returns, say, "pages 2, 5-7", or "" if no page is in the state.
func (r *reading) pagesIn(state pageState) string {
	const maxRanges = 50
	var ranges []string
	count := 0
	for i := 0; i < len(r.states); i++ {
		start := i
		for i < len(r.states) && r.states[i] == state {
			i++
		}
		if count += i - start; i == start+1 {
			ranges = append(ranges, strconv.Itoa(i))
		} else if i > start {
			ranges = append(ranges, fmt.Sprintf("%d-%d", start+1, i))
		}
	}
	switch {
	case count == 0:
		return ""
	case count == 1:
		return "page " + ranges[0]
	case len(ranges) > maxRanges:
		return fmt.Sprintf("pages %s and others, %d in all", strings.Join(ranges[:maxRanges], ", "), count)
	}
	return "pages " + strings.Join(ranges, ", ")
}
