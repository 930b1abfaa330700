package robotscache

import "unsafe"

// entryOverhead covers an entry, its channel, its Rules or error, and its
// places in the list and the map.
const entryOverhead = 640

// size estimates the memory that the rules hold, erring on the high side.
func (r *Rules) size() int {
	if r == nil {
		return 0
	}
	return r.own.size() + r.okur.size() + len(r.license)
}

func (p *policy) size() int {
	const rounding = 16 // the allocator's, per string
	size := cap(p.rules) * int(unsafe.Sizeof(rule{}))
	for _, r := range p.rules {
		size += len(r.pattern.text) + len(r.written) + rounding
	}
	for _, t := range p.signals {
		size += cap(t) * int(unsafe.Sizeof(statement{}))
		for _, s := range t {
			size += len(s.pattern.text) + len(s.text) + rounding
		}
	}
	return size
}
