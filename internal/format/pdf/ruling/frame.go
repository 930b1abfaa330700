package ruling

import (
	"cmp"
	"slices"
)

// A Frame is rules that belong together, and the box around them.
type Frame struct {
	Box
	Rules
}

// Frames returns each group of rules that cross or meet, the smallest first.
func (r Rules) Frames() []Frame {
	parents := make([]int, len(r.Across)+len(r.Down))
	for i := range parents {
		parents[i] = i
	}
	root := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	for i, across := range r.Across {
		for k, down := range r.Down {
			if across.reaches(down.At) && down.reaches(across.At) {
				parents[root(len(r.Across)+k)] = root(i)
			}
		}
	}
	groups := make([]Rules, len(parents))
	for i, across := range r.Across {
		groups[root(i)].Across = append(groups[root(i)].Across, across)
	}
	for k, down := range r.Down {
		group := &groups[root(len(r.Across)+k)]
		group.Down = append(group.Down, down)
	}
	var frames []Frame
	for _, group := range groups {
		if len(group.Across) > 0 && len(group.Down) > 0 {
			frames = append(frames, Frame{group.bounds(), group})
		}
	}
	slices.SortStableFunc(frames, func(a, b Frame) int { return cmp.Compare(a.Width()*a.Height(), b.Width()*b.Height()) })
	return frames
}

func (r Rule) reaches(point float32) bool { return r.From-Slack <= point && point <= r.To+Slack }

func (r Rules) bounds() Box {
	first := r.Across[0]
	box := Box{first.From, first.At, first.To, first.At}
	for _, across := range r.Across {
		box = box.Union(Box{across.From, across.At, across.To, across.At})
	}
	for _, down := range r.Down {
		box = box.Union(Box{down.At, down.From, down.At, down.To})
	}
	return box
}

// Stacks returns the groups of long rules that start and end alike, as those
// above, in and below a table without upright lines do. The widest is first.
func (r Rules) Stacks() []Set {
	const shortest = 100
	var stacks []Set
	for _, rule := range r.Across {
		if rule.Length() < shortest {
			continue
		}
		at := slices.IndexFunc(stacks, func(s Set) bool {
			return max(s[0].From-rule.From, rule.From-s[0].From, s[0].To-rule.To, rule.To-s[0].To) <= 2*Slack
		})
		if at < 0 {
			stacks = append(stacks, Set{rule})
		} else {
			stacks[at] = append(stacks[at], rule)
		}
	}
	stacks = slices.DeleteFunc(stacks, func(s Set) bool { return len(s) < 2 })
	slices.SortStableFunc(stacks, func(a, b Set) int { return cmp.Compare(b[0].Length(), a[0].Length()) })
	return stacks
}
