// Package numfmt shows numbers and dates by a spreadsheet's format codes
// (ECMA-376 part 1, 18.8.31). Where a code leaves the order of a date to the
// viewer's locale, it is written as ISO 8601; names are in English.
package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxCodeBytes = 255 // Excel's own limit
	isoDate      = "yyyy-mm-dd"
)

// A Format is a parsed code. A nil Format is "General".
type Format struct{ sections []section }

// A section is the part of a code, between semicolons, for one range of values.
type section struct {
	tokens    []token
	condition string // such as ">=", with bound
	bound     float64
	isDate    bool
}

// A token is literal text, or else a code in lower case, such as "0" or "mmm".
type token struct{ code, text string }

// BuiltIn returns the format that an id stands for without being defined.
func BuiltIn(id int) *Format {
	if 27 <= id && id <= 31 || 34 <= id && id <= 36 || 50 <= id && id <= 58 { // East Asian dates
		return Parse(isoDate)
	}
	return Parse(map[int]string{
		1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "#,##0;(#,##0)", 6: "#,##0;(#,##0)", 7: "#,##0.00;(#,##0.00)",
		8: "#,##0.00;(#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??", 14: isoDate,
		15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss",
		22: isoDate + " hh:mm", 32: "h:mm", 33: "h:mm:ss", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)",
		39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 41: "#,##0;(#,##0)", 42: "#,##0;(#,##0)",
		43: "#,##0.00;(#,##0.00)", 44: "#,##0.00;(#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
	}[id])
}

// Parse reads a format code. It takes any text.
func Parse(code string) *Format {
	if code == "" || len(code) > maxCodeBytes || code == "@" || strings.EqualFold(code, "general") {
		return nil
	}
	f := &Format{sections: make([]section, 1)}
	for code != "" {
		if code[0] == ';' {
			f.sections, code = append(f.sections, section{}), code[1:]
		} else {
			code = f.sections[len(f.sections)-1].take(code)
		}
	}
	// The last section may be for text.
	if last := len(f.sections) - 1; last > 0 && (last > 2 || f.sections[last].has("@")) {
		f.sections = f.sections[:min(last, 3)]
	}
	return f
}

// take adds the token that code starts with, and returns the rest.
func (s *section) take(code string) string {
	_, size := utf8.DecodeRuneInString(code)
	_, nextSize := utf8.DecodeRuneInString(code[size:])
	startsWith := func(word string) bool { return len(code) >= len(word) && strings.EqualFold(code[:len(word)], word) }
	t := token{text: code[:size]}
	switch c := code[0]; {
	case c == '"':
		t.text, _, _ = strings.Cut(code[1:], `"`)
		size = min(len(code), len(t.text)+2)
	case c == '\\':
		t.text, size = code[1:1+nextSize], 1+nextSize
	case c == '_' || c == '*': // padding
		return code[1+nextSize:]
	case c == '[':
		inside, rest, _ := strings.Cut(code[1:], "]")
		s.takeBracket(inside)
		return rest
	case startsWith("general"):
		t, size = token{code: "general"}, len("general")
	case startsWith("am/pm"):
		t, size = token{code: "am/pm"}, len("am/pm")
	case startsWith("a/p"):
		t, size = token{code: "am/pm"}, len("a/p")
	case startsWith("e+"), startsWith("e-"):
		t, size = token{code: "e", text: code[1:2]}, 2
	case strings.HasPrefix(strings.TrimLeft(code, "g"), "e") && countDigits(s.tokens) == 0:
		// An era and its year, as in Japan and Taiwan, become the common year.
		size = len(code) - len(strings.TrimLeft(code, "ge"))
		t, s.isDate = token{code: "yyyy"}, true
	case strings.IndexByte("ymdhsYMDHS", c) >= 0:
		size = len(code) - len(strings.TrimLeft(code, code[:1]))
		t, s.isDate = token{code: strings.ToLower(code[:size])}, true
	case strings.IndexByte("0#?.,%/@", c) >= 0:
		t.code = t.text
	}
	s.tokens = append(s.tokens, t)
	return code[size:]
}

// takeBracket reads a currency, a condition or a duration. Colours mean nothing here.
func (s *section) takeBracket(inside string) {
	lower := strings.ToLower(inside)
	bound := strings.TrimLeft(inside, "<>=")
	switch {
	case strings.HasPrefix(inside, "$"):
		currency, _, _ := strings.Cut(inside[1:], "-")
		s.tokens = append(s.tokens, token{text: currency})
	case bound != inside:
		s.condition = inside[:len(inside)-len(bound)]
		s.bound, _ = strconv.ParseFloat(bound, 64)
	case lower != "" && strings.ContainsAny(lower[:1], "hms") && strings.Trim(lower, lower[:1]) == "":
		s.tokens, s.isDate = append(s.tokens, token{code: "[" + lower}), true
	}
}

func (s *section) has(code string) bool { return indexOf(s.tokens, code) >= 0 }

func indexOf(tokens []token, code string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.code == code })
}

// Number shows a value. Dates count days from 1900, or from 1904 in some workbooks.
func (f *Format) Number(value float64, from1904 bool) string {
	if f == nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return general(value)
	}
	s, showsSign := f.sectionFor(value)
	if s.isDate {
		return s.date(value, from1904)
	}
	text := strings.TrimSpace(s.number(math.Abs(value)))
	if value < 0 && showsSign && strings.ContainsAny(text, "123456789") {
		return "-" + text
	}
	return text
}

// sectionFor also reports whether a minus is needed: a section for negative values has its own.
func (f *Format) sectionFor(value float64) (s *section, showsSign bool) {
	if f.sections[0].condition != "" {
		for i := range f.sections {
			s = &f.sections[i]
			relation := "="
			if value < s.bound {
				relation = "<"
			} else if value > s.bound {
				relation = ">"
			}
			if s.condition == "" || strings.Contains(s.condition, relation) {
				break
			}
		}
		return s, !strings.ContainsAny(s.number(1), "-(")
	}
	switch {
	case value < 0 && len(f.sections) > 1:
		return &f.sections[1], false
	case value == 0 && len(f.sections) > 2:
		return &f.sections[2], false
	}
	return &f.sections[0], true
}

// general keeps the 15 digits that a spreadsheet works with.
func general(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e18 {
		return strconv.FormatInt(int64(value), 10)
	}
	if size := math.Abs(value); size < 1e-9 || size >= 1e18 {
		return strconv.FormatFloat(value, 'G', 15, 64)
	}
	return strconv.FormatFloat(significant(value), 'f', -1, 64)
}

func significant(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	return rounded
}
