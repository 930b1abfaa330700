package passage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

const (
	maxOmitted = 5
	maxLabel   = 60 // characters
)

// Omitted names text that was left out of a page's main content.
type Omitted struct {
	// Label is one short line of text, never markup.
	Label string
	// Tokens estimates the text without markup or link targets.
	Tokens int
	// Parts is 1, or more in the last entry, whose Label then gives that number.
	Parts int
}

// SumUp lists omissions in at most 5 entries, largest first. If there are more,
// the last entry sums the rest.
func SumUp(omissions []document.Omission) []Omitted {
	var all []Omitted
	for _, omission := range omissions {
		text := markdown.Write(omission.Blocks, markdown.Options{Plain: true})
		if tokens := roughTokens(text); tokens > 0 {
			all = append(all, Omitted{cmp.Or(strings.TrimSpace(omission.Label), text), tokens, 1})
		}
	}
	slices.SortStableFunc(all, func(a, b Omitted) int { return b.Tokens - a.Tokens })
	for i := range all[:min(len(all), maxOmitted)] {
		all[i].Label = shortLabel(all[i].Label)
	}
	if len(all) <= maxOmitted {
		return all
	}
	rest := Omitted{Parts: len(all) - maxOmitted + 1}
	rest.Label = fmt.Sprintf("%d other parts", rest.Parts)
	for _, part := range all[maxOmitted-1:] {
		rest.Tokens += part.Tokens
	}
	return append(all[:maxOmitted-1:maxOmitted-1], rest)
}

// roughTokens counts the tokens of a long text's start, and takes the rest to
// be alike. Most callers never ask for this text, so it must cost them little.
func roughTokens(text string) int {
	const sampleBytes = 512
	sample := strings.ToValidUTF8(text[:min(len(text), sampleBytes)], "")
	return Tokens(sample) * len(text) / max(len(sample), 1)
}

func shortLabel(text string) string {
	return excerpt.Line(strings.TrimSpace(text), maxLabel)
}
