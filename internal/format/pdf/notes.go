package pdf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/ocr"
)

// A pageState says what, if anything, was lost of a page.
type pageState uint8

const (
	whole pageState = iota
	blank
	withoutText
	undecoded
	broken
	// What OCR made of a page.
	recognised
	partlyRecognised
	illegible
	outOfTime
	failed
)

// notesOn names the pages that are not simply whole. OCR started at firstPage.
func notesOn(states []pageState, firstPage int) []string {
	var notes []string
	add := func(sentence string, in ...pageState) {
		if list := pagesIn(states, in); list != "" {
			notes = append(notes, fmt.Sprintf(sentence, list))
		}
	}
	add("There is no text on %s.", blank)
	add("There is no text layer on %s (scanned, or pictures only). To read scans, "+ocr.HowToInstall+".", withoutText)
	add("Some characters on %s are left out or may be wrong, because their font does not say what they are.", undecoded)
	add("The PDF is damaged, and %s could not be read.", broken)
	add("The text of %s was read from a picture by OCR, and may have mistakes.", recognised, partlyRecognised)
	add("Text that OCR was unsure of is left out on %s.", partlyRecognised)
	add("OCR found no text that it was sure of on %s.", illegible)
	add("OCR failed, so %s could not be read. Asking again may work.", failed)
	from := min(max(firstPage-1, 0), len(states))
	if next := slices.Index(states[from:], outOfTime); next >= 0 {
		add("Time ran out before OCR read %s. To go on, ask again with #page="+strconv.Itoa(from+next+1)+" at the end of the address.", outOfTime)
	} else {
		add("OCR started further on, as asked, and had no time left for %s.", outOfTime)
	}
	return notes
}

// pagesIn returns, say, "pages 2, 5-7", or "" if no page is in one of some states.
func pagesIn(states, in []pageState) string {
	const maxRanges = 50
	var ranges []string
	count := 0
	for i := 0; i < len(states); i++ {
		start := i
		for i < len(states) && slices.Contains(in, states[i]) {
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
