package metadata

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// isInProse reports whether a date is the subject of a sentence, a table or a
// section, rather than a detail of the page.
func isInProse(seen sighting, v *survey, labelled bool, others int) bool {
	const longestLine = 60
	if !labelled && seen.hints&(publishedHint|detailsHint|authorHint) == 0 && continuesSentence(seen.node) {
		return true
	}
	if seen.node.Type == html.ElementNode {
		// A section about dates has the word in its id.
		return others > longestLine && !labelled && !v.isNear(seen.at)
	}
	isMarked := seen.hints&(dateHint|publishedHint|detailsHint|authorHint) != 0
	if (others == 0 || isMarked) && v.isNear(seen.at) {
		return false
	}
	block := seen.node.Parent
	for block.Parent != nil && !dom.IsBlock(block.DataAtom) {
		block = block.Parent
	}
	text := visible.TextUpTo(block, maxDetail)
	if isUnderHeader(block) && !isMarked && !labelled {
		return true
	}
	if updatedWords.hasAny(text) && len(text) < maxDetail/2 || startsByline(text) || others <= len(", 10:20 AM") && len(text) < longestLine {
		return false
	}
	isSentence := block.DataAtom != atom.Div && block.DataAtom != atom.Td && (len(text) >= maxDetail || strings.HasSuffix(text, ".") || strings.HasSuffix(text, ":"))
	if isMarked {
		return isSentence && !labelled && seen.hints&^(dateHint|updatedHint) == 0
	}
	date, from, to := findDate(seen.node.Data, "")
	inBrackets := date != "" && strings.HasSuffix(seen.node.Data[:from], "(") && strings.HasPrefix(seen.node.Data[to:], ")")
	return inBrackets || !labelled && (isSentence || !v.isNear(seen.at) && (dom.IsHeading(block) || block.DataAtom == atom.Li || block.DataAtom == atom.Td))
}

// continuesSentence reports whether a date in an element of its own follows the
// first words of a sentence, which are not about the page's making.
func continuesSentence(date *html.Node) bool {
	const fewestWords = 3
	if date.Type == html.TextNode && date.PrevSibling == nil {
		date = date.Parent
	}
	lead, block := date.PrevSibling, date.Parent
	if lead == nil || lead.Type != html.TextNode || block.DataAtom != atom.P && block.DataAtom != atom.Li {
		return false
	}
	words := lead.Data[max(0, len(lead.Data)-maxDetail):]
	if len(strings.Fields(words)) < fewestWords {
		return false
	}
	text := visible.TextUpTo(block, maxDetail)
	return (len(text) >= maxDetail || strings.HasSuffix(text, ".")) && !startsByline(text) && !publishedWords.hasAny(text) && !updatedWords.hasAny(words)
}

// isUnderHeader reports whether a block is a cell in a table of data.
func isUnderHeader(block *html.Node) bool {
	if block.DataAtom != atom.Td || block.Parent.Parent == nil || block.Parent.Parent.Parent == nil {
		return false
	}
	return dom.StartsWith(block.Parent.Parent.Parent, func(n *html.Node) bool {
		return n.DataAtom == atom.Th && dom.NextElement(n) != nil && dom.NextElement(n).DataAtom == atom.Th
	})
}
