package rank

import (
	"strings"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

// An answerKind is what an English question's form says of its answer.
type answerKind uint8

const (
	anyAnswer answerKind = iota
	dateAnswer
	numberAnswer
	nameAnswer
)

var questionForms = [...][]string{
	dateAnswer:   {" when ", " what year ", " which year ", " what date ", " release date "},
	numberAnswer: {" how many ", " how much ", " how long ", " how old ", " how big ", " how large ", " how far ", " how high ", " percentage ", " number of ", " size of "},
	nameAnswer:   {" who ", " whom ", " where "},
}

func answerKindOf(query string) answerKind {
	query = " " + strings.ToLower(query) + " "
	first, kind := len(query), anyAnswer
	for k, forms := range questionForms {
		for _, form := range forms {
			// Further on, "when" and "who" only start a clause.
			if at := strings.Index(query, form); at >= 0 && at < first && (at == 0 || strings.Count(form, " ") > 2) {
				first, kind = at, answerKind(k)
			}
		}
	}
	return kind
}

// isIn reports whether text holds a year, a number or a name of two words.
func (kind answerKind) isIn(text string) bool {
	capitals := 0
	for word := range strings.FieldsSeq(text[:min(len(text), 2*passageLength)]) {
		word = strings.TrimFunc(word, unicode.IsPunct)
		isNumber := word != "" && '0' <= word[0] && word[0] <= '9'
		isYear := isNumber && len(word) == 4 && "1000" <= word && word <= "2100"
		if capitals++; word == "" || word[0] < 'A' || word[0] > 'Z' {
			capitals = 0
		}
		if kind == dateAnswer && isYear || kind == numberAnswer && isNumber && !isYear || kind == nameAnswer && capitals == 2 {
			return true
		}
	}
	return false
}

// referenceTitles head lists of other works, which have a page's words and none of its answers.
const referenceTitles = "|references|notes|notes and references|footnotes|citations|bibliography|sources|works cited|further reading" +
	"|external links|see also|acknowledgments|acknowledgements|literatur|einzelnachweise|weblinks|références|notes et références" +
	"|referencias|referências|bibliografia|bibliografía|kaynakça|примечания|литература|脚注|参考文献|"

// isReference reports whether a unit is in a list of references or a footnote.
func (p *Page) isReference(u *Unit) bool {
	for in := p.Blocks[u.Block].In; in != nil; in = in.Parent {
		if in.Kind == document.Footnote {
			return true
		}
	}
	return p.Sections[u.Section].references
}

func titlesReferences(title string) bool {
	return len(title) < 32 && title != "" && strings.Contains(referenceTitles, "|"+strings.ToLower(title)+"|")
}
