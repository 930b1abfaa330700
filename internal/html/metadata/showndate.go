package metadata

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// The words that label a date.
const (
	updatedWords wordSet = " updated update modified edited revised reviewed aktualisiert aktualisierung geändert bearbeitet änderung zuletzt " +
		"jour modifié actualizado actualización atualizado aggiornato aggiornamento bijgewerkt güncelleme güncellendi güncellenme обновлено 更新 更新日 "
	publishedWords wordSet = " published posted created veröffentlicht veröffentlichung erschienen erstellt geschrieben publiziert " +
		"pressemitteilung publié ligne publicado pubblicato gepubliceerd yayinlanma yayimlanma yayin giriş опубликовано 发布时间 公開日 "
	// otherDateWords mark dates that are not the page's at all.
	otherDateWords wordSet = " joined registered since seit registriert until bis deadline expires born copyright accessed retrieved abgerufen " +
		"today heute delivery ends starts effective "
)

const (
	// sureScore is reached by a date that is labelled as that of publication, or
	// stands apart near the headline.
	sureScore = 4
	// labelBytes is how much of the text before a date may be its label.
	labelBytes = 40
	// listBytes is the text in which three teasers show their dates.
	listBytes = 1500
)

// A claim is a shown date, scored as the date of publication.
type claim struct {
	sighting
	date  string
	score int
}

// shownDate returns the likeliest of the dates that the page shows. month is
// that in the page's address, or "".
func (s *source) shownDate(month string) (date string, score int) {
	if s.isProduct {
		return "", 0
	}
	if date, score = likeliest(s.nearby().claims, month); score > sureScore {
		return date, score
	}
	return likeliest(s.everywhere().claims, month)
}

func likeliest(claims []claim, month string) (date string, score int) {
	claims = slices.Clone(claims)
	best, rivals := 0, 0
	for i := range claims {
		if month != "" && strings.HasPrefix(claims[i].date, month) && claims[i].score > 1 {
			claims[i].score++
		}
		if claims[i].score > claims[best].score {
			best, rivals = i, 0
		} else if claims[i].score == claims[best].score && claims[i].date < claims[best].date {
			rivals++
		}
	}
	if len(claims) == 0 || rivals > 1 && claims[best].score < sureScore || startsList(claims[best:]) {
		return "", 0
	}
	return claims[best].date, claims[best].score
}

// dateAtHeadline returns the date that is shown with the headline, if any.
func (s *source) dateAtHeadline() string {
	v := s.nearby()
	for _, claim := range v.claims {
		if claim.score > sureScore && claim.hints&(asideHint|updatedHint) == 0 && v.isClose(claim.at) {
			return claim.date
		}
	}
	return ""
}

// startsList reports whether the first claim is soon followed by two more in
// the same markup, each older: the teasers of a list. A thread's posts get newer.
func startsList(claims []claim) bool {
	if len(claims) == 0 {
		return false
	}
	last, count := claims[0], 1
	for _, next := range claims[1:] {
		if next.at-claims[0].at <= listBytes && next.at > last.at+labelBytes && next.date < last.date && sameMarkup(next.node, last.node) {
			last, count = next, count+1
		}
	}
	return count >= 3
}

func sameMarkup(one, other *html.Node) bool {
	for range 3 {
		if one == nil || other == nil || one.DataAtom != other.DataAtom || dom.Attr(one, "class") != dom.Attr(other, "class") {
			return false
		}
		one, other = one.Parent, other.Parent
	}
	return true
}

// weigh sorts a survey's dates into claims and changes.
func (s *source) weigh(v *survey) {
	for _, seen := range v.dates {
		date, label, others := s.read(seen)
		labelled := publishedWords.hasAny(label)
		switch score := scoreOf(seen, v, labelled, others); {
		case date == "" || isFuture(date, 1) || otherDateWords.hasAny(label) || score <= 0:
		case isInProse(seen, v, labelled, others):
		case updatedWords.hasAny(label):
			if v.changed == "" && seen.hints&(footerHint|asideHint) == 0 {
				v.changed = date
			}
		default:
			v.claims = append(v.claims, claim{seen, date, score})
		}
	}
}

// read returns a sighting's date, the words before it, and how many bytes of
// other text it stands in.
func (s *source) read(seen sighting) (date, label string, others int) {
	text := seen.node.Data
	if seen.node.Type == html.ElementNode {
		text = strings.ReplaceAll(piecesFrom(seen.node, seen.node), "|", " ")
	}
	text = line(text, 2*maxDetail)
	date, from, to := findDate(text, s.language)
	label, others = text[:from], len(text)-(to-from)
	if machine := machineDate(seen.node, s.language); machine != "" {
		if others = 0; date == "" && len(seen.label) <= labelBytes {
			label = seen.label + " " + text
		}
		date = machine
	} else if isDateline(text[:from], text[to:]) {
		others = 0
	}
	if !strings.ContainsFunc(label, unicode.IsLetter) && len(seen.label) <= labelBytes && !mayHoldDate(seen.label) {
		label = seen.label
	}
	return date, label[max(0, len(label)-labelBytes):], others
}

// isDateline recognises the start of a report, as in "Bonn, 4 May 2020 - The".
func isDateline(before, after string) bool {
	after = strings.TrimLeft(after, " )")
	return (before == "" || len(before) < labelBytes && strings.HasSuffix(before, ", ")) &&
		slices.ContainsFunc([]string{"–", "—", "- ", "-- ", "| "}, func(dash string) bool { return strings.HasPrefix(after, dash) })
}

func scoreOf(seen sighting, v *survey, labelled bool, others int) int {
	score := 0
	switch {
	case others > maxDetail:
		return 0
	case labelled:
		score = 4
	case seen.hints&publishedHint != 0:
		score = 3
	case seen.hints&(dateHint|detailsHint|authorHint) != 0, others == 0:
		score = 2
	case others < 25:
		score = 1
	case others > 60:
		score = -2
	}
	if v.isNear(seen.at) {
		score += 3
	} else if seen.at < v.headlineAt && seen.node.DataAtom == 0 {
		score -= 2 // a masthead shows today's date
	}
	if seen.hints&asideHint != 0 && !labelled && !v.isClose(seen.at) && (seen.hints&publishedHint == 0 || !v.isNear(seen.at)) {
		return 0
	}
	// Many themes class a post's one date as "updated", so that only lowers it.
	if seen.hints&footerHint != 0 || seen.hints&(updatedHint|publishedHint) == updatedHint {
		score -= 2
	}
	return score
}

// machineDate returns the date in an element's attributes.
func machineDate(n *html.Node, language string) string {
	for _, key := range []string{"datetime", "content", "title", "data-timestamp", "data-time", "data-date"} {
		if date := declaredDate(dom.Attr(n, key), language); date != "" {
			return date
		}
	}
	return ""
}
