package symbolfont

import "testing"

func TestRune(t *testing.T) {
	for _, tt := range []struct {
		font       string
		code, want rune
	}{
		{"SymbolMT", 0xF061, 'α'}, {"Symbol", 'm', 'μ'}, {"Symbol", 0xB3, '≥'}, {"Symbol", 0xF0B7, '•'}, {"Symbol", 0xDA, '∨'},
		{"Symbol", 0xF2, '∫'}, {"Symbol", 0xFF, ' '}, {"Wingdings-Regular", 0xF0FE, '☑'}, {"Wingdings 2", 0xF0A3, '☐'}, {"Arial", 0xF061, 0},
	} {
		if got, known := Rune(tt.font, tt.code); got != tt.want || known != (tt.want != 0) {
			t.Errorf("Rune(%q, %#x) = %q, want %q", tt.font, tt.code, got, tt.want)
		}
	}
}
