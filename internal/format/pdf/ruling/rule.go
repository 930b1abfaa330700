package ruling

import (
	"cmp"
	"slices"
)

const (
	// Slack is how far apart lines may be and still meet, or be one double line.
	Slack = 3
	// A page with more fills or rules than these is a map or a plot.
	maxFills = 3000
	maxRules = 2000
)

// A Rule is a line At some height or distance from the left, From one end To the other.
type Rule struct{ At, From, To float32 }

// Length returns the rule's length.
func (r Rule) Length() float32 { return r.To - r.From }

// A Set is rules of one direction, sorted by At and then From.
type Set []Rule

// Rules are the lines of a page or of a part of it.
type Rules struct{ Across, Down Set }

// Of returns the rules that shapes draw, with the pieces of each joined.
func Of(shapes []Shape) Rules {
	var r Rules
	var fills []Shape
	for _, s := range shapes {
		if s.Kind == Fill && s.Color != White {
			fills = append(fills, s)
		}
	}
	if len(fills) > maxFills {
		fills = nil
	}
	shaded := fills
	for _, s := range shapes {
		switch x, y := s.Middle(); {
		case s.Kind != Line:
		case s.Color != 0 && s.blendsIn(shaded):
			fills = append(fills, s)
		case s.Width() >= s.Height():
			r.Across = append(r.Across, Rule{y, s.Left, s.Right})
		default:
			r.Down = append(r.Down, Rule{x, s.Top, s.Bottom})
		}
	}
	if fills = slices.DeleteFunc(fills, func(s Shape) bool { return s.Color == White }); len(fills) <= maxFills {
		r.addEdges(fills)
	}
	if r = (Rules{r.Across.joined(), r.Down.joined()}); len(r.Across) > maxRules || len(r.Down) > maxRules {
		return Rules{}
	}
	return r
}

// step is how far beside a shape the colour is looked at.
const step = 0.3

// blendsIn reports whether a line has its own colour beside it, as a cell's padding has.
func (s Shape) blendsIn(fills []Shape) bool {
	x, y := s.Middle()
	colorAt := func(x, y float32) uint32 {
		for _, fill := range slices.Backward(fills) {
			if fill.Holds(x, y) {
				return fill.Color
			}
		}
		return White
	}
	if s.Width() >= s.Height() {
		return colorAt(x, s.Top-step) == s.Color || colorAt(x, s.Bottom+step) == s.Color
	}
	return colorAt(s.Left-step, y) == s.Color || colorAt(s.Right+step, y) == s.Color
}

// addEdges leaves out an edge with the same colour on both sides: Word shades
// a cell line by line.
func (r *Rules) addEdges(fills []Shape) {
	for _, s := range fills {
		shows := func(x, y float32) bool {
			for i := range fills {
				if fills[i].Color == s.Color && fills[i].Holds(x, y) {
					return false
				}
			}
			return true
		}
		x, y := s.Middle()
		if shows(x, s.Top-step) {
			r.Across = append(r.Across, Rule{s.Top, s.Left, s.Right})
		}
		if shows(x, s.Bottom+step) {
			r.Across = append(r.Across, Rule{s.Bottom, s.Left, s.Right})
		}
		if shows(s.Left-step, y) {
			r.Down = append(r.Down, Rule{s.Left, s.Top, s.Bottom})
		}
		if shows(s.Right+step, y) {
			r.Down = append(r.Down, Rule{s.Right, s.Top, s.Bottom})
		}
	}
}

// joined makes one rule of those that go on from each other, or lie side by side.
func (s Set) joined() Set {
	slices.SortFunc(s, func(a, b Rule) int { return cmp.Compare(a.At, b.At) })
	var joined Set
	for len(s) > 0 {
		count := 1
		for count < len(s) && s[count].At-s[0].At <= Slack {
			count++
		}
		level, start := s[:count], len(joined)
		slices.SortFunc(level, func(a, b Rule) int { return cmp.Compare(a.From, b.From) })
		for _, r := range level {
			if last := len(joined) - 1; last >= start && r.From <= joined[last].To+Slack*0.8 {
				joined[last].To = max(joined[last].To, r.To)
			} else {
				joined = append(joined, r)
			}
		}
		s = s[count:]
	}
	joined = slices.DeleteFunc(joined, func(r Rule) bool { return r.Length() <= Slack })
	joined.sort()
	return joined
}

func (s Set) sort() {
	slices.SortFunc(s, func(a, b Rule) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.From, b.From)) })
}

// Between returns the rules that are At low or more, and less than high.
func (s Set) Between(low, high float32) Set {
	byAt := func(r Rule, at float32) int { return cmp.Compare(r.At, at) }
	start, _ := slices.BinarySearchFunc(s, low, byAt)
	count, _ := slices.BinarySearchFunc(s[start:], high, byAt)
	return s[start : start+count]
}

// Passing returns the first rule that runs past a point along its length.
func (s Set) Passing(point float32) (Rule, bool) {
	for _, r := range s {
		if r.From <= point && point <= r.To {
			return r, true
		}
	}
	return Rule{}, false
}

// Passes reports whether some rule runs past a point along its length.
func (s Set) Passes(point float32) bool {
	_, found := s.Passing(point)
	return found
}

// Share returns how much of the stretch from one point to another the rules cover.
func (s Set) Share(from, to float32) float32 {
	var covered float32
	for _, r := range s {
		covered += max(0, min(r.To, to)-max(r.From, from))
	}
	return covered / max(to-from, 1)
}
