package search

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/okur-reader/okur/internal/html/fragment"
)

// A text is a JSON string. Any other value reads as "", so that one odd field
// does not cost the whole list.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

func (t text) withoutMarkup() string { return fragment.StripHighlights(string(t)) }

// date returns a provider's date as YYYY-MM-DD, or "" if it cannot be read.
func (t text) date() string {
	typed := oneLine(string(t))
	if parsed, err := time.Parse(time.DateOnly, typed[:min(len(typed), len(time.DateOnly))]); err == nil {
		return day(parsed)
	}
	for _, layout := range []string{"Jan 2, 2006", "January 2, 2006", "2 Jan 2006", "2 January 2006", time.RFC1123, time.RFC1123Z} {
		if parsed, err := time.Parse(layout, typed); err == nil {
			return day(parsed)
		}
	}
	return dateOfAge(strings.Fields(typed))
}

// dateOfAge reads "3 days ago". An age in months or years names no day.
func dateOfAge(words []string) string {
	if len(words) != 3 || words[2] != "ago" {
		return ""
	}
	unit, ok := map[string]time.Duration{
		"second": time.Second, "min": time.Minute, "minute": time.Minute,
		"hour": time.Hour, "day": 24 * time.Hour, "week": 7 * 24 * time.Hour,
	}[strings.TrimSuffix(words[1], "s")]
	count, err := strconv.ParseUint(words[0], 10, 10)
	if !ok || err != nil {
		return ""
	}
	return day(time.Now().UTC().Add(-time.Duration(count) * unit))
}

// oneLine turns each run of spaces and control characters into one space.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// shorten cuts s to at most limit characters, between words if it has any late enough.
func shorten(s string, limit int) string {
	for i := range s {
		if limit--; limit >= 0 {
			continue
		}
		if space := strings.LastIndexByte(s[:i+1], ' '); space > i/2 {
			return s[:space]
		}
		return s[:i]
	}
	return s
}

// label returns a provider's name for something, such as an error code, if it
// is short and plain enough to be put in a sentence.
func (t text) label() string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_.", r)
	}
	if t == "" || len(t) > 40 || strings.ContainsFunc(string(t), odd) {
		return "unnamed"
	}
	return string(t)
}

// listed reports whether code is one of the words of list.
func listed(list, code string) bool {
	return slices.Contains(strings.Fields(list), code)
}
