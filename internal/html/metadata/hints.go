package metadata

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// hints are what an element's tag, class and id say about its content.
type hints uint16

const (
	authorHint    hints = 1 << iota
	dateHint            // a date of some kind
	publishedHint       // the date of publication
	updatedHint         // the date of a change
	detailsHint         // the line of details about a post
	foreignHint         // other people's or other pages' matter
	asideHint           // set apart, but at times the place of the byline
	kickerHint          // a line above or below the title, in its heading
	footerHint
	logoHint
	menuHint
)

type hintWord struct {
	word  string
	hints hints
}

// hintWords lists, by first letter, the words that class names are made of.
var hintWords = withRegionWords(['z' + 1][]hintWord{
	'a': {{"author", authorHint}, {"autor", authorHint}, {"auteur", authorHint}}, //nolint:misspell // not English
	'b': {{"byline", authorHint | detailsHint}, {"by-line", authorHint | detailsHint}},
	'c': {{"comment", foreignHint}, {"created", dateHint | publishedHint}, {"creator", authorHint}, {"caption", asideHint}, {"credit", asideHint}, {"contributor", authorHint}},
	'd': {{"date", dateHint}, {"datum", dateHint}, {"dachzeile", kickerHint}},
	'e': {{"eyebrow", kickerHint}},
	'f': {{"fecha", dateHint}},
	'i': {{"info", detailsHint}},
	'k': {{"kommentar", foreignHint}, {"kicker", kickerHint}},
	'l': {{"logo", logoHint}, {"lastmod", updatedHint}},
	'm': {{"meta", detailsHint}, {"modified", updatedHint}},
	'o': {{"overline", kickerHint}},
	'p': {{"publish", publishedHint}, {"pubdate", publishedHint}, {"posted", publishedHint}, {"popular", foreignHint}},
	'r': {{"related", foreignHint}, {"recommend", foreignHint}, {"recent", foreignHint}},
	's': {{"submitted", publishedHint},
		{"subtitle", kickerHint}, {"subhead", kickerHint}, {"subline", kickerHint}, {"supertitle", kickerHint}, {"site-title", logoHint}, {"site-name", logoHint}, {"sitename", logoHint}},
	't': {{"time", dateHint}, {"tarih", dateHint}, {"topline", kickerHint}, {"testimonial", foreignHint}},
	'u': {{"update", updatedHint}, {"username", authorHint}},
	'v': {{"verfasser", authorHint}},
	'w': {{"writer", authorHint}},
	'y': {{"yazar", authorHint}, {"yorum", foreignHint}},
})

// shortestHint is the fewest letters that are not found inside other words by chance.
const shortestHint = 4

func withRegionWords(words ['z' + 1][]hintWord) ['z' + 1][]hintWord {
	for _, entry := range dom.RegionWords {
		for _, word := range entry.Words {
			if hints := regionHints(entry.Region); hints != 0 && len(word) >= shortestHint {
				words[word[0]] = append(words[word[0]], hintWord{word, hints})
			}
		}
	}
	return words
}

func regionHints(region dom.Region) hints {
	switch region {
	case dom.Nav:
		return foreignHint | menuHint
	case dom.Dialog:
		return foreignHint
	case dom.Sidebar:
		return asideHint
	case dom.Footer:
		return footerHint
	}
	return 0
}

func hintsOf(n *html.Node) hints {
	found := regionHints(dom.TagRegion(n.DataAtom))
	switch n.DataAtom {
	case atom.Blockquote, atom.Select, atom.Pre, atom.Code, atom.Label, atom.Input:
		return foreignHint
	case atom.Figcaption:
		found = asideHint
	case atom.Time:
		found = dateHint
	}
	for i := range n.Attr {
		switch attr := &n.Attr[i]; attr.Key {
		case "class", "id", "itemprop", "rel", "property", "data-testid":
			found |= hintsIn(attr.Val)
		case "pubdate":
			found |= publishedHint
		}
	}
	return found
}

// hintPairs has a bit for the second letter of each word, by first letter.
var hintPairs = func() (pairs [len(hintWords)]uint32) {
	for letter, words := range hintWords {
		for _, hint := range words {
			pairs[letter] |= 1 << (hint.word[1] % 32)
		}
	}
	return pairs
}()

func hintsIn(names string) hints {
	const caseBit = 0x20
	var found hints
	for i := 0; i+shortestHint <= len(names); i++ {
		letter := names[i] | caseBit
		if int(letter) >= len(hintWords) || hintPairs[letter]&(1<<(names[i+1]%32)) == 0 {
			continue
		}
		for _, hint := range hintWords[letter] {
			end := i + len(hint.word)
			if end > len(names) || names[end-1]|caseBit != hint.word[len(hint.word)-1] || !strings.EqualFold(names[i:end], hint.word) {
				continue
			}
			if hint.word != "author" || !isAuthorityEnding(names[end:]) {
				found |= hint.hints
			}
		}
	}
	return found
}

// isAuthorityEnding tells "authority", "authorize" and "authoring" from "authorinfo".
func isAuthorityEnding(rest string) bool {
	return strings.HasPrefix(rest, "i") && !strings.HasPrefix(rest, "in") || strings.HasPrefix(rest, "ing")
}
