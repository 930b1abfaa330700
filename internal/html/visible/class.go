package visible

import (
	"math"
	"strings"

	"github.com/okur-reader/okur/internal/html/dom"
)

// classes is what an element's class names say by convention, whether or not
// the sheet that defines them is at hand.
type classes struct {
	hiding hiding
	// style holds the declarations of its utility classes, if one of them may matter.
	style string
}

func readClasses(names string) classes {
	var c classes
	utilities := false
	for name, rest := dom.NextToken(names); name != ""; name, rest = dom.NextToken(rest) {
		switch name = bareClass(name); name {
		case "hidden", "hide", "d-none", "is-hidden", "u-hidden", "display-none", "ng-hide", "w3-hide", "uk-hidden",
			"sm:hidden", "md:hidden", "lg:hidden", "d-sm-none", "d-md-none", "d-lg-none", "hidden-lg", "hidden-desktop",
			"visible-xs", "elementor-hidden-desktop":
			c.hiding = removed
		case "sr-only", "visually-hidden", "visuallyhidden", "visually-hidden-focusable", "screen-reader-text", "screen-reader-only",
			"screenreader-only", "show-for-sr", "is-sr-only", "u-sr-only", "u-visually-hidden", "govuk-visually-hidden",
			"element-invisible", "assistive-text", "a11y-hidden", "offscreen":
			c.hiding = max(c.hiding, invisible)
		case "invisible", "is-invisible", "visible", "opacity-0", "text-transparent", "text-hide", "bg-white", "bg-black",
			"h-0", "w-0", "size-0", "max-h-0", "max-w-0", "h-px", "w-px", "scale-0", "scale-x-0", "scale-y-0":
			utilities = true
		default:
			// Generated names, such as "VisuallyHidden_root__x1".
			if len(name) >= len("visuallyHidden") && name[0]|0x20 == 'v' && strings.HasPrefix(name[1:], "isuallyHidden") {
				c.hiding = max(c.hiding, invisible)
			}
			utilities = utilities || strings.HasSuffix(name, "]")
		}
	}
	if c.hiding != shown && isShownSometimes(names) {
		c.hiding = shown
	}
	if utilities {
		c.style = utilityStyle(names)
	}
	return c
}

// bareClass returns name without Tailwind's usual prefix and its sign for !important.
func bareClass(name string) string {
	return strings.TrimPrefix(strings.TrimSuffix(strings.TrimPrefix(name, "!"), "!"), "tw-")
}

// cutVariant parts Tailwind's "md:block" and Bootstrap's "d-md-block" into "md" and "block".
func cutVariant(name string) (variant, utility string) {
	if rest, found := strings.CutPrefix(name, "d-"); found {
		if variant, utility, found = strings.Cut(rest, "-"); found && len(variant) == len("md") {
			return variant, utility
		}
		return "", rest
	}
	end := len(name)
	if strings.HasSuffix(name, "]") {
		end = max(strings.LastIndexByte(name, '['), 0)
	}
	colon := strings.LastIndexByte(name[:end], ':')
	return name[:max(colon, 0)], bareClass(name[colon+1:])
}

// isShownSometimes reports whether a class lays its element out on a wide
// screen, or once the visitor points at or opens another.
func isShownSometimes(names string) bool {
	for name := range strings.FieldsSeq(names) {
		variant, utility := cutVariant(name)
		wide := variant == "sm" || variant == "md" || variant == "lg" || variant == "xl"
		if !wide && !dom.ContainsAny(variant, "group-", "peer-", "data-[", "aria-", "target") {
			continue
		}
		switch display, _, _ := strings.Cut(utility, "-"); {
		case display == "inline", display == "table", utility == "block", utility == "flex", utility == "grid",
			utility == "contents", utility == "not-sr-only":
			return true
		}
	}
	return false
}

// utilityStyle returns the declarations that utility classes stand for. A
// variant counts only where it undoes what another class hides.
func utilityStyle(names string) string {
	var always, sometimes string
	for name := range strings.FieldsSeq(names[:min(len(names), longestUtilities)]) {
		variant, utility := cutVariant(name)
		switch declaration := declarationOf(utility); {
		case declaration == "" || strings.Contains(variant, "print"):
		case variant == "":
			always += declaration + ";"
		case strings.HasPrefix(declaration, "color:"), strings.HasPrefix(declaration, "background:"):
			sometimes += "color:" + unknownColor + ";"
		case !parseStyle(declaration).mayHide():
			sometimes += declaration + ";"
		}
	}
	if dom.ContainsAny(names, "gradient", "stroke", "outline", "bg-opacity") { // the text is painted in some other way
		sometimes += "color:" + unknownColor
	}
	return always + sometimes
}

const longestUtilities = 2048

// declarationOf returns about what a utility class of Tailwind or Bootstrap declares, or "".
func declarationOf(utility string) string {
	switch utility {
	case "invisible", "is-invisible":
		return "visibility:hidden"
	case "visible":
		return "visibility:visible"
	case "truncate":
		return "overflow:hidden"
	case "text-hide":
		return "font-size:0"
	case "bg-clip-text":
		return "background-clip:text"
	case "absolute", "fixed", "relative":
		return "position:" + utility
	case "transition":
		return "transition:all"
	}
	if strings.HasPrefix(utility, "[") {
		return strings.Trim(utility, "[]")
	}
	flag := ""
	if rest, found := strings.CutPrefix(utility, "-"); found {
		flag, utility = "-", rest
	}
	for _, u := range utilityProperties {
		value, found := strings.CutPrefix(utility, u.prefix)
		if !found {
			continue
		}
		property := u.property
		switch {
		case value == "px":
			value = "1px"
		case strings.HasPrefix(value, "["):
			if value = strings.Trim(value, "[]"); property == "color" && isAtMost(value, math.MaxFloat64) {
				property = "font-size"
			}
		case property == "color" && !isColorUtility(value):
			return "" // a size or an alignment
		}
		return property + ":" + flag + value
	}
	return ""
}

func isColorUtility(value string) bool {
	return value == "white" || value == "black" || value == "transparent" || strings.HasSuffix(value, "0")
}

// utilityProperties has each prefix before any that it starts with.
var utilityProperties = [...]struct{ prefix, property string }{
	{"opacity-", "opacity"}, {"text-", "color"}, {"bg-", "background"}, {"from-", "background-image"},
	{"h-", "height"}, {"w-", "width"}, {"size-", "height"}, {"max-h-", "max-height"}, {"max-w-", "max-width"},
	{"overflow-x-", "overflow"}, {"overflow-y-", "overflow"}, {"overflow-", "overflow"}, {"pb-", "padding"}, {"pt-", "padding"},
	{"left-", "left"}, {"right-", "right"}, {"top-", "top"}, {"indent-", "text-indent"}, {"ml-", "margin-left"},
	{"scale-x-", "scale"}, {"scale-y-", "scale"}, {"scale-", "scale"}, {"translate-x-", "translate"}, {"translate-y-", "translate"},
	{"transition-", "transition"}, {"duration-", "transition"}, {"animate-", "animation"},
}
