package visible

import (
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
)

// offScreen is an offset, in pixels, that no layout uses but to hide something.
const offScreen = 999

// farRight is the same to the right, where sliders keep their slides.
const farRight = 99_999

// styleFlags are what the properties of an element say about whether it shows. Each
// property has its own, so that a later value undoes an earlier one.
type styleFlags uint32

const (
	undisplayed styleFlags = 1 << iota
	contentSkipped
	transparent
	filtered
	clipped
	clippedByPath
	shrunk // by a transform, or moved far off by one
	scaledAway
	translatedAway
	farLeft
	farFromRight
	farUp
	farIndented
	farLeftMargin
	farTopMargin
	noHeight
	noWidth
	noMaxHeight
	noMaxWidth

	// These are inherited, and an element within can override them.
	notVisible
	tinyText
	blendedText

	// These only qualify the others.
	clips
	padded
	transformed
	transitions
	animated
	paintsText
	positioned

	faded           = transparent | filtered
	flat            = noHeight | noWidth | noMaxHeight | noMaxWidth
	cutAway         = clipped | clippedByPath | shrunk | scaledAway
	displaced       = translatedAway | farLeft | farFromRight | farUp | farIndented | farLeftMargin | farTopMargin
	inheritedHiding = notVisible | tinyText | blendedText
	qualifies       = clips | padded | transformed | transitions | animated | paintsText | positioned
)

// A computedStyle is what an element's style says about whether it shows, at its most visible.
type computedStyle struct {
	flags             styleFlags
	overrides         styleFlags // the inherited flags for which it has a value of its own
	display           string
	color, background string
	struck            bool
}

func parseStyle(declarations string) *computedStyle {
	l := new(computedStyle)
	l.addStyle(declarations)
	return l
}

func (l *computedStyle) addStyle(style string) {
	for name, value := range css.Declarations(style) {
		l.add(css.Declaration{Name: name, Value: value})
	}
}

func (l *computedStyle) add(d css.Declaration) {
	flag, on := flagOf(d.Name, d.Value)
	switch {
	case !on && (!d.Sometimes || flag&qualifies == 0):
		l.flags, l.overrides = l.flags&^flag, l.overrides|flag&inheritedHiding
	case on && (!d.Sometimes || flag&qualifies != 0):
		l.flags |= flag
	}
	inherits := d.Value == "inherit" || d.Value == "unset"
	if inherits {
		l.overrides &^= flag
	}
	switch d.Name {
	case "display":
		if !d.Sometimes {
			l.display = d.Value
		}
	case "text-decoration", "text-decoration-line":
		if !d.Sometimes {
			l.struck = strings.Contains(d.Value, "line-through")
		}
	case "transform", "translate", "scale":
		if d.Value != "none" {
			l.flags |= transformed
		}
	case "color", "-webkit-text-fill-color":
		if l.color, l.overrides = varying(l.color, d), l.overrides|blendedText; inherits && !d.Sometimes {
			l.color, l.overrides = "", l.overrides&^blendedText
		}
	case "background", "background-color":
		l.background = varying(l.background, d)
	case "background-image":
		if d.Value != "none" {
			l.background, l.flags = unknownColor, l.flags|positioned
		}
	}
}

const unknownColor = "unknown"

// varying returns the colour that d leaves in place of old.
func varying(old string, d css.Declaration) string {
	if d.Sometimes && d.Value != old {
		return unknownColor
	}
	return d.Value
}

// flagOf returns the flag that a property decides, and whether value sets it.
func flagOf(property, value string) (flag styleFlags, on bool) {
	switch property {
	case "display":
		return undisplayed, value == "none"
	case "content-visibility":
		return contentSkipped, value == "hidden"
	case "visibility":
		return notVisible, value == "hidden" || value == "collapse"
	case "opacity":
		return transparent, isAtMost(value, 0.01)
	case "filter":
		return filtered, value == "opacity(0)" || value == "opacity(0%)"
	case "font-size":
		return tinyText, isAtMost(value, 0.1) || isAtMost(value, 1) && !strings.HasSuffix(value, "em")
	case "font":
		return tinyText, strings.HasPrefix(value, "0/") || strings.HasPrefix(value, "0 ") || strings.HasPrefix(value, "0px")
	case "height":
		return noHeight, isFlat(value)
	case "width":
		return noWidth, isFlat(value)
	case "max-height":
		return noMaxHeight, isFlat(value)
	case "max-width":
		return noMaxWidth, isFlat(value)
	case "left":
		return farLeft, isFarOff(value) || strings.HasSuffix(value, "px") && isAtMost("-"+value, -farRight)
	case "right":
		return farFromRight, isFarOff(value)
	case "top":
		return farUp, isFarOff(value)
	case "text-indent":
		return farIndented, isFarOff(value)
	case "margin-left":
		return farLeftMargin, isFarOff(value)
	case "margin-top":
		return farTopMargin, isFarOff(value)
	case "clip":
		return clipped, strings.HasPrefix(value, "rect(") && strings.Trim(value[len("rect("):], "01px, )") == "" && !dom.ContainsAny(value, "10", "11")
	case "clip-path":
		return clippedByPath, value == "inset(50%)" || value == "inset(100%)" || value == "circle(0)" ||
			strings.HasPrefix(value, "polygon(") && strings.Trim(value[len("polygon("):], "0px%, )") == ""
	case "transform":
		offset, translates := strings.CutPrefix(value, "translate")
		return shrunk, value == "scale(0)" || value == "scalex(0)" || value == "scaley(0)" || translates && isPastSlides(strings.TrimLeft(offset, "xy("))
	case "scale":
		return scaledAway, value == "0"
	case "translate":
		return translatedAway, isPastSlides(value)
	case "overflow", "overflow-x", "overflow-y":
		return clips, value == "hidden" || value == "clip"
	case "padding", "padding-top", "padding-bottom":
		return padded, strings.Contains(value, "%") // a box that keeps a player's proportions
	case "transition", "transition-property", "transition-duration", "will-change":
		return transitions, value != "none"
	case "animation", "animation-name", "animation-delay":
		return animated, value != "none"
	case "background-clip", "-webkit-background-clip":
		return paintsText, value == "text"
	case "-webkit-text-stroke", "-webkit-text-stroke-width", "text-shadow":
		return paintsText, value != "none"
	case "position":
		return positioned, value != "static"
	}
	return 0, false
}

// mayHide reports whether the style can have a part in hiding an element.
func (l *computedStyle) mayHide() bool {
	return l.flags&^qualifies != 0 || l.color != "" && css.ParseColor(l.color).BlendsInto(css.ParseColor(l.background))
}

// isAtMost reports whether value is a number, with or without a unit, no greater than limit.
func isAtMost(value string, limit float64) bool {
	end := len(value)
	for end > 0 && (value[end-1] >= 'a' || value[end-1] == '%') {
		end--
	}
	if end == 0 || value[0] > '9' || value[0] < '+' || strings.Contains(value, " ") {
		return false
	}
	number, err := strconv.ParseFloat(value[:end], 64)
	return err == nil && number <= limit && (number <= 0 || !strings.HasSuffix(value, "vw"))
}

func isFlat(size string) bool {
	return size == "1px" || strings.HasPrefix(size, "0") && isAtMost(size, 0)
}

func isFarOff(value string) bool {
	if !strings.HasPrefix(value, "-") {
		return false
	}
	if strings.HasSuffix(value, "em") || strings.HasSuffix(value, "vw") || strings.HasSuffix(value, "vh") {
		return isAtMost(value, -100)
	}
	return isAtMost(value, -offScreen)
}

// isPastSlides reports whether the first of offsets is further than a slider goes.
func isPastSlides(offsets string) bool {
	offset, _, inPixels := strings.Cut(offsets, "px")
	return inPixels && isAtMost(offset, -5*offScreen)
}

// showsIn reports whether the style gives text that colour, and no background.
func (l *computedStyle) showsIn(color css.Color) bool {
	return l.color != "" && l.background == "" && css.ParseColor(l.color).BlendsInto(color)
}
