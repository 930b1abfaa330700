package dom

import (
	"strings"
)

// A Sign is what an icon says of the item or cell that it stands in.
type Sign uint8

// The signs. A Dash means no only beside ticks: it is also a bullet, or a control that folds.
// A Lock may mean "not in this plan" or "secure", so it is passed on as it is.
const (
	NoSign Sign = iota
	Tick
	Cross
	Dash
	Lock
)

// String returns the character that stands for the sign.
func (s Sign) String() string {
	return [...]string{"", "✓", "✗", "–", "🔒"}[s]
}

// SignOfGlyph reads one character, be it Unicode's or Font Awesome's.
func SignOfGlyph(text string) Sign {
	switch strings.TrimRight(text, "\uFE0E\uFE0F") {
	case "✓", "✔", "✅", "☑", "🗸", "\uf00c", "\uf058", "\uf05d", "\uf14a":
		return Tick
	case "✗", "✘", "✕", "✖", "×", "❌", "❎", "☒", "⨯", "🚫", "\uf00d", "\uf057", "\uf05c", "\uf05e":
		return Cross
	case "-", "–", "—", "−", "\uf068":
		return Dash
	case "🔒", "\uf023":
		return Lock
	}
	return NoSign
}

// SignOfName reads one class, sprite id or file name by its last word, apart
// from those for its style: "fa-circle-check", "mdi:close-thick", "is-not-included".
func SignOfName(name string) Sign {
	const longest = 64
	if len(name) > longest {
		return NoSign
	}
	previous, last := "", ""
	for start, end := NextWord(name, 0); start < end; start, end = NextWord(name, end) {
		isSize := start > 0 && name[start-1]-'0' < 10 || end < len(name) && name[end]-'0' < 10 && end-start == 1 // "fa-2x"
		if word := strings.ToLower(name[start:end]); !isSize && (last == "" || !isIconStyle(word)) {
			previous, last = last, word
		}
	}
	sign := signOfWord(last)
	switch {
	case last == "clear" && previous != "" && isIconStyle(previous), (last == "x" || last == "slash") && (previous == "" || isIconStyle(previous)):
		return Cross
	case last == "off" && previous == "highlight", last == "block" && (previous == "icon" || name == "BlockIcon"): // Material's crosses
		return Cross
	case sign == Tick && (previous == "not" || previous == "no" || previous == "non"):
		return Cross
	}
	return sign
}

// SignOfLabel reads an accessible name by how it starts: "Not included in Starter".
func SignOfLabel(label string) Sign {
	first, _ := NextToken(label)
	switch first = strings.ToLower(strings.TrimRight(first, ":,.")); first {
	case "not", "nicht", "nein", "non", "hayır", "yok", "нет":
		return Cross
	case "ja", "oui", "sí", "sim", "evet", "да", "enthalten", "inclus", "incluido":
		return Tick
	}
	if sign := SignOfGlyph(first); sign != NoSign {
		return sign
	}
	// "Check" and "Cross" also start names and sentences.
	if sign := signOfWord(first); sign != NoSign && (len(first) >= len("included") || first == "yes" || strings.HasPrefix(label, "No,")) {
		return sign
	}
	if len(label) > len("feature is not available") {
		return NoSign
	}
	return SignOfName(label)
}

func signOfWord(word string) Sign {
	switch word {
	case "check", "checkmark", "tick", "ok", "yes", "done", "true", "included", "available", "supported", "enabled":
		return Tick
	case "cross", "crossmark", "xmark", "times", "close", "cancel", "no", "false", "ban", "excluded", "unavailable", "unsupported":
		return Cross
	case "minus", "dash", "remove", "disabled":
		return Dash
	case "lock", "locked", "padlock":
		return Lock
	}
	return NoSign
}

// isIconStyle knows the words for an icon's set, frame, weight, size and colour.
func isIconStyle(word string) bool {
	switch word {
	case "icon", "icons", "ico", "i", "svg", "fa", "bi", "bx", "ph", "ti", "lucide", "feather", "tabler", "octicon", "heroicons", "hero",
		"circle", "circled", "square", "round", "rounded", "mark", "alt", "o", "sign", "outline", "outlined", "solid", "fill", "filled", "line",
		"bold", "thick", "thin", "light", "sharp", "small", "mini", "sm", "lg", "px", "green", "red", "grey", "gray", "blue", "white", "black":
		return true
	}
	return false
}
