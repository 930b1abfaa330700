package metadata

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// firstWebYear is the earliest year of a date that is only shown. An older one
// is the page's subject.
const firstWebYear = 1991

// A term is a run of digits or of letters, and the marks before it.
type term struct {
	text     string
	number   int // -1 for a word
	before   string
	from, to int
}

// dateFillers stand inside dates: "4th of May", "4 de mayo de 2020", "2020年5月4日".
const dateFillers wordSet = " st nd rd th er of de del 年 月 년 월 "

func termsOf(text string, terms []term) []term {
	previous := 0
	for at := 0; at < len(text) && len(terms) < cap(terms); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end, number := at+size, -1
		switch {
		case isDigit(text[at]):
			for end < len(text) && isDigit(text[end]) {
				end++
			}
			number, _ = strconv.Atoi(text[at:end])
		case unicode.IsLetter(r):
			if end = at + strings.IndexFunc(text[at:], isNotLetter); end < at {
				end = len(text)
			}
		default:
			at = end
			continue
		}
		if number >= 0 || !dateFillers.has(text[at:end]) {
			terms, previous = append(terms, term{text[at:end], number, text[previous:at], at, end}), end
		}
		at = end
	}
	return terms
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// mayHoldDate is a quick test for a year, or for a date such as 4.5.20.
func mayHoldDate(text string) bool {
	for i := 0; i+3 < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		if isDigit(text[i+2]) && isDigit(text[i+3]) && (text[i:i+2] == "20" || text[i:i+2] == "19" ||
			i >= 2 && (text[i+1] == '.' || text[i+1] == '/') && (text[i-1] == text[i+1] || text[i-2] == text[i+1])) {
			return true
		}
	}
	return false
}

// findDate returns the first full date since the web began, and where it is.
func findDate(text, language string) (date string, from, to int) {
	return findDateSince(firstWebYear, text, language)
}

func findDateSince(firstYear int, text, language string) (date string, from, to int) {
	terms := termsOf(text, make([]term, 0, 48))
	for i := 0; i+2 < len(terms); i++ {
		year, month, day := readDate(terms[i], terms[i+1], terms[i+2], language)
		inNumber := i > 0 && terms[i-1].number >= 0 && terms[i].before == "." || i+3 < len(terms) && terms[i+3].number >= 0 && terms[i+3].before == "."
		if date := isoDate(year, month, day); date != "" && year >= firstYear && !inNumber {
			return date, terms[i].from, terms[i+2].to
		}
	}
	return "", 0, 0
}

func (t term) isYear() bool  { return t.number >= 0 && len(t.text) == 4 }
func (t term) isShort() bool { return t.number >= 0 && len(t.text) <= 2 }

// readDate reads three terms in any of the orders that dates are written in.
func readDate(a, b, c term, language string) (year, month, day int) {
	if len(b.before) > 6 || len(c.before) > 6 {
		return 0, 0, 0
	}
	switch {
	case a.isShort() && b.number < 0 && c.isYear():
		month, _ = monthOf(b.text)
		return c.number, month, a.number
	case a.number < 0 && b.isShort() && c.isYear():
		month, _ = monthOf(a.text)
		return c.number, month, b.number
	case a.isYear() && b.number < 0 && c.isShort():
		month, _ = monthOf(b.text)
		return a.number, month, c.number
	case !b.isShort():
		return 0, 0, 0
	}
	mark := strings.TrimSpace(b.before)
	matched := mark == strings.TrimSpace(c.before) && (mark == "." || mark == "/" || mark == "-")
	switch {
	case a.isYear() && c.isShort() && (matched || mark == "年" || mark == "년"):
		return a.number, b.number, c.number
	case !matched || !a.isShort():
		return 0, 0, 0
	case c.isYear():
		year = c.number
	case len(c.text) == 2 && c.number >= 0 && (mark == "/" || len(a.text) == 2 && len(b.text) == 2): // not a version such as 1.2.10
		year = 2000 + c.number
	}
	if b.number > 12 || a.number <= 12 && mark != "." && (language == "" || language == "en" || language == "en-US") {
		return year, a.number, b.number
	}
	return year, b.number, a.number
}

// isoDate returns "" for a day that the calendar lacks.
func isoDate(year, month, day int) string {
	if year < 1000 || month < 1 || month > 12 || day < 1 || day > 31 {
		return ""
	}
	if date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC); date.Day() == day {
		return date.Format(time.DateOnly)
	}
	return ""
}

func isFuture(date string, days int) bool {
	return date > time.Now().AddDate(0, 0, days).Format(time.DateOnly)
}

// declaredDate reads a value that is meant to be a date, in the time zone that
// it is written in. Journals date an issue up to a year ahead.
func declaredDate(value, language string) string {
	const firstYear, daysAhead = 1500, 366
	if value == "" || len(value) > maxDetail {
		return ""
	}
	date, _, _ := findDateSince(firstYear, value, language)
	if date == "" {
		date = otherDeclaredDate(strings.TrimSpace(value))
	}
	// Software writes these for a date that was never set.
	if date == "1970-01-01" || date == "1969-12-31" || date == "1900-01-01" || isFuture(date, daysAhead) {
		return ""
	}
	return date
}

func otherDeclaredDate(value string) string {
	digits := len(value) - len(strings.TrimLeft(value, "0123456789"))
	if digits == len(value) && (digits == 10 || digits == 13) && value[0] == '1' {
		seconds, _ := strconv.ParseInt(value[:10], 10, 64)
		return time.Unix(seconds, 0).UTC().Format(time.DateOnly)
	}
	if digits >= 8 {
		value = value[:8]
	}
	for _, layout := range []string{"20060102", time.UnixDate} {
		if date, err := time.Parse(layout, value); err == nil && date.Year() >= firstWebYear {
			return date.Format(time.DateOnly)
		}
	}
	for _, layout := range []string{"2006-01", "2006/1", "January 2006", "Jan 2006", "2006 Jan"} {
		if date, err := time.Parse(layout, value); err == nil && date.Year() > 1500 {
			return date.Format("2006-01")
		}
	}
	return ""
}

// dateInPath returns the day or the month that an address is filed under.
func dateInPath(path string) string {
	terms := termsOf(path, make([]term, 0, 48))
	for i, t := range terms {
		if len(t.text) == 8 && t.number/10000 >= 2000 && t.before == "/" {
			if date := isoDate(t.number/10000, t.number/100%100, t.number%100); date != "" {
				return date
			}
		}
		if !t.isYear() || t.number < firstWebYear || t.before != "/" || i+2 >= len(terms) {
			continue
		}
		month, day := terms[i+1], terms[i+2]
		number, named := monthOf(month.text)
		if !named {
			number = month.number
		}
		// In /2020/05/10-tips, the last number is no day.
		if day.isShort() && day.before == month.before && (day.before == "-" || day.to == len(path) || path[day.to] == '/') {
			return isoDate(t.number, number, day.number)
		}
		if month.before == "/" && day.before == "/" && len(month.text) == 2 && isoDate(t.number, number, 1) != "" {
			return fmt.Sprintf("%d-%02d", t.number, number)
		}
	}
	return ""
}
