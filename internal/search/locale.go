package search

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"
)

// A locale holds ISO codes. Each may be empty.
type locale struct {
	language    string // "pt"
	dialect     string // the region in the language's own tag: "BR"
	traditional bool   // Chinese in traditional characters
	country     string // "JP"
}

func newLocale(q Query, results *Results) locale {
	var l locale
	if typed := strings.TrimSpace(q.Language); !meansAny(typed) {
		if l = parseLanguage(typed); l.language == "" {
			results.note("language was not recognised and was ignored; use a code such as tr or pt-BR.")
		}
	}
	if typed := strings.TrimSpace(q.Country); !meansAny(typed) {
		if l.country = parseCountry(typed); l.country == "" {
			results.note("country was not recognised and was ignored; use a code such as TR or an English name.")
		}
	}
	return l
}

func meansAny(typed string) bool {
	return slices.Contains([]string{"", "all", "any", "auto"}, strings.ToLower(typed))
}

func parseLanguage(typed string) locale {
	if code, ok := languageNames()[fold(typed)]; ok {
		typed = code
	}
	typed, _, _ = strings.Cut(typed, ".") // as in en_US.UTF-8
	tag, err := language.Parse(typed)
	base, confidence := tag.Base()
	if err != nil || confidence != language.Exact {
		return locale{}
	}
	script, _ := tag.Script()
	l := locale{language: base.String(), traditional: script.String() == "Hant"}
	if region, confidence := tag.Region(); confidence == language.Exact && region.IsCountry() {
		l.dialect = region.Canonicalize().String()
	}
	return l
}

func parseCountry(typed string) string {
	if code, ok := countryNames()[fold(typed)]; ok {
		return code
	}
	if region, err := language.ParseRegion(typed); err == nil && region.IsCountry() {
		return region.Canonicalize().String()
	}
	return ""
}

// languageNames maps names in English and Turkish to codes. Naming only these
// two dictionaries lets the linker drop the megabytes of the others.
var languageNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{
		"jp": "ja", "cn": "zh", "farsi": "fa", "mandarin": "zh", "bengali": "bn", "norwegian": "no", "filipino": "fil", "tagalog": "fil",
		"simplifiedchinese": "zh-Hans", "traditionalchinese": "zh-Hant", "brazilianportuguese": "pt-BR",
	}
	for _, code := range twoLetterCodes() {
		tag, err := language.Parse(code)
		if err != nil || tag.String() != code {
			continue
		}
		addNames(names, code, display.English.Languages().Name(tag), display.Turkish.Languages().Name(tag))
	}
	return names
})

// countryNames maps names in English and Turkish to codes.
var countryNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{
		"uk": "GB", "greatbritain": "GB", "britain": "GB", "england": "GB", "us": "US", "usa": "US", "unitedstatesofamerica": "US",
		"uae": "AE", "korea": "KR", "czechrepublic": "CZ", "hongkong": "HK", "macau": "MO", "macao": "MO", "holland": "NL",
		"myanmar": "MM", "congo": "CG", "northmacedonia": "MK", "eswatini": "SZ", "ivorycoast": "CI", "palestine": "PS",
		"russianfederation": "RU", "caboverde": "CV",
	}
	for _, code := range twoLetterCodes() {
		region, err := language.ParseRegion(code)
		if err != nil || !region.IsCountry() || region.Canonicalize() != region {
			continue
		}
		addNames(names, region.String(), display.English.Regions().Name(region), display.Turkish.Regions().Name(region))
	}
	return names
})

func addNames(names map[string]string, code string, spellings ...string) {
	for _, spelling := range spellings {
		// Two letters are a code, whatever else they may spell.
		if name := fold(spelling); len(name) > 2 && names[name] == "" {
			names[name] = code
		}
	}
}

func twoLetterCodes() []string {
	var codes []string
	for first := 'a'; first <= 'z'; first++ {
		for second := 'a'; second <= 'z'; second++ {
			codes = append(codes, string([]rune{first, second}))
		}
	}
	return codes
}

// fold reduces a name to its letters, without case or accents.
func fold(name string) string {
	name = strings.TrimPrefix(strings.ToLower(name), "the ")
	name = strings.NewReplacer("&", "and", "st. ", "saint", "ı", "i").Replace(name)
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, norm.NFD.String(name))
}
