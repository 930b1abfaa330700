package numfmt

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 86400
	lastDay       = 2958465 // 9999-12-31
)

// date shows a value that is no date, such as a negative one, as a number.
func (s *section) date(value float64, from1904 bool) string {
	isDuration := len(s.tokens) > 0 && strings.HasPrefix(s.tokens[0].code, "[")
	if value < 0 && isDuration {
		return "-" + s.date(-value, from1904)
	}
	if value < 0 || value >= lastDay+1 {
		return general(value)
	}
	_, decimals := splitAtPoint(s.tokens)
	places := min(3, countDigits(decimals))
	ticks := int64(math.Round(value * secondsPerDay * math.Pow10(places)))
	seconds, part := ticks/int64(math.Pow10(places)), ticks%int64(math.Pow10(places))
	moment := time.Unix(epoch(value, from1904)+seconds, 0).UTC()
	var text []byte
	for i, t := range s.tokens {
		switch {
		case t.code == "0" && places > 0:
			text, places = appendPadded(text, part, places), 0
		case t.code == "0":
		case t.text != "":
			text = append(text, t.text...)
		case strings.HasPrefix(t.code, "["):
			text = appendPadded(text, seconds/map[byte]int64{'h': 3600, 'm': 60, 's': 1}[t.code[1]], len(t.code)-1)
		case t.code == "h" && !s.has("am/pm"):
			text = appendPadded(text, int64(moment.Hour()), 1)
		case t.code != "":
			text = moment.AppendFormat(text, s.layoutOf(i))
		}
	}
	return strings.TrimSpace(string(text))
}

// epoch returns the Unix time of day 0. Excel counts a 29 February 1900, which there was not.
func epoch(value float64, from1904 bool) int64 {
	switch {
	case from1904:
		return -24107 * secondsPerDay
	case value < 60:
		return -25568 * secondsPerDay
	}
	return -25569 * secondsPerDay
}

func appendPadded(text []byte, value int64, width int) []byte {
	digits := strconv.FormatInt(value, 10)
	return append(append(text, strings.Repeat("0", max(0, width-len(digits)))...), digits...)
}

// layoutOf returns package time's layout for a token.
func (s *section) layoutOf(i int) string {
	code := s.tokens[i].code
	byLength := func(layouts ...string) string { return layouts[min(len(code), len(layouts))-1] }
	switch code[0] {
	case 'y':
		return byLength("06", "06", "2006")
	case 'd':
		return byLength("2", "02", "Mon", "Monday")
	case 's':
		return byLength("5", "05")
	case 'a':
		return "PM"
	case 'h':
		if s.has("am/pm") {
			return byLength("3", "03")
		}
		return "15"
	case 'm':
		if len(code) <= 2 && (s.neighbour(i, -1) == 'h' || s.neighbour(i, 1) == 's') {
			return byLength("4", "04")
		}
		return byLength("1", "01", "Jan", "January", "Jan")
	}
	return ""
}

// neighbour returns the letter of the next date code in a direction, which tells minutes from months.
func (s *section) neighbour(i, step int) byte {
	for i += step; 0 <= i && i < len(s.tokens); i += step {
		if t := s.tokens[i]; t.text == "" && t.code != "" {
			return t.code[len(t.code)-1]
		}
	}
	return 0
}
