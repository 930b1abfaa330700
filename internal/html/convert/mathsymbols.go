package convert

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A texWriter joins pieces of TeX.
type texWriter struct {
	out          []byte
	afterCommand bool // a letter would lengthen the command just written
}

func (w *texWriter) write(tex string) {
	if tex == "" {
		return
	}
	if w.afterCommand && (isLetter(tex[0]) || tex[0] >= utf8.RuneSelf) {
		w.out = append(w.out, ' ')
	}
	w.out = append(w.out, tex...)
	w.afterCommand = tex[0] == '\\' && isLetter(tex[len(tex)-1])
}

func isLetter(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z'
}

func (w *texWriter) token(name, text, variant string) {
	if name == "mtext" || name == "ms" {
		if clean(text) == "" {
			w.write(" ")
			return
		}
		w.write(`\text{`)
		for _, r := range text {
			if strings.ContainsRune(`#$%&_{}`, r) {
				w.out = append(w.out, '\\')
			}
			w.out = utf8.AppendRune(w.out, r)
		}
		w.write("}")
		return
	}
	text = clean(text)
	font := fontCommand(variant)
	isName := len(text) > 1 && !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || !isLetter(byte(r)) })
	switch {
	case isName && isFunction(text):
		w.write(`\` + text)
		return
	case isName && font == "":
		font = `\mathrm`
	case font == "":
		w.glyphs(text)
		return
	}
	w.write(font + "{")
	w.glyphs(text)
	w.write("}")
}

func (w *texWriter) glyphs(text string) {
	for _, r := range clean(text) {
		if tex, ok := texSymbols()[r]; ok {
			w.write(tex)
			continue
		}
		letter := string(r)
		if r >= 0x1D434 && r <= 0x1D467 || r >= 0x1D6FC && r <= 0x1D71B { // italics, which TeX gives by itself
			w.glyphs(norm.NFKC.String(letter))
			continue
		}
		w.write(letter)
	}
}

var texSymbols = sync.OnceValue(func() map[rune]string {
	const list = `α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa
		λ\lambda μ\mu µ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
		Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega
		−- ∗* ′' ″'' ℎh ±\pm ∓\mp ×\times ÷\div ⋅\cdot ·\cdot ∘\circ ∙\bullet ⋆\star ⊕\oplus ⊗\otimes ⊙\odot †\dagger
		≤\leq ≥\geq ≠\neq ≈\approx ≡\equiv ∼\sim ≃\simeq ≅\cong ∝\propto ≪\ll ≫\gg ≺\prec ≻\succ
		⊥\perp ∥\parallel ∣\mid ‖\|
		∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ∪\cup ∩\cap ∖\setminus ∅\emptyset
		∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee ⊢\vdash ⊨\models ⊤\top ∴\therefore
		→\to ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto ↑\uparrow ↓\downarrow
		⟶\longrightarrow ⟹\implies ⟺\iff ⇌\rightleftharpoons
		∑\sum ∏\prod ∐\coprod ∫\int ∬\iint ∭\iiint ∮\oint ⋃\bigcup ⋂\bigcap ∂\partial ∇\nabla ∞\infty √\surd
		ℏ\hbar ℓ\ell ℵ\aleph ℜ\Re ℑ\Im ∠\angle …\ldots ⋯\cdots ⋮\vdots ⋱\ddots
		ℝ\mathbb{R} ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℂ\mathbb{C}
		⟨\langle ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil {\{ }\} #\# $\$ %\% &\& _\_ \\backslash ~\sim`
	symbols := map[rune]string{}
	for entry := range strings.FieldsSeq(list) {
		r, size := utf8.DecodeRuneInString(entry)
		symbols[r] = entry[size:]
	}
	return symbols
})

func isFunction(name string) bool {
	switch name {
	case "sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "log", "ln", "lg",
		"exp", "lim", "max", "min", "sup", "inf", "det", "dim", "ker", "deg", "gcd", "arg", "Pr":
		return true
	}
	return false
}

func takesLimits(base string) bool {
	return isFunction(base) || utf8.RuneCountInString(base) == 1 && strings.ContainsAny(base, "∑∏∐∫∬∭∮⋃⋂")
}

func fontCommand(variant string) string {
	switch variant {
	case "bold", "bold-italic":
		return `\mathbf`
	case "double-struck":
		return `\mathbb`
	case "script":
		return `\mathcal`
	case "fraktur":
		return `\mathfrak`
	}
	return ""
}

// accent returns the command that sets sign over or under its argument, or "".
func accent(element, sign string) string {
	switch sign {
	case "¯", "‾", "―", "_", "\u0304", "\u0305", "\u0332":
		return `\` + element[1:] + "line"
	case "⏞", "⏟":
		return `\` + element[1:] + "brace"
	case "^", "ˆ", "\u0302":
		return `\hat`
	case "~", "˜", "\u0303":
		return `\tilde`
	case "→", "\u20D7":
		return `\vec`
	case "˙", ".", "\u0307":
		return `\dot`
	case "¨", "\u0308":
		return `\ddot`
	}
	return ""
}

func enclosure(notation string) string {
	switch {
	case notation == "top":
		return `\overline`
	case notation == "bottom":
		return `\underline`
	case notation == "radical":
		return `\sqrt`
	case strings.Contains(notation, "strike"):
		return `\cancel`
	}
	return `\boxed`
}
