package main

import (
	"cmp"
	"slices"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// An alignment pairs words of a page with words of its reference, each at most once.
type alignment struct {
	units           []outline.Range // in page
	page, reference []int32         // each distinct word has a number
	found, used     []bool          // for page and for reference
	matched         int
}

// align matches long runs first, so that of two copies of a text the one in
// the right surroundings is taken.
func align(texts, reference []string) *alignment {
	numbers := map[string]int32{}
	number := func(list []int32, words []string) []int32 {
		for _, word := range words {
			n, ok := numbers[word]
			if !ok {
				n = int32(len(numbers))
				numbers[word] = n
			}
			list = append(list, n)
		}
		return list
	}
	a := &alignment{reference: number(nil, reference)}
	for _, text := range texts {
		first := len(a.page)
		a.page = number(a.page, corpus.Words(text))
		a.units = append(a.units, outline.Range{First: int32(first), End: int32(len(a.page))})
	}
	a.found, a.used = make([]bool, len(a.page)), make([]bool, len(a.reference))
	for _, length := range []int{60, 20, 8, 4} {
		a.matchRuns(length)
	}
	a.matchLeftovers(len(numbers))
	return a
}

// matchRuns pairs the unmatched runs of at least length words.
func (a *alignment) matchRuns(length int) {
	starts := map[uint64][]int{}
	for i := range a.reference {
		if hash, ok := freeRun(a.reference, a.used, i, length); ok {
			starts[hash] = append(starts[hash], i)
		}
	}
	for i := range a.page {
		hash, ok := freeRun(a.page, a.found, i, length)
		if !ok {
			continue
		}
		for _, j := range starts[hash] {
			if !slices.Contains(a.used[j:j+length], true) {
				a.extend(i, j)
				break
			}
		}
	}
}

func freeRun(words []int32, taken []bool, start, length int) (hash uint64, ok bool) {
	if start+length > len(words) {
		return 0, false
	}
	for i := start; i < start+length; i++ {
		if taken[i] {
			return 0, false
		}
		hash = hash*1000003 + uint64(words[i])
	}
	return hash, true
}

func (a *alignment) extend(i, j int) {
	for ; i < len(a.page) && j < len(a.reference) && !a.found[i] && !a.used[j] && a.page[i] == a.reference[j]; i, j = i+1, j+1 {
		a.found[i], a.used[j] = true, true
		a.matched++
	}
}

// matchLeftovers gives the reference's remaining words to the units that are
// made of them, nearest to matched text first. It finds names, prices and
// headings that the reference has in another order.
func (a *alignment) matchLeftovers(distinct int) {
	left := make([]int, distinct)
	for j, word := range a.reference {
		if !a.used[j] {
			left[word]++
		}
	}
	for _, unit := range a.nearestFirst() {
		r := a.units[unit]
		var taken []int32
		missing := 0
		for i := r.First; i < r.End; i++ {
			switch {
			case a.found[i]:
			case left[a.page[i]] > 0:
				left[a.page[i]]--
				taken = append(taken, i)
			default:
				missing++
			}
		}
		for _, i := range taken {
			if 4*missing <= int(r.Len()) {
				a.found[i] = true
				a.matched++
			} else {
				left[a.page[i]]++
			}
		}
	}
}

// nearestFirst lists the units close to matched text, by their distance from it.
func (a *alignment) nearestFirst() []int {
	const farthest = 8
	distance := make([]int, len(a.units))
	var near []int
	for i := range a.units {
		distance[i] = farthest + 1
		for j := max(i-farthest, 0); j <= min(i+farthest, len(a.units)-1); j++ {
			if a.share(j) > 0.5 {
				distance[i] = min(distance[i], max(i-j, j-i))
			}
		}
		if distance[i] <= farthest {
			near = append(near, i)
		}
	}
	slices.SortStableFunc(near, func(i, j int) int { return cmp.Compare(distance[i], distance[j]) })
	return near
}

// share returns the part of a unit's words that is matched.
func (a *alignment) share(unit int) float32 {
	r, count := a.units[unit], 0
	for _, found := range a.found[r.First:r.End] {
		if found {
			count++
		}
	}
	return float32(count) / float32(max(r.Len(), 1))
}
