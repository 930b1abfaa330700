package webpage

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// Script data is evidence that a page is unfinished, and never a source of its
// text: holding text back in JSON is how many paywalls work.
const (
	maxDataBytes = 512 << 10
	// shortestProse is the length of a sentence that is no label or title.
	shortestProse = 60
	// maxMarkupBytes is what lies between two paragraphs of one text, as HTML or as JSON blocks.
	maxMarkupBytes = 200
	// Only so many runs of prose are looked for in the page, each by so many bytes of its letters.
	maxProbes  = 48
	probeBytes = 24
)

// holdsBackProse reports whether the page's data has much more prose than the
// shown content. Less will do if the content has a gap to put it in.
func (p *Page) holdsBackProse(shown int, hasGap bool) bool {
	if shown >= longContent {
		return false
	}
	least := max(besideGap, shown)
	if hasGap {
		least = max(besideGap/2, shown/2)
	}
	var declared, state []run
	for _, item := range p.OwnItems() {
		for _, key := range [...]string{"articleBody", "text", "reviewBody", "recipeInstructions"} {
			declared = appendProse(declared, item.Get(key).json.Raw)
		}
	}
	left := maxDataBytes
	for _, script := range p.Scripts {
		if source := dom.Source(script); isState(script, source) {
			source = source[:min(len(source), left)]
			state, left = appendProse(state, source), left-len(source)
		}
	}
	if lengthOf(declared) < least && lengthOf(state) < max(besideGap, shown)/2 {
		return false
	}
	written := p.letters()
	if unshown, _ := compare(declared, written); unshown >= least {
		return true
	}
	// An app's state also holds its messages and other pages' text. So it
	// counts where the page has room for it, or shows the start of it.
	unshown, sequel := compare(state, written)
	return unshown >= least && (hasGap && shown < shortContent || shown < introduction) || sequel >= max(besideGap, shown/2)
}

// isState reports whether a script holds the data that an app draws its page from.
func isState(script *html.Node, source string) bool {
	if len(source) < besideGap/2 {
		return false
	}
	if kind := dom.Attr(script, "type"); strings.Contains(kind, "json") {
		return !strings.Contains(kind, "ld+json")
	}
	start := source[:min(len(source), 120)]
	name, value, _ := strings.Cut(start, "=")
	value = strings.TrimSpace(value)
	return dom.ContainsAny(start, "__next_f", "__NUXT__", "__sveltekit", "__remixContext", "__reactRouterContext") ||
		!strings.Contains(name, "(") && (strings.IndexAny(value, "{[") == 0 || strings.HasPrefix(value, "JSON.parse("))
}

// A run is a stretch of prose in a script.
type run struct {
	text string
	// goesOn says that no more than markup parts it from the run before.
	goesOn bool
}

// appendProse adds the sentences in data. It reads JSON, JSON inside strings
// and script literals alike, since it only looks for words between their marks.
func appendProse(runs []run, data string) []run {
	start, lastEnd := 0, -maxMarkupBytes
	for i := 0; i <= len(data); i++ {
		if i < len(data) && !endsRun[data[i]] {
			continue
		}
		end := i
		if i+1 < len(data) && data[i] == '\\' {
			if escape := data[i+1:]; escape[0] != 'u' {
				i++
			} else if !strings.HasPrefix(escape, "u003") { // < or >
				continue
			} else {
				i += len("u003c")
			}
		}
		if end-start >= shortestProse && dom.ContainsAny(data[start:end], " ", `\u`, "。") {
			if text := unescape(data[start:end]); isProse(text) {
				runs, lastEnd = append(runs, run{text, start-lastEnd < maxMarkupBytes}), end
			}
		}
		start = i + 1
	}
	return runs
}

var endsRun = [256]bool{'"': true, '\\': true, '<': true, '>': true, '{': true, '}': true, '=': true, '\n': true, '`': true}

func unescape(run string) string {
	if strings.Contains(run, `\u`) {
		run = gjson.Parse(`"` + run + `"`).Str
	}
	return html.UnescapeString(run)
}

// isProse tells sentences from addresses, lists of classes and code.
func isProse(run string) bool {
	var letters, spaces, signs, stops int
	for _, r := range run {
		switch {
		case r == ' ':
			spaces++
		case r == '.' || r == ',' || r == '?' || r == '!' || r == '।':
			stops++
		case dom.IsIdeograph(r) || r >= 0xe00 && r < 0xf00: // these and Thai set no spaces between words
			letters, spaces, stops = letters+dom.LettersPerIdeograph, spaces+1, 1
		case r|0x20-'a' < 26 && r >= 'A' || r >= utf8.RuneSelf:
			letters++
		default:
			signs++
		}
	}
	return letters+spaces >= shortestProse && stops > 0 && spaces*12 > letters && signs*10 < letters
}

func lengthOf(runs []run) (length int) {
	for _, run := range runs {
		length += dom.TextLength(run.text)
	}
	return length
}

// compare returns how much of the prose is not among the letters that the page
// has written, and the most of that which goes straight on from written prose.
func compare(runs []run, written string) (unshown, sequel int) {
	seen, following, begun := map[string]bool{}, 0, false
	for i := 0; i < len(runs) && len(seen) < maxProbes; i++ {
		letters := string(appendLetters(nil, runs[i].text))
		if !runs[i].goesOn {
			following, begun = 0, false
		}
		begun = begun || strings.Contains(written, letters[:min(len(letters), probeBytes)])
		if !seen[letters] && !strings.Contains(written, letters[max(len(letters)-probeBytes, 0):]) {
			length := dom.TextLength(runs[i].text)
			if unshown += length; begun {
				following += length
				sequel = max(sequel, following)
			}
		}
		seen[letters] = true
	}
	return unshown, sequel
}

// letters returns the letters of all the text in the body, hidden or not.
func (p *Page) letters() string {
	var letters []byte
	for n := p.Body; n != nil && len(letters) < maxDataBytes; n = dom.Next(n, p.Body, n.DataAtom != atom.Script && n.DataAtom != atom.Style) {
		if n.Type == html.TextNode {
			letters = appendLetters(letters, n.Data)
		}
	}
	return string(letters)
}

// appendLetters drops what markup and typesetting change: spaces and punctuation.
func appendLetters(letters []byte, text string) []byte {
	for _, r := range text {
		if r > '9' && unicode.IsLetter(r) {
			letters = utf8.AppendRune(letters, r)
		}
	}
	return letters
}
