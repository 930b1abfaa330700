package pdfium

import "strings"

// The signs of TeX's maths fonts, by code. Older files name them in ways that
// PDFium does not know, and it then gives the code: a prime reads as 0 and a
// sum as P. A space stands for a part of a tall sign, which says nothing alone.
var texFonts = []struct {
	names []string
	signs []rune
}{
	{[]string{"cmsy", "cmbsy", "lmmathsymbols"}, []rune("" +
		"−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻" + "←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338 ∀∃¬∅ℜℑ⊤⊥" +
		"ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨" + "⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠")},
	{[]string{"cmex", "lmmathextension"}, []rune("" +
		"()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\" + "()[]⌊⌋⌈⌉{}⟨⟩/\\/\\()[]    {}      " +
		"    ⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁" + "∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√  ‖↑↓    ⇑⇓")},
	{[]string{"cmmi", "lmmathitalic"}, []rune("" +
		"ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχ" + "ψωεϑϖϱςφ↼↽⇀⇁  ▹◃0123456789.,</>⋆" +
		"∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢" + "ℓabcdefghijklmnopqrstuvwxyzıȷ℘\u20D7⁀")},
}

// texSigns returns nil for any other font. The name is in lower case.
func texSigns(fontName string) []rune {
	for _, font := range texFonts {
		for _, name := range font.names {
			if strings.HasPrefix(fontName, name) {
				return font.signs
			}
		}
	}
	return nil
}
