// Package symbolfont says what the characters of the Symbol and Wingdings fonts
// are. Files give them by their place in the font, often moved to U+F000.
package symbolfont

import "strings"

// symbol has Adobe's Symbol encoding from 0x20 on. A space stands for a code
// that is unused or is a part of a tall sign.
var symbol = []rune("" +
	" !∀#∃%&∋()∗+,−./0123456789:;<=>?" + "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_" + "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼ " +
	"                                " + "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵" + "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓" +
	"◊⟨®©™∑(  [  {    ⟩∫∫  )  ]  }   ")

// Of the picture fonts, only the ticks, boxes, bullets and arrows say anything.
var (
	wingdings = map[rune]rune{
		0x6C: '●', 0x6E: '■', 0x6F: '☐', 0x70: '☐', 0x71: '❑', 0x72: '☐', 0x75: '◆', 0x76: '❖', 0x78: '☒', 0x9F: '•', 0xA1: '○', 0xA7: '▪', 0xA8: '☐',
		0xD8: '➢', 0xDF: '←', 0xE0: '→', 0xE1: '↑', 0xE2: '↓', 0xE8: '➔', 0xFB: '✗', 0xFC: '✓', 0xFD: '☒', 0xFE: '☑',
	}
	wingdings2 = map[rune]rune{0x4F: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0x97: '•', 0xA3: '☐'}
)

// IsPrivate reports whether r is where Windows puts the characters of such fonts.
func IsPrivate(r rune) bool { return 0xF020 <= r && r <= 0xF0FF }

// Rune returns the character that a font draws for a code, if that is known.
func Rune(font string, code rune) (r rune, known bool) {
	if IsPrivate(code) {
		code -= 0xF000
	}
	switch name := strings.ReplaceAll(strings.ToLower(font), " ", ""); {
	case code == ' ':
		r = ' '
	case strings.HasPrefix(name, "symbol") && ' ' < code && code <= 0xFF:
		r = symbol[code-' ']
	case strings.HasPrefix(name, "wingdings2"):
		r = wingdings2[code]
	case strings.HasPrefix(name, "wingdings") && !strings.HasPrefix(name, "wingdings3"):
		r = wingdings[code]
	}
	return r, r != 0
}
