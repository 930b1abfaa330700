package office

import (
	"strconv"
	"strings"
)

// A loss is a kind of content that does not reach the document.
type loss uint8

const (
	pictures loss = iota
	objects
	trackedChanges
	hiddenText
	comments
	headers
	hiddenSlides
	missingSlides
	hiddenSheets
	missingSheets
	missingChapters
	hiddenCells
	drawings
	uncalculated
	lossKinds
)

// losses counts each kind.
type losses [lossKinds]int

func (l *losses) notes() []string {
	var notes []string
	for kind, sentence := range [lossKinds]string{
		pictures:        "Pictures are left out, but for their descriptions (#).",
		objects:         "Embedded objects are left out (#).",
		trackedChanges:  "Tracked changes are shown as accepted; deleted text is left out.",
		hiddenText:      "Hidden text is left out.",
		comments:        "Comments are left out.",
		headers:         "Page headers and footers are left out.",
		hiddenSlides:    "Hidden slides are left out (#).",
		missingSlides:   "Some slides are missing from the file (#).",
		hiddenSheets:    "Hidden sheets are left out (#).",
		missingSheets:   "Some sheets are missing from the file (#).",
		missingChapters: "Some chapters are missing from the file (#).",
		hiddenCells:     "Cells in hidden rows and columns are left out (#).",
		drawings:        "Charts and pictures on sheets are left out.",
		uncalculated:    "Formulas that were saved without a result are shown as written (#).",
	} {
		if l[kind] > 0 {
			notes = append(notes, strings.Replace(sentence, "#", strconv.Itoa(l[kind]), 1))
		}
	}
	return notes
}
