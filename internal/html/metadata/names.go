package metadata

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxNameBytes = 120
	maxNameWords = 5
)

const (
	// byWords come straight before a name.
	byWords wordSet = " by von par por door av af przez "
	// roleWords do so too, with a colon.
	roleWords wordSet = " author authors autor autorin autoren autorinnen autora autore auteur auteure autrice verfasser text texte texto words contributor contributors yazar yazan haber muhabir автор 作者 著者 " //nolint:misspell // not English
	// leadWords may come before those, as in "Written by" and "About the author".
	leadWords wordSet = " written posted published submitted created started reported this was story article post blog about the meet more all view posts articles " +
		"geschrieben veröffentlicht eingestellt alles verfasst erstellt gepostet publiziert ein artikel beitrag kommentar gastbeitrag bericht interview über den die der " +
		"écrit publié rédigé posté escrito publicado scritto geschreven di de "
	// joinWords stand between two names.
	joinWords wordSet = " and und et y e ve en & "
	// particles are the small words inside a name.
	particles wordSet = " von van der den de del della di da dos du la le ten ter zu al el bin the "
	// endWords start what follows a name in a byline.
	endWords wordSet = " on am at in im um vom für for is ist updated published posted last visit read aktualisiert veröffentlicht follow share "
	// nonNames are what sites put where a name belongs.
	nonNames wordSet = " admin administrator webmaster user unknown anonymous none null undefined default guest root name super " +
		"author authors autor autoren autorin by von profile profil bio home about contact kontakt more mehr share follow " + //nolint:misspell // not English
		"comments comment kommentare login view read posts email twitter facebook linkedin instagram website rss updated published posted " +
		"no anónimo anonym subscribe sign in cancel copyright topic s alles zuletzt geändert "
	// weekdays may open a byline, and look like a name.
	weekdays wordSet = " monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun " +
		"montag dienstag mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche " +
		"lunes martes miércoles jueves viernes sábado domingo "
	// firmWords mark the name of a company, which a page gives as its owner or maker.
	firmWords wordSet = " gmbh ag kg ltd inc llc www "
)

// withoutLabel returns text from after its "By", "Written by" or "Author:".
func withoutLabel(text string) (rest string, labelled bool) {
	rest = text
	for range 6 {
		rest = strings.TrimLeftFunc(rest, isNotLetter)
		end := strings.IndexFunc(rest, isNotLetter)
		if end < 0 {
			end = len(rest)
		}
		word := fold(rest[:end])
		rest = rest[end:]
		after := strings.TrimSpace(rest)
		switch {
		case byWords.has(word) && !strings.HasPrefix(rest, "-"),
			roleWords.has(word) && (after == "" || after[0] == ':' || after[0] == '|' || strings.HasPrefix(after, "：")):
			return strings.TrimLeft(after, ":：| "), true
		case !leadWords.has(word) && !roleWords.has(word):
			return text, false
		}
	}
	return text, false
}

// startsByline reports whether text has a byline's label at its start, or
// after a date.
func startsByline(text string) bool {
	_, labelled := withoutLabel(afterDate(text))
	return labelled
}

// afterDate returns the end of a text such as "Posted on 4 May 2020 by Ada".
func afterDate(text string) string {
	if !mayHoldDate(text) {
		return text
	}
	for _, by := range []string{" by ", " By ", " von ", " Von ", " par ", " por ", " 作者"} {
		if at := strings.Index(text+" ", by); at >= 0 && endsInDate(text[:at]) {
			return text[at:]
		}
	}
	return text
}

// endsInDate tells "Posted on 4 May 2020" from prose such as "founded in 1990".
func endsInDate(text string) bool {
	const longestLabel, longestClock = 24, len(" at 10:20 p.m. GMT+01:00,")
	if date, from, to := findDate(text, ""); date != "" && from <= longestLabel {
		if rest := text[to:]; rest == "" || len(rest) <= longestClock && (strings.Contains(rest, ":") || !strings.ContainsFunc(rest, unicode.IsLower)) {
			return true
		}
	}
	return mayHoldDate(text) && !strings.ContainsFunc(text[max(0, len(text)-6):], unicode.IsLower)
}

// declaredName cleans the name that a page declares for machines, or returns ""
// if it is no name.
func declaredName(text string) string {
	name, _ := withoutLabel(declaredLine(text, maxNameBytes+1))
	name, _, _ = strings.Cut(name, " | ")
	name = strings.Trim(name, " ,;|-–")
	if len(name) > maxNameBytes || strings.Contains(name, ": ") || strings.Contains(name, "**") || strings.Contains(name, "://") || strings.HasPrefix(name, "www.") || strings.ContainsAny(name, "@{}<>#©") ||
		strings.HasPrefix(name, "/") || !strings.ContainsFunc(name, unicode.IsLetter) || isPlaceholder(name) {
		return ""
	}
	return name
}

func isPlaceholder(name string) bool {
	for _, word := range wordsOf(name) {
		if !nonNames.has(word) && !leadWords.has(word) {
			return false
		}
	}
	return true
}

// shownName takes the names from the start of a byline, whose pieces have bars
// between them. It returns "" for what does not read like names.
func shownName(byline string) string {
	rest, labelled := withoutLabel(afterDate(byline))
	if !labelled && startsWithWeekday(rest) {
		rest = afterFirstLabel(rest)
	}
	var name string
	for piece := range strings.SplitSeq(rest, "|") {
		joins := piece == "," || joinWords.has(piece)
		switch open := name == "" || strings.HasSuffix(name, " "); {
		case joins && !open:
			name += ", "
		case open && strings.ContainsFunc(piece, unicode.IsLetter):
			name += leadingName(piece)
			if name == "" {
				return ""
			}
		case !open:
			return declaredName(name)
		}
	}
	return declaredName(name)
}

// startsWithWeekday reports whether text opens with the day of a date.
func startsWithWeekday(text string) bool {
	first, rest, _ := strings.Cut(strings.ReplaceAll(text, "|", " "), " ")
	return weekdays.has(fold(strings.TrimRight(first, ",."))) && (rest == "" || strings.ContainsAny(rest[:min(len(rest), len("September 1"))], "0123456789"))
}

// afterFirstLabel returns what follows the first "by" in a byline, or "".
func afterFirstLabel(byline string) string {
	for rest := byline; rest != ""; {
		if name, labelled := withoutLabel(rest); labelled {
			return name
		}
		end := strings.IndexAny(rest, " |")
		if end < 0 {
			break
		}
		rest = rest[end+1:]
	}
	return ""
}

// leadingName returns the words of text up to where a name must have ended.
func leadingName(text string) string {
	var words []string
	run := 0 // the words of the current name
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(word)
		folded := fold(strings.TrimRight(word, ",:."))
		switch {
		case joinWords.has(word):
			run = 0
		case len(words) > 0 && (!unicode.IsLetter(first) || endWords.has(folded)):
			if _, isMonth := monthOf(words[len(words)-1]); isMonth && unicode.IsDigit(first) {
				words = words[:len(words)-1]
			}
			return strings.Join(words, " ")
		case !unicode.IsLetter(first) || endWords.has(folded) || strings.HasSuffix(word, ":"):
			return ""
		case unicode.IsLower(first) && run > 1 && !particles.has(folded):
			return ""
		case strings.HasSuffix(word, ","):
			run = 0
		default:
			if run++; run > maxNameWords {
				return ""
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// isCapitalised reports whether each word of a name starts as names do.
func isCapitalised(name string) bool {
	for word := range strings.FieldsSeq(name) {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !particles.has(word) && !joinWords.has(word) {
			return false
		}
	}
	return name != ""
}
