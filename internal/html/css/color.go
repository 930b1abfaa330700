package css

import (
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// A Color is what a colour value paints. The zero Color is unknown, as is an
// image or a gradient. Of one that lets its backdrop through, only the hue is known.
type Color struct {
	// Clear says that it paints nothing.
	Clear bool

	opaque  bool
	rgb     [3]int
	formula string // a variable or function that is only compared as written
}

// ParseColor reads a value in lower case, from a style or from an attribute such as bgcolor.
func ParseColor(value string) Color {
	if named, found := colornames.Map[value]; found {
		return Color{opaque: true, rgb: [3]int{int(named.R), int(named.G), int(named.B)}}
	}
	function, arguments, found := strings.Cut(value, "(")
	switch {
	case value == "transparent" || value == "none":
		return Color{Clear: true}
	case !found:
		return hexColor(strings.TrimPrefix(value, "#"))
	case function == "var":
		return Color{formula: value}
	case !strings.HasSuffix(value, ")") || strings.Contains(arguments, "("):
		return Color{}
	}
	parts := strings.FieldsFunc(arguments, func(r rune) bool { return r == ',' || r == ' ' || r == '/' || r == ')' })
	opaque := len(parts) != 4 || fraction(parts[3], 1) == 1
	if !opaque && (fraction(parts[3], 1) <= 0.01 || !strings.HasPrefix(function, "rgb")) {
		return Color{Clear: fraction(parts[3], 1) <= 0.01}
	}
	if len(parts) >= 3 && strings.HasPrefix(function, "hsl") && (parts[2] == "100%" || parts[2] == "0%") {
		function, parts = "rgb", []string{parts[2], parts[2], parts[2]} // white or black, whatever the hue
	}
	if len(parts) < 3 || function != "rgb" && function != "rgba" {
		return Color{formula: strings.Join(parts, " ")}
	}
	c := Color{opaque: opaque}
	for i := range c.rgb {
		c.rgb[i] = int(255 * fraction(parts[i], 255))
	}
	return c
}

func hexColor(digits string) Color {
	number, err := strconv.ParseUint(digits, 16, 32)
	var parts []int
	switch n := int(number); {
	case err != nil:
		return Color{}
	case len(digits) == 3 || len(digits) == 4:
		parts = []int{n >> 12 * 17, n >> 8 & 15 * 17, n >> 4 & 15 * 17, n & 15 * 17}[4-len(digits):]
	case len(digits) == 6 || len(digits) == 8:
		parts = []int{n >> 24, n >> 16 & 255, n >> 8 & 255, n & 255}[4-len(digits)/2:]
	default:
		return Color{}
	}
	if len(parts) == 4 && parts[3] <= 2 {
		return Color{Clear: true}
	}
	return Color{opaque: len(parts) == 3 || parts[3] == 255, rgb: [3]int(parts)}
}

// fraction reads a percentage, or a number out of whole. Anything else counts as the whole.
func fraction(text string, whole float64) float64 {
	if digits, found := strings.CutSuffix(text, "%"); found {
		text, whole = digits, 100
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 1
	}
	return min(number/whole, 1)
}

// BlendsInto reports whether no eye can make out text of colour c on backdrop.
func (c Color) BlendsInto(backdrop Color) bool {
	const unnoticed = 6 // of 255
	if !c.opaque || !backdrop.opaque {
		return c.Clear || c.formula != "" && c.formula == backdrop.formula
	}
	for i, level := range c.rgb {
		if max(level-backdrop.rgb[i], backdrop.rgb[i]-level) > unnoticed {
			return false
		}
	}
	return true
}

// IsRed reports whether c is a shade of red or pink, however pale or dark.
func (c Color) IsRed() bool { return outweighs(c.rgb[0], c.rgb[1], c.rgb[2]) }

// IsGreen reports whether c is a shade of green.
func (c Color) IsGreen() bool { return outweighs(c.rgb[1], c.rgb[0], c.rgb[2]) }

// outweighs reports whether one channel stands further above two others than they stand apart.
func outweighs(level, a, b int) bool {
	const noticed = 8 // of 255
	return level-max(a, b) > max(a-b, b-a, noticed)
}
