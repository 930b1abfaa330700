package challenge

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// Lengths of text, by dom.TextLength.
const (
	// longestNotice is the most prose on a page whose title or heading says that it is missing.
	longestNotice = 600
	// longestBareNotice is the most text on one that says so only in a sentence.
	longestBareNotice = 250
	// longestNoticeLine is the most in that title or heading.
	longestNoticeLine = 45
	// shortestProse tells a sentence from a label or a price.
	shortestProse = 25
)

var (
	// bareNotices say that a page is missing only if they are a whole title or heading.
	bareNotices = []string{
		"not found", "file not found", "nothing found", "content not found", "resource not found", "document not found", "article not found", "post not found",
		"product not found", "item not found", "nicht gefunden", "nichts gefunden", "introuvable", "no encontrado", "bulunamadi", "не найдено",
	}
	// notices say so as part of one too.
	notices = []string{
		"page not found", "page was not found", "page cannot be found", "page can't be found", "page could not be found", "page couldn't be found",
		"page does not exist", "page doesn't exist", "page no longer exists", "page is no longer available", "no such page",
		"seite nicht gefunden", "seite wurde nicht gefunden", "seite wurde leider nicht gefunden", "seite existiert nicht", "seite konnte nicht gefunden",
		"seite konnte leider nicht gefunden", "seite gibt es nicht", "page introuvable", "page est introuvable", "page non trouvée", "page n'existe pas", "page n'existe plus",
		"página no encontrada", "página no existe", "no se encontró la página", "no se ha encontrado la página", "página não encontrada", "página não existe",
		"pagina non trovata", "pagina non esiste", "pagina niet gevonden", "pagina bestaat niet", "sayfa bulunamadi", "sayfa mevcut değil", "nie znaleziono strony",
		"strona nie została znaleziona", "strona nie istnieje", "stránka nenalezena", "stránka nebyla nalezena", "sidan hittades inte", "sidan kunde inte hittas",
		"siden blev ikke fundet", "siden ble ikke funnet", "sivua ei löytynyt", "az oldal nem található", "pagina nu a fost găsită", "η σελίδα δεν βρέθηκε",
		"страница не найдена", "страница не существует", "сторінку не знайдено", "halaman tidak ditemukan", "không tìm thấy trang", "الصفحة غير موجودة",
		"ページが見つかりません", "ページは見つかりません", "页面不存在", "页面未找到", "找不到页面", "找不到網頁", "頁面不存在", "페이지를 찾을 수 없",
	}
	// A sentence may also name the page that was asked for, and then say what became of it.
	askedPages = []string{"that page", "this page", "find the page", "locate the page", "page you", "page that you", "requested page", "requested url", "requested thread", "requested topic",
		"requested article", "requested product", "what you were looking for", "what you're looking for", "what you are looking for"}
	absences = []string{"not found", "be found", "not find", "n't find", "seem to find", "not exist", "n't exist", "no longer exist", "no longer available", "been removed",
		"not locate", "n't locate", "never existed", "been deleted", "been moved or", "was moved or"}
	// explanations are the words of a text about missing pages.
	explanations = []string{"status code", "http status", "response", "indicates", "means", "how to", "how do", "fixing", "bedeutet", "statuscode", "signifie", "significa"}
)

// IsNotFound reports whether a page is only a notice that the page asked for
// does not exist. An article about such notices is longer, explains, or shows code.
func IsNotFound(page *webpage.Page) bool {
	text, ok := noticeIn(page)
	if !ok {
		return false
	}
	title, all := fold(dom.Source(page.Title)), fold(strings.Join(text.lines, " "))
	isHeaded := slices.ContainsFunc(text.headings, isNotice) ||
		slices.ContainsFunc(titleParts(title), isNotice) && (text.headings == nil || text.prose <= longestBareNotice || saysMissing(all))
	if dom.ContainsAny(title+" "+all, explanations...) || page.Meta("article:published_time") != "" && !dom.ContainsAny(all, askedPages...) {
		return false
	}
	return isHeaded || text.length <= longestBareNotice && slices.ContainsFunc(text.lines, opensWithNotice)
}

// opensWithNotice reports whether a line's first sentence says that the page is missing.
func opensWithNotice(line string) bool {
	line = fold(line)
	sentence, _, _ := strings.Cut(line, ". ")
	return saysMissing(sentence) && !strings.ContainsAny(sentence, aboutNotices) && (!namesError(sentence) || isNotice(sentence))
}

// A noticeText is what a page says outside its furniture, links and buttons.
type noticeText struct {
	headings      []string // the first ones, folded
	lines         []string
	length, prose int
}

// noticeIn returns a page's text, or false if that is more than a notice has.
func noticeIn(page *webpage.Page) (text noticeText, ok bool) {
	const mostLabels, mostHeadings = 4 * longestNotice, 2
	root := page.Body
	for n := root; n != nil; {
		descend := n.Type == html.ElementNode && !visible.Hidden(n) && n.DataAtom != atom.A && n.DataAtom != atom.Button && n.DataAtom != atom.Select &&
			(n == page.Body || !dom.IsBlock(n.DataAtom) || !isBesideContent(n))
		switch own := dom.HeadingLevel(n.DataAtom); {
		case n.Type == html.TextNode:
			length := dom.TextLength(n.Data[:min(len(n.Data), mostLabels)])
			if length >= shortestProse {
				text.prose += length
			}
			if text.length += length; text.prose > longestNotice || text.length > mostLabels {
				return text, false
			} else if length > 0 {
				text.lines = append(text.lines, n.Data)
			}
		case descend && n.DataAtom == atom.Pre:
			return text, false
		case descend && own > 0 && len(text.headings) < mostHeadings && (own == 1 || text.prose == 0):
			text.headings = append(text.headings, fold(visible.TextUpTo(n, maxHeading)))
		case descend && root == page.Body && dom.Landmark(n)&dom.Main != 0 && text.prose < longestBareNotice && !slices.ContainsFunc(text.headings, isNotice):
			root, text = n, noticeText{}
		}
		n = dom.Next(n, root, descend)
	}
	return text, true
}

// isBesideContent is true of furniture, but not of the header that holds an article's heading.
func isBesideContent(n *html.Node) bool {
	region := (dom.Landmark(n) | dom.NamedRegion(n)) & dom.Furniture
	return region != 0 && (region != dom.Header || !dom.Inside(n, atom.Main) && !dom.Inside(n, atom.Article))
}

func titleParts(title string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(title, " - ", "|"), func(r rune) bool { return strings.ContainsRune("|–—·•»｜", r) })
}

// isNotice reports whether a title or heading says that the page is missing, and little else.
func isNotice(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	coded := slices.Contains(words, "404")
	rest := strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"404", "error", "fehler", "erreur", "erro", "errore", "hata", "ошибка", "oops", "whoops", "ooops", "uh", "oh", "sorry", "page"}, word)
	}), " ")
	if coded && rest == "" || slices.Contains(bareNotices, rest) {
		return true
	}
	return !strings.ContainsAny(line, aboutNotices) && saysMissing(line) && !namesError(line) && dom.TextLength(rest) <= longestNoticeLine
}

// aboutNotices are the marks of a question or a quotation.
const aboutNotices = `?"“„«`

// namesError reports whether text has the words by which people also call such a notice.
func namesError(text string) bool {
	return strings.Contains(text, "page not found")
}

func saysMissing(text string) bool {
	return dom.ContainsAny(text, notices...) || dom.ContainsAny(text, askedPages...) && dom.ContainsAny(text, absences...)
}
