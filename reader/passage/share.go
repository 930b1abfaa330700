package passage

import (
	"cmp"
	"slices"
)

// Share divides budget among pages that need the given numbers of tokens. Each
// gets an equal share, and what a short page leaves goes to the longer ones.
// No page gets more than it needs. A share may be 0, which a [Window] would take
// for no limit: pass a negative number then.
func Share(needs []int, budget int) []int {
	order := make([]int, len(needs))
	for i := range order {
		order[i] = len(needs) - 1 - i // Among equals, the earlier page gets the odd token.
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(needs[a], needs[b]) })
	shares := make([]int, len(needs))
	for done, i := range order {
		shares[i] = max(min(needs[i], budget/(len(needs)-done)), 0)
		budget -= shares[i]
	}
	return shares
}
