package passage

import (
	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// A splitter finds how much of one block fits.
type splitter struct {
	view  *excerpt.Block
	slice func(from, to int) document.Block
	opts  markdown.Options
}

func (s splitter) write(from, to int) string {
	return markdown.Write([]document.Block{s.slice(from, to)}, s.opts)
}

func (s splitter) cost(from, to int) int {
	return Tokens(s.write(from, to))
}

// end returns where to end a part that starts at from and may take room tokens:
// at the best break that still uses enough of them, or at from if nothing fits.
func (s splitter) end(from, room, enough int) int {
	limit := s.reach(from, room)
	if limit == from {
		return from
	}
	for floor := from + (limit-from)*max(enough, 0)/room; ; {
		to := s.view.Break(from, floor, limit)
		// Tokens are not spread evenly over bytes, so the floor is only a guess.
		if floor > to || to >= limit || s.cost(from, to) >= enough {
			return to
		}
		floor = max(to+1, (floor+limit)/2)
	}
}

// reach returns about the furthest offset up to which the block fits in room.
// Its work grows with room, not with the block.
func (s splitter) reach(from, room int) int {
	// Guessing by proportion is close after a try or two. Where it is not, the
	// text is uneven, and halving takes over.
	const bytesPerToken, guesses, precision = 4, 3, 50
	if room <= 0 {
		return from
	}
	content := s.view.Content
	fits, fails := from, len(content)+1
	try := from + room*bytesPerToken
	for round := 0; fails-fits > max(1, (fits-from)/precision); round++ {
		try = min(max(try, fits+1), fails-1)
		cost := s.cost(from, excerpt.CharacterStart(content, from, try))
		switch {
		case cost > room:
			fails = try
		case cost >= room-room/precision:
			return excerpt.CharacterStart(content, from, try)
		default:
			fits = try
		}
		if round < guesses {
			try = from + (try-from)*(room-room/(2*precision))/max(cost, room/4, 1)
		} else {
			try = min((fits+fails)/2, from+2*(try-from))
		}
	}
	return excerpt.CharacterStart(content, from, fits)
}
