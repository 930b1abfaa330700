package convert

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// longestRatingLabel is the most bytes of a label that are written as they stand.
const longestRatingLabel = 32

// usualScale is that of stars, unless the page gives another.
const usualScale = 5

// mostStars is the most that are counted in one row.
const mostStars = 6

// rating writes the score that e shows only as stars or a bar, and reports whether it does.
func (c *converter) rating(e *element) bool {
	if text, short := shortText(e.Node, 2*longestCommand); !short || strings.Trim(text, "★☆ ") != "" && !isLigatures(text) || c.skipsContent(e.Node) ||
		find(e.Node, glance, func(n *html.Node) bool { return n.DataAtom == atom.Input || n.DataAtom == atom.Button }) != nil {
		return false
	}
	score, label := scoreOf(e.Node, e.traits&namedRating != 0)
	if isWritten := isWrittenStar(e.Node); isOneOfStars(e.Node) && (isWritten || isIcon(e.Node)) {
		if previous := before(e.Node); previous == nil || starName(previous) == "" {
			score, label = countedScore(e.Parent) // the box around them need not have a name
		} else if isWritten {
			counted, _ := countedScore(e.Parent)
			return counted != "" // by the first star
		}
	}
	if score == "" || score == "0" {
		_, stars := countStars(e.Node)
		return stars > mostStars && firstText(e.Node) == "" // two layers, of which neither is the score
	}
	isRepeat := c.lastRating != "" && len(c.spans) > 0 && strings.TrimSpace(c.spans[len(c.spans)-1].Text) == c.lastRating
	if !isRepeat && !isShownBeside(e.Node, score) {
		c.marks &^= document.Emphasis // of an icon font's <i>
		c.space()
		c.text(label + " ")
		c.lastRating = label
	}
	return true
}

// spokenRating writes the score that n gives to screen readers, beside stars that are known only by their shape.
func (c *converter) spokenRating(n *html.Node) {
	isStars := func(row *html.Node) bool {
		if row == nil || row.Type != html.ElementNode || visible.Hidden(row) {
			return false
		}
		star := dom.FirstElement(row)
		return star != nil && star.DataAtom == atom.Svg && starName(star) == "" && after(star) != nil && after(star).DataAtom == atom.Svg &&
			describe(row).traits&rated == 0 && firstText(row) == ""
	}
	if len(dom.Source(n)) > 4*longestRatingLabel || !isForScreenReaders(n) || !isStars(before(n)) && !isStars(after(n)) {
		return
	}
	label := clean(dom.Source(n))
	if score, _ := scoreInLabel(label, false); score != "" && len(label) <= longestRatingLabel && !isShownBeside(n, score) {
		c.text(" " + label + " ")
	}
}

func isLigatures(text string) bool {
	return strings.NewReplacer("star", "", "_half", "", "_border", "", "_outline", "", " ", "").Replace(text) == ""
}

// scoreOf returns a rating's number, and the words for it. Named says that its class calls it one.
func scoreOf(root *html.Node, named bool) (score, label string) {
	if isOneOfStars(root) || dom.HasWord(class(root), "bar", "bars", "histogram", "progress", "distribution", "breakdown") {
		return "", ""
	}
	for n, i := root, 0; n != nil && i < glance/4; n, i = dom.Next(n, root, n.DataAtom != atom.Svg), i+1 {
		if n.Type != html.ElementNode || n != root && isOneOfStars(n) {
			continue
		}
		name := accessibleName(n)
		if name == "" && isForScreenReaders(n) {
			name = visible.TextUpTo(n, 4*longestRatingLabel)
		}
		score, scale := scoreInLabel(name, named)
		if score != "" && len(name) <= longestRatingLabel && strings.ContainsFunc(name, unicode.IsLetter) {
			return score, name
		}
		if score == "" && named {
			score, scale = scoreInAttributes(n)
		}
		if score != "" {
			return score, starsLabel(score, scale)
		}
	}
	if !named {
		return "", ""
	}
	return countedScore(root)
}

func countedScore(root *html.Node) (score, label string) {
	if full, all := countStars(root); all >= 3 && all <= mostStars {
		score = strconv.FormatFloat(full, 'f', -1, 64)
		return score, starsLabel(score, max(all, usualScale))
	}
	return "", ""
}

func starsLabel(score string, scale int) string {
	if value, _ := parseDecimal(score); value > float64(scale) {
		return "★ " + score
	}
	return "★ " + score + "/" + strconv.Itoa(scale)
}

func parseDecimal(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil && len(text) <= len("10.00") && text[0]-'0' < 10
}

// isShownBeside reports whether the text next to a rating gives its score.
func isShownBeside(n *html.Node, score string) bool {
	value, _ := parseDecimal(score)
	for up := 0; n != nil && up < 3; n, up = n.Parent, up+1 {
		for _, neighbour := range [...]*html.Node{before(n), afterStars(n)} {
			if neighbour == nil || neighbour.Type == html.ElementNode && visible.Hidden(neighbour) {
				continue
			}
			text, _ := shortText(neighbour, longestRatingLabel)
			shown, _ := scoreInLabel(text, strings.Trim(text, "0123456789.,/() ") == "")
			if other, ok := parseDecimal(shown); ok && (other == value || other != math.Round(other)) { // stars may round it
				return true
			}
		}
	}
	return false
}

// afterStars returns the first sibling after n that is no star.
func afterStars(n *html.Node) *html.Node {
	n = after(n)
	for i := 0; n != nil && i < mostStars && n.Type == html.ElementNode && isOneOfStars(n); i++ {
		n = after(n)
	}
	return n
}

// gauge writes the value of a meter that has no text of its own.
func (c *converter) gauge(e *element) {
	value, limit := dom.Attr(e.Node, "value"), cmp.Or(dom.Attr(e.Node, "max"), "1")
	_, isValue := parseDecimal(value)
	if _, isLimit := parseDecimal(limit); isValue && isLimit && value != "0" && firstText(e.Node) == "" {
		c.text(" " + value + "/" + limit + " ")
	}
	c.children(e.Node)
}
