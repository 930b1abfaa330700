package ocr

import (
	"slices"
	"strings"
)

// scriptLanguages has Tesseract's names for scripts and their languages, the most used first.
var scriptLanguages = map[string][]string{
	"Latin": {"eng"}, "Cyrillic": {"rus", "ukr", "bul", "srp"}, "Greek": {"ell"}, "Arabic": {"ara", "fas", "urd"}, "Hebrew": {"heb"},
	"Han": {"chi_sim", "chi_tra", "jpn"}, "Japanese": {"jpn"}, "Katakana": {"jpn"}, "Hiragana": {"jpn"}, "Korean": {"kor"}, "Hangul": {"kor"},
	"Devanagari": {"hin", "mar", "nep"}, "Bengali": {"ben"}, "Tamil": {"tam"}, "Telugu": {"tel"}, "Kannada": {"kan"}, "Malayalam": {"mal"}, "Thai": {"tha"},
}

// commonWords tells apart the languages that share a script. They survive a
// reading in the wrong one, so the Latin ones have no accents.
var commonWords = map[string]string{
	"eng": "the and of to that with for this are was",
	"deu": "der die und das nicht mit den von ist dem ein eine im auf",
	"fra": "le les et des est une dans pour du qui pas au",
	"spa": "el los las y del que por con una para es",
	"por": "os do da em uma com dos para ao que das",
	"ita": "il di che per della non sono gli una nel dei",
	"nld": "het een van en dat niet voor zijn met op",
	"swe": "och att det som av med till inte har ett",
	"dan": "og af det at til er ikke med som blev",
	"nor": "og av det til er ikke med som ble",
	"fin": "ja on ei oli ovat kun tai mutta joka sen",
	"pol": "nie na jest do oraz przez od dla jak w z",
	"ces": "je se na ve pro jako ale nebo jsou byl v",
	"hun": "az hogy nem egy meg volt vagy csak mint",
	"ron": "cu pe din este pentru care nu sau mai",
	"tur": "ve bir bu ile olarak daha olan gibi sonra",
	"ind": "yang dan dengan untuk dari ini tidak pada",
	"rus": "и не что это как из его был или при",
	"ukr": "та що це як від або його був",
	"bul": "да се са че това като със във",
}

// languagesIn returns the installed languages of a script, or else those in use.
func (r *Reader) languagesIn(script string, inUse []string) []string {
	const most = 2 // each one more takes about as long again
	fitting := slices.DeleteFunc(slices.Clone(scriptLanguages[script]), func(name string) bool { return !slices.Contains(r.installed, name) })
	if len(fitting) == 0 {
		return inUse
	}
	return fitting[:min(len(fitting), most)]
}

// languageOf returns the installed language whose common words lines have most of, if they have a fair share.
func (r *Reader) languageOf(lines []Line) string {
	counts, total := map[string]int{}, 0
	for _, line := range lines {
		for _, word := range line {
			counts[strings.ToLower(word.Text)]++
			total++
		}
	}
	best, most := "", max(2, total/20)
	for _, language := range r.installed {
		count := 0
		for word := range strings.FieldsSeq(commonWords[language]) {
			count += counts[word]
		}
		if count > most {
			best, most = language, count
		}
	}
	return best
}
