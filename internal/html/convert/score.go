package convert

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
)

// scoreInLabel reads "Rated 4.5 out of 5" and its like.
func scoreInLabel(label string, named bool) (score string, scale int) {
	if label == "" || len(label) > 4*longestRatingLabel {
		return "", 0
	}
	if !named && !dom.HasWord(label, "star", "stars", "rated", "rating", "stern", "sterne", "sternen", "estrellas", "estrelas", "stelle", "sterren", "bubbles") &&
		!dom.ContainsAny(label, "étoile", "yıldız", "звезд", "星") {
		return "", 0
	}
	var numbers []string
	for field := range strings.FieldsFuncSeq(label, func(r rune) bool { return strings.ContainsRune(" /():-\u00A0", r) || dom.IsIdeograph(r) }) {
		if field = strings.Trim(field, ".,"); field != "" && strings.Trim(field, "0123456789.,") == "" {
			numbers = append(numbers, field)
		}
	}
	// A long label may be a picture's, unless it gives the scale too.
	if len(label) > longestRatingLabel && (len(numbers) < 2 || numbers[1] != "5" && numbers[1] != "10") {
		return "", 0
	}
	if len(numbers) == 0 || strings.Contains(label, "%") {
		return "", 0
	}
	if scale = usualScale; len(numbers) > 1 && number(numbers[1], 0) == 10 {
		scale = 10
	}
	if value, ok := parseDecimal(numbers[0]); !ok || value > float64(scale) {
		return "", 0
	}
	return numbers[0], scale
}

// scoreInAttributes reads data-rating="4", a class such as "stars-4-5", or the width of the filled stars.
func scoreInAttributes(n *html.Node) (score string, scale int) {
	scale = number(cmp.Or(dom.Attr(n, "data-max"), dom.Attr(n, "data-max-rating"), dom.Attr(n, "aria-valuemax")), usualScale)
	for i := range n.Attr {
		a := &n.Attr[i]
		isScore := a.Key == "aria-valuenow" || strings.HasPrefix(a.Key, "data-") && dom.HasWord(a.Key, "rating", "score", "stars", "rate", "value") &&
			!dom.HasWord(a.Key, "max", "count", "id", "total", "size") || a.Key == "content" && dom.Attr(n, "itemprop") == "ratingValue"
		if _, ok := parseDecimal(a.Val); isScore && ok {
			return a.Val, scale
		}
	}
	for name, value := range css.Declarations(dom.Attr(n, "style")) {
		percent, isShare := strings.CutSuffix(value, "%")
		amount, ok := parseDecimal(percent)
		switch isOwn := strings.HasPrefix(name, "--") && dom.HasWord(name, "rating", "score", "value", "percent") && !dom.HasWord(name, "max"); {
		case ok && isShare && (isOwn || name == "width" && fillsStars(n, amount)):
			return strconv.FormatFloat(math.Round(amount/2)/10, 'f', -1, 64), usualScale
		case ok && isOwn:
			return value, scale
		}
	}
	return scoreInClass(class(n)), usualScale
}

// fillsStars reports whether n, at that share of its parent's width, uncovers a row of stars.
func fillsStars(n *html.Node, percent float64) bool {
	if n.Parent == nil {
		return false
	}
	names := class(n) + " " + class(n.Parent)
	return percent >= 100/usualScale && percent <= 100 && wordTraits(class(n.Parent))&namedRating != 0 && !dom.HasWord(names, "bar", "progress", "histogram", "meter")
}

func scoreInClass(names string) string {
	for name, rest := dom.NextToken(names); name != ""; name, rest = dom.NextToken(rest) {
		if i := slices.Index([]string{"one", "two", "three", "four", "five"}, strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), "-stars"), "-star")); i >= 0 {
			return strconv.Itoa(i + 1)
		}
		stem := strings.TrimRight(name, "0123456789-_.")
		digits := strings.TrimRight(digitsIn(name[len(stem):]), "0")
		isLast := strings.HasSuffix(stem, "star") && name != stem+digits || strings.HasSuffix(stem, "stars") || strings.HasSuffix(stem, "rating") || strings.HasSuffix(stem, "rated")
		switch {
		case !isLast || digits == "" || digits[0] > '5' || digits[0] == '0' || len(name)-len(stem) > len("--4-5"):
		case len(digits) == 1:
			return digits
		case digits[1:] == "5":
			return digits[:1] + ".5"
		}
	}
	return ""
}
