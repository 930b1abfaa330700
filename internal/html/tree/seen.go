package tree

import (
	"hash/maphash"
	"strings"
	"sync"
)

// seenTags remembers what the tokenizer made of recent tags, by their source,
// since pages repeat their tags and it allocates for each attribute. A tag
// overwrites any other in its slot.
type seenTags struct {
	seed  maphash.Seed
	slots [1024]seenTag
}

type seenTag struct {
	raw   string
	token token
}

var seenTagsPool = sync.Pool{New: func() any { return &seenTags{seed: maphash.MakeSeed()} }}

func newSeenTags() *seenTags {
	return seenTagsPool.Get().(*seenTags)
}

func (s *seenTags) release() {
	clear(s.slots[:])
	seenTagsPool.Put(s)
}

func (s *seenTags) slot(raw string) *seenTag {
	return &s.slots[maphash.String(s.seed, raw)%uint64(len(s.slots))]
}

func (s *seenTags) add(raw string, t *token) {
	*s.slot(raw) = seenTag{raw, *t}
}

// takeSeenTag moves past a tag that the tokenizer has read before.
func (s *tokens) takeSeenTag(drawing bool) bool {
	rest := s.text[s.at:min(len(s.text), s.at+longTag)]
	if rest == "" || rest[0] != '<' {
		return false
	}
	raw := rest[:strings.IndexByte(rest, '>')+1]
	if raw == "" || !s.repeatTag(raw, drawing) {
		return false
	}
	s.at += len(raw)
	s.given = s.at
	return true
}

// repeatTag sets the token to what the tag raw was before, if that is remembered.
func (s *tokens) repeatTag(raw string, drawing bool) bool {
	seen := s.seen.slot(raw)
	if seen.raw != raw || seen.token.drawn && !drawing {
		return false
	}
	s.token = seen.token
	s.token.attrs = s.store.attributes(seen.token.attrs)
	return true
}
